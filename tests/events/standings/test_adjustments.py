from decimal import Decimal

import pytest

from events.models import Adjustment
from events.standings.adjustments import expect_cap_holds, remove_adjustment, save_adjustment
from events.standings.tables import pairing_order
from scoring.refusal import Refusal
from tests.events.standings.played import played, printed
from tests.events.tournament.playing import act, entry_named

pytestmark = pytest.mark.django_db


def adjust(event, name, amount, kind=None, reason="Judged"):
    fields = {"entry": entry_named(event, name), "stage": event.stages.first(), "soft_score": kind}
    adjustment = Adjustment(amount=Decimal(amount), reason=reason, **fields)
    act(event, save_adjustment, adjustment)
    return adjustment


def order(rows):
    return " ".join(str(row.entry) for row in rows)


def test_an_adjustment_counts_is_shown_apart_and_can_be_removed():
    event = played()
    adjustment = adjust(event, "Cat", "3.5")
    assert [printed("open")[0][column] for column in ("player", "points", "adjustment")] == [
        "Cat",
        "6.5",
        "3.5",
    ]
    assert order(pairing_order(event.stages.get())) == "Cat Ann Bob Dan"
    act(event, remove_adjustment, adjustment)
    assert [row["player"] for row in printed("open")] == ["Ann", "Bob", "Cat", "Dan"]


@pytest.mark.parametrize(("counts", "paired_as"), [(False, "Ann Bob Cat Dan"), (True, "Dan Ann Bob Cat")])
def test_a_soft_score_counts_for_the_table_and_for_pairing_only_if_it_says_so(counts, paired_as):
    event = played()
    adjust(event, "Dan", 10, event.soft_scores.create(name="Painting", cap=10, counts_for_pairing=counts))
    assert printed("open")[0]["player"] == "Dan"
    assert order(pairing_order(event.stages.get())) == paired_as


@pytest.mark.parametrize("sign", [1, -1])
def test_a_players_total_of_a_kind_stays_between_nothing_and_its_cap(sign):
    event = played()
    kind = event.soft_scores.create(name="Conduct", cap=5, is_penalty=sign < 0)
    first = adjust(event, "Ann", 3 * sign, kind)
    for amount in (3 * sign, -4 * sign):
        with pytest.raises(Refusal, match=r"Ann would have .* for Conduct"):
            adjust(event, "Ann", amount, kind)
    adjust(event, "Bob", 5 * sign, kind)
    first.amount = Decimal(5 * sign)
    act(event, save_adjustment, first)
    assert [one.amount for one in kind.adjustments.all()] == [5 * sign] * 2
    kind.cap = Decimal(4)
    with pytest.raises(Refusal, match="Change the amount or the cap"):
        expect_cap_holds(kind)


def test_an_adjustment_needs_a_reason_and_a_kind_of_its_own_event():
    event, other = played(), played(slug="other")
    with pytest.raises(Refusal, match="reason"):
        adjust(event, "Ann", 1, reason="")
    with pytest.raises(Refusal, match="must all belong to open"):
        adjust(event, "Ann", 1, other.soft_scores.create(name="Painting", cap=5))
