from django.http import HttpRequest, HttpResponse

from events.access import event_view
from events.downloads import sheet_response
from events.models import Event
from ratings import closing, sheets


@event_view(Event.Kind.LEAGUE)
def standings(request: HttpRequest, event: Event) -> HttpResponse:
    quarter = closing.running_quarter(event.league)
    return sheet_response(sheets.standings_sheet(quarter), f"{event.slug} {quarter} standings", "csv")
