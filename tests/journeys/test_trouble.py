"""A page that cannot reach the site says so."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.events.tournament.playing import entry_named, make_tournament
from tests.factories import make_organiser

pytestmark = pytest.mark.browser


def test_a_lost_tap_and_a_page_that_is_cut_off_say_so_and_recover(open_browser):
    event = make_tournament(["Ann", "Bob"])
    event.entries.update(checked_in=False)
    page = open_browser(make_organiser("Olive", event), phone=True)
    page.goto(reverse("hall:roster", args=["open"]))
    here, trouble = page.locator(f"#here-{entry_named(event, 'Ann').pk}"), page.locator(".trouble")

    page.route("**/mark/**", lambda route: route.fulfill(status=503), times=1)
    here.click()
    expect(trouble).to_contain_text("That was not saved")
    page.context.set_offline(True)
    here.click()
    expect(trouble.first).to_contain_text("That did not get through")
    page.dispatch_event("body", "wake")
    expect(trouble.last).to_contain_text("This page may be out of date")

    page.context.set_offline(False)
    expect(trouble).to_have_count(1, timeout=10_000)
    here.click()
    expect(here).to_have_attribute("aria-pressed", "true")
    expect(trouble).to_have_count(0)

    page.context.clear_cookies()
    # A region that was only just swapped in may not be listening yet; then its next poll finds out.
    page.dispatch_event("body", "wake")
    expect(trouble).to_contain_text("can no longer keep itself up to date", timeout=15_000)
