"""Addresses to hand to somebody else's device."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest


@dataclass(frozen=True)
class Address:
    url: str

    @property
    def is_local(self) -> bool:
        """True if it works on the server's own machine only."""
        return urlsplit(self.url).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0")

    @property
    def qr_code(self) -> str:
        """An image's `src`. It brings its own white margin, without which a dark page cannot be scanned."""
        return segno.make_qr(self.url, error="m").png_data_uri(scale=6, light="white")


def shared_address(request: HttpRequest, path: str) -> Address:
    # The organiser may be browsing at localhost, which would send each phone to itself.
    published = Address(settings.SITE_URL + path)
    return Address(request.build_absolute_uri(path)) if published.is_local else published
