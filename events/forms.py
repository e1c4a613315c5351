"""What many forms share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.http import HttpRequest, QueryDict

from scoring.refusal import Refusal


def posted(request: HttpRequest) -> QueryDict | None:
    """The data to bind a form to. Unlike `request.POST or None`, an empty post still binds."""
    return request.POST if request.method == "POST" else None


class GoingBack(Refusal):
    """Someone left a preview for its form, which is shown again with no error."""


@contextmanager
def refusals_on(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a refusal on the form, keeping what was typed. Put it outside `writing`, which must roll back."""
    try:
        yield
    except GoingBack:
        pass
    except Refusal as refusal:
        form.add_error(field, str(refusal))
