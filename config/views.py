import logging

from django.db import DatabaseError
from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from config.failures import start_afresh
from events.access import public
from events.models import Event

logger = logging.getLogger(__name__)


@public
def home(request: HttpRequest) -> HttpResponse:
    events = Event.objects.order_by(F("finished_at").desc(nulls_first=True), "-created_at")
    own: set[int] = set()
    if request.user.is_authenticated:
        user = request.user
        coaching = Q(match__teams__coaches__player__user=user)
        for involved in (Q(organisers=user), Q(scorers=user), Q(entries__player__user=user), coaching):
            own.update(Event.objects.filter(involved).values_list("pk", flat=True))
    running = [event for event in events if not event.is_finished]
    sections = {
        "Your events": [event for event in running if event.pk in own],
        "Under way": [event for event in running if event.pk not in own],
        "Finished": [event for event in events if event.is_finished],
    }
    return render(
        request, "home.html", {"sections": {title: some for title, some in sections.items() if some}}
    )


@public
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Event.objects.exists()
    except DatabaseError as error:
        logger.error("The database does not answer: %s", error)
        start_afresh()
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
