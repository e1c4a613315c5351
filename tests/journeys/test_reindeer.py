import json

import pytest
from playwright.sync_api import expect

from scoring.numbers import readable
from tests.events.reindeer.matches import URL, Yule
from tests.factories import make_organiser, run
from tests.journeys.checks import page_faults

pytestmark = pytest.mark.browser


def press(page, name):
    with page.expect_navigation():
        page.locator("button", has_text=name).first.click()


def test_a_whole_match_against_the_computer_with_a_spectator(open_browser):
    coach = open_browser(make_organiser(), phone=True)
    coach.goto("/reindeer/new/")
    coach.get_by_label("Name").first.fill("Yule")
    coach.get_by_label("Short name").fill("yule")
    coach.get_by_label("Second team is coached by").select_option("computer")
    press(coach, "Create the match")

    coach.get_by_role("link", name="Speed").click()
    assert page_faults(coach) == []
    for _ in range(8):
        press(coach, "Pick")

    for stage in range(1, 11):
        expect(coach.locator("#turn h2")).to_have_text(f"Your turn: the line-up for stage {stage}")
        if stage == 2:
            coach.get_by_label("Release −5").nth(7).check()
            expect(coach.locator("output")).to_contain_text("7 of 8 deer, 2 of 2 leads. Swaps cost 5.")
            coach.get_by_label("Run", exact=True).nth(8).check()
            assert page_faults(coach) == []
        press(coach, "Confirm the line-up")
        if stage == 1:
            coach.get_by_role("checkbox").first.check()
        press(coach, "Use magic" if stage == 1 else "Pass")
        press(coach, "Pass")
        if stage == 10:
            spectator = open_browser(phone=True, dark=True)
            spectator.goto("/reindeer/yule/")
        press(coach, "Pass")

    expect(spectator.locator(".is-result")).to_be_visible(timeout=15_000)
    assert page_faults(spectator) == []
    shown = spectator.locator(".scores").inner_text()
    spectator.get_by_role("link", name="Check the dice").click()
    with spectator.expect_download() as download:
        spectator.get_by_role("link", name="Download the record").click()
    record = download.value.path()
    scores = json.loads(run("replay_reindeer", record))
    assert all(f"{readable(overall)} overall" in shown for overall in scores["overall"].values())
    assert [stage["Odds"]["swaps"] for stage in scores["stages"]] == [0, -5, *[0] * 8]
    assert "takeoffs" in [spell["rating"] for spell in json.loads(record.read_text())["stages"][0]["magic"]]


def test_two_coaches_talk_and_second_without_reloading(open_browser):
    yule = Yule(computer=True)
    ann, bob = open_browser(yule.ann), open_browser(yule.add_coach(), phone=True)
    ann.goto(f"{URL}team/")
    press(ann, "Require seconding")
    bob.goto(f"{URL}team/")
    ann.get_by_role("textbox", name="Message").fill("D1 looks fast")
    ann.get_by_role("button", name="Send").click()
    expect(ann.get_by_role("log")).to_contain_text("D1 looks fast")
    press(ann, "Pick")
    expect(bob.get_by_role("log")).to_contain_text("D1 looks fast", timeout=15_000)
    press(bob, "Second it")
    expect(ann.locator("#turn h2")).to_have_text("Your turn: pick 4 of the draft", timeout=15_000)
