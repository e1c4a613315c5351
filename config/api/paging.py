from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Field, Schema

Item = TypeVar("Item")


class Page(Schema, Generic[Item]):
    count: int = Field(description="Of the whole list.")
    next: str | None = Field(description="The address of the next page, if there is one.")
    items: list[Item]


class Paging(Schema):
    page: int = Field(1, ge=1)
    page_size: int = Field(100, ge=1, le=500)

    def of(
        self, request: HttpRequest, rows: Sequence[Any] | QuerySet[Any], show: Callable[[Any], Item]
    ) -> Page[Item]:
        """A page past the last is empty, so that a reader who counts upwards comes to an end."""
        pages = Paginator(rows, self.page_size)
        items = [show(row) for row in pages.page(self.page)] if self.page <= pages.num_pages else []
        query = request.GET.copy()
        query["page"] = str(self.page + 1)
        following = request.build_absolute_uri(f"?{query.urlencode()}")
        return Page(count=pages.count, next=following if self.page < pages.num_pages else None, items=items)
