from django.conf import settings
from django.http import HttpRequest

from config.demo.cast import PERSONAS
from events.access import runs_events, user_of


def site(request: HttpRequest) -> dict[str, object]:
    user = user_of(request)
    return {
        "demo_personas": PERSONAS if settings.DEMO else (),
        # Callables, so that only a page which shows them asks the database.
        "unread_notices": user.notices.filter(is_read=False).count if user else 0,
        "runs_events": lambda: runs_events(request.user),
    }
