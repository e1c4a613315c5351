from django.conf import settings
from django.http import HttpRequest

from config.demo.cast import PERSONAS


def site(request: HttpRequest) -> dict[str, object]:
    return {"demo_personas": PERSONAS if settings.DEMO else ()}
