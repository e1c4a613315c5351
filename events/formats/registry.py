"""Every format, by the name that a stage stores."""

from events.formats.double_elimination import DoubleElimination
from events.formats.fixtures import Fixtures
from events.formats.knockout import Knockout
from events.formats.open_play import OpenPlay
from events.formats.protocol import Format
from events.formats.round_robin import RoundRobin
from events.formats.swiss import Swiss
from events.models import Stage
from events.models.stage import PAIRINGS

FORMATS: dict[str, Format] = {
    each.name: each
    for each in (
        Swiss(),
        RoundRobin(),
        Fixtures(),
        Knockout(),
        DoubleElimination(),
        OpenPlay(),
    )
}
PAIRINGS.update({name: each.label for name, each in FORMATS.items()})


def format_of(stage: Stage) -> Format:
    return FORMATS[stage.pairing]
