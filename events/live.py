"""Pages that keep themselves up to date, by polling the event's revision."""

from collections.abc import Callable
from hashlib import sha256

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.safestring import SafeString, mark_safe

from events.models import Event


def cached_fragment(event: Event, name: str, render: Callable[[], str]) -> SafeString:
    """HTML that is the same for every reader, rendered once for each revision of the event."""
    key = f"{event.pk}:{event.revision}:{sha256(name.encode()).hexdigest()}"
    html: str | None = cache.get(key)
    if html is None:
        html = render()
        cache.set(key, html)
    return mark_safe(html)


def poll_response(request: HttpRequest, event: Event, render: Callable[[], str]) -> HttpResponse:
    """The answer to a `{% live %}` region's poll: 304 until the event changes, then the new HTML."""
    tag = f'"{event.revision}"'
    # A compressing proxy weakens the tag.
    unchanged = request.headers.get("If-None-Match", "").removeprefix("W/") == tag
    response = HttpResponseNotModified() if unchanged else HttpResponse(render())
    response.headers["ETag"] = tag
    response.headers["Cache-Control"] = "private, no-cache"
    return response
