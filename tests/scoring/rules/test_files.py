from fractions import Fraction

import pytest

from scoring.refusal import Refusal
from scoring.rules.files import parse_system, write_system
from scoring.rules.presets import preset_text, presets
from tests.scoring.fields import award

SOUND = preset_text("win-draw-loss")


@pytest.mark.parametrize("system", presets().values(), ids=presets())
def test_a_written_system_reads_back_the_same(system):
    assert parse_system(write_system(system)) == system


def test_awkward_text_survives_writing():
    system = parse_system(SOUND.replace('"Win, draw, loss"', r'"A \"\"\" \\ Æ\r\n[bye]"'))
    assert parse_system(write_system(system)).name == 'A """ \\ Æ\n[bye]'


def test_decimals_are_read_exactly():
    system = parse_system(SOUND.replace("base = 3", "mine = 0.1"))
    assert award(system, 3, 0).points == Fraction(3, 10)


def test_without_a_bye_table_a_bye_earns_the_best_band_at_nil_all():
    assert parse_system(preset_text("hott-minnesota").split("[bye]")[0]).bye.points == 12


def test_edges_are_checked_on_the_scores_own_step():
    halves = SOUND.replace("min = 0", "min = 0\nstep = 0.5")
    with pytest.raises(Refusal, match=r"margin of \+0.5"):
        parse_system(halves)
    assert award(parse_system(halves.replace("from = 1", "from = 0.5")), Fraction(1, 2), 0).outcome == "win"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('outcome = "loss"', 'outcome = "loss"\nfrom = -5', "margin of −6 fits no band"),
        ("from = 1", "from = 2", r"margin of \+1, one side has a draw .* the other a loss"),
        ("from = 0", "from = -1", r"margin of \+1, one side has a win .* the other a draw"),
        ('outcome = "draw"', 'outcome = "win"', "margin of 0, one side has a win"),
        ("from = 1", "from = -3", "No game can reach the band “Draw”"),
        ("base = 3", "bas = 3", "Unknown key “bas” in band 1. Did you mean “base”"),
        ("tiebreaks", "colour = 1\ntiebreaks", "Unknown key “colour” in the system"),
        ("points = 3", "points = 3\nwins = 1", r"Unknown key “wins” in \[bye\]"),
        ("min = 0", "least = 0", r"Unknown key “least” in \[numbers.score\]"),
        ('"difference"', '"luck"', "no tie-break “luck”"),
        ('"difference"', '"score"', "listed twice"),
        ('["difference", "score"]', '"score"', "a list of names"),
        ('outcome = "win"\n', "", "“outcome” is missing from band 1"),
        ('"margin"', '"dice"', "“margin” or “entered” or “points”"),
        ("numbers.score", "numbers.goals", "has no score"),
        ("[bye]", "[numbers.wins]\n[bye]", "already a column"),
        ("[bye]", '[numbers."a b"]\n[bye]', "cannot name a number"),
        ("min = 0", "min = 3\nmax = 2", "above its max"),
        ("min = 0", "step = 0", "must be above 0"),
        ("min = 0", "min = 0.5", "multiple of its step"),
        ("base = 3", "cap = 1\nfloor = 2", "floor above its cap"),
        ("min = 0", 'min = "2 + 1"', "a plain number"),
        ("base = 3", "base = true", "a plain number"),
        ("base = 3", "base = nan", "must be between"),
        ("base = 3", "base = 1e999999999", "must be between"),
        ("base = 3", "base = 1e-999999999", "at most 6 decimals"),
        ("base = 3", "base = ", "not valid TOML.*line"),
        ("base = 3", "base = " + "[" * 5000, "not valid TOML"),
        ('name = "Win"', r'name = "W\u0000"', "control characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_file_is_refused_with_the_cause(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        parse_system(SOUND.replace(old, new, 1))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('outcome = "draw"', 'outcome = "loss"', "A draw fits no band"),
        ('outcome = "win"', 'outcome = "win"\nfrom = -23', "A win with a margin of −24 fits no band"),
        ("[bye]", '[[bands]]\noutcome = "draw"\n[bye]', "comes after the worse"),
    ],
)
def test_an_entered_outcome_needs_a_band_for_every_margin(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        parse_system(preset_text("hott-recon").replace(old, new))
