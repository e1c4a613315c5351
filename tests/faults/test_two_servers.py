"""Two servers that share nothing but the database and the secret key."""

from itertools import cycle

import pytest
from axes.models import AccessAttempt
from django.conf import global_settings, settings
from django.urls import reverse

from events.accounts.limits import MESSAGES
from events.models import Notice
from tests.factories import PASSWORD, make_member
from tests.faults.scenes import anns_defeat, assert_stored_once
from tests.processes import serving, session_of


@pytest.fixture(scope="module")
def other(django_db_setup, tmp_path_factory):
    with serving(environment={"MUSTERHALL_DATA": str(tmp_path_factory.mktemp("other"))}) as running:
        yield running


def test_a_result_reported_to_one_is_read_from_the_other(server, other):
    game, form = anns_defeat(other)
    live = reverse("standings:live", args=["open"])
    stale = other.request(live)
    unchanged = {"If-None-Match": stale.headers["ETag"]}
    assert [one.request(live, headers=unchanged).status for one in (server, other)] == [304, 304]
    assert ">23<" not in stale.text

    assert form.send(server).status == 302

    fresh = other.request(live, headers=unchanged)
    assert ">23<" in fresh.text
    assert server.request(live, headers={"If-None-Match": fresh.headers["ETag"]}).status == 304
    assert form.send(other).status == 302
    assert_stored_once(game)


def test_signing_in_or_out_on_one_does_so_on_the_other(server, other, settings):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    make_member("Ann")
    signed_in = server.request(reverse("accounts:sign-in"), {"username": "Ann", "password": PASSWORD})
    session = signed_in.session
    inbox = reverse("accounts:inbox")
    assert other.request(inbox, session=session).status == 200
    other.request(reverse("accounts:sign-out"), {}, session=session)
    assert server.request(inbox, session=session).status == 302


def test_they_share_one_allowance_of_messages(server, other):
    session, path = (
        session_of(make_member("Ann")),
        reverse("accounts:write", args=[make_member("Bob").player.pk]),
    )
    servers = cycle([server, other])
    replies = [
        next(servers).request(path, {"text": "A game?"}, session=session) for _ in range(MESSAGES.most + 2)
    ]
    assert ["Too many messages" in reply.text for reply in replies] == [False] * MESSAGES.most + [True] * 2
    assert Notice.objects.count() == MESSAGES.most


def test_wrong_passwords_on_one_count_towards_the_lock_out_on_the_other(server, other):
    guess = reverse("accounts:sign-in"), {"username": "Ann", "password": "a wrong guess"}
    assert server.request(*guess).status == 200
    # Each real guess costs a slow hash.
    AccessAttempt.objects.update(failures_since_start=settings.AXES_FAILURE_LIMIT - 1)
    assert other.request(*guess).status == 429
    assert server.request(*guess).status == 429
