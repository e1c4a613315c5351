"""Every page at phone width, light and dark. It takes minutes: `python3 manage.py test -m survey`."""

import pytest

from tests.journeys.checks import SIXTY_LETTERS, page_faults
from tests.whole_site.addresses import addresses
from tests.whole_site.rules import RULES
from tests.whole_site.sharing import shared_scene

pytestmark = [pytest.mark.browser, pytest.mark.survey]


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize(
    ("role", "change"),
    [("player", None), ("organiser", None), ("organiser", "draft_and_hide"), ("player", "play_to_the_end")],
)
def test_no_page_has_a_serious_violation_or_hides_its_numbers(open_browser, role, change, dark):
    scene = shared_scene(SIXTY_LETTERS, change)
    client, page = scene.client_of(role), open_browser(scene.users[role], phone=True, dark=dark)
    faults = {}
    for name, address in addresses(scene).items():
        is_own = role in RULES[name] and (role == "player" or "player" not in RULES[name])
        if is_own and (not change or "/open/" in address) and _is_a_page(client.get(address)):
            page.goto(address)
            if found := page_faults(page):
                faults[address] = found
    assert not faults, "\n".join(f"{address} {found}" for address, found in faults.items())


def _is_a_page(response):
    return response.status_code == 200 and response.getvalue().lstrip().lower().startswith(b"<!doctype html")
