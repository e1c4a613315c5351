"""The page for when the site itself fails. It needs no database, since that may be what failed."""

import sys

from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string


def server_error(request: HttpRequest) -> HttpResponse:
    """Hands back what was posted, ready to send again. A once-only key goes with it, so that is safe."""
    is_storage = isinstance(sys.exception(), DatabaseError | InterfaceError | OSError)
    typed = [(name, value) for name, values in request.POST.lists() for value in values]
    kept = [(name, value) for name, value in typed if "password" not in name]
    context = {
        "is_storage": is_storage,
        "fields": kept,
        "shown": [(name.replace("_", " "), value) for name, value in kept if _is_worth_showing(name, value)],
        "can_resend": bool(typed) and kept == typed and not request.FILES,
    }
    return HttpResponse(render_to_string("failure.html", context), status=503 if is_storage else 500)


def _is_worth_showing(name: str, value: str) -> bool:
    return bool(value) and name not in ("csrfmiddlewaretoken", "once", "key", "version", "next")
