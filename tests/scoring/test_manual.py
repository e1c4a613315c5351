import re
from pathlib import Path

from scoring.rules.files import parse_system
from scoring.rules.presets import preset_texts
from scoring.rules.tiebreaks import TIEBREAKS
from tests.scoring.fields import award

DOCS = Path(__file__).parents[2] / "docs"


def test_the_manuals_example_scores_as_the_manual_says():
    page = (DOCS / "scoring-files.md").read_text(encoding="utf-8")
    system = parse_system(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    examples = re.findall(r"^\| (\d+) to (\d+) \| (.*) \| (.*) \|$", page, re.MULTILINE)
    assert len(examples) == 3
    for first, second, *workings in examples:
        scores = int(first), int(second)
        assert [award(system, *side).working for side in (scores, scores[::-1])] == workings


def test_the_manual_names_every_preset_and_tiebreak():
    page = "".join(path.read_text(encoding="utf-8") for path in DOCS.glob("*.md"))
    assert [name for name in (*preset_texts(), *TIEBREAKS) if f"`{name}`" not in page] == []
