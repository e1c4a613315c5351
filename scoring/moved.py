"""Where released modules and names have gone. Programs can still import them from their old places.

It lives here because every package imports this one. Nothing in the project uses an old place.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

# "old.module": "new.module", and "old.module:name": "new.module:name" (or "new.module", under the same name).
# A name's own line outranks its module's.
MOVED: dict[str, str] = {
    # events: the desk
    "events.admin.games:EXTRAS_HELP": "events.admin.game_forms",
    "events.admin.games:RESULT_FIELDS": "events.admin.game_forms",
    "events.admin.tournaments:EntryAdmin": "events.admin.entries",
    "events.admin.tournaments:NewEntryForm": "events.admin.entries",
    "events.desk.adjustments": "events.tournament.adjustments",
    "events.desk.attendance": "events.tournament.attendance",
    "events.desk.corrections:bracket_doubts": "events.tournament.knockouts",
    "events.desk.corrections:cut_doubts": "events.tournament.cut",
    "events.desk.corrections:Move": "events.released",
    "events.desk.corrections:Preview": "events.released",
    "events.desk.corrections:preview": "events.released",
    "events.forms:OnceField": "events.released",
    "events.desk.drafts": "events.tournament.drafts",
    "events.desk.reseating": "events.tournament.reseating",
    "events.desk.state:Step": "events.tournament.next_step",
    # events: the hall
    "events.hall.registration:fill_places": "events.tournament.places",
    "events.hall.registration:give_place": "events.tournament.places",
    "events.hall.registration:places_left": "events.tournament.places",
    "events.hall.registration:waiting_list": "events.tournament.places",
    "events.hall.roster:locked": "events.tournament.entries",
    # events: tournaments
    "events.desk.reseating:mend_draft": "events.tournament.mending",
    "events.tournament.setup_forms:NewTournamentForm": "events.tournament.new_form",
    "events.tournament.entries:draw_order": "events.formats.turn",
    # events: standings and systems
    "events.games:Result": "scoring.released",
    "events.result_form:facts_of": "scoring.released",
    "events.standings.reading:is_knockout": "events.released",
    "events.standings.reading:system_of": "events.released",
    "events.systems.editor:BandForm": "events.systems.rows",
    "events.systems.editor:NumberForm": "events.systems.rows",
    "events.systems.editor:RowForm": "events.systems.rows",
    "events.systems.editor:TiebreakForm": "events.systems.rows",
    "events.tournament.rescoring": "events.systems.rescoring",
    # events: others
    "events.accounts.views.players:decide_request": "events.accounts.views.merges",
    "events.accounts.views.players:merge": "events.accounts.views.merges",
    # ratings
    "ratings.bulk": "events.bulk",
    "ratings.claims.settling": "ratings.open_claims",
    "ratings.pages.common": "ratings.viewing",
    "ratings.preview:MOST_ROWS": "events.previews",
    "ratings.rules.quarter:Outcome": "ratings.rules.quarter:PlayedQuarter",
    # scoring
    "scoring.rules.field:Game": "scoring.released",
    "scoring.rules.placings": "scoring.released",
    "scoring.rules.points:award": "scoring.released",
    "scoring.rules.results:Facts": "scoring.rules.game:GameResult",
    "scoring.rules.results:NO_EXTRAS": "scoring.rules.game",
    "scoring.rules.system:Ending": "scoring.rules.game",
    "scoring.rules.system:OPPOSITE": "scoring.rules.game",
    # config
    "config.transfer.importing:Keys": "config.transfer.storing",
}


def _moved_name(module: str, name: str) -> Any:
    place = MOVED.get(f"{module}:{name}") or MOVED.get(module)
    if place is None or (name.startswith("__") and name != "__all__"):
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    new_module, _, new_name = place.partition(":")
    found = import_module(new_module)
    if name == "__all__":  # For `import *`.
        return [each for each in vars(found) if not each.startswith("_")]
    return getattr(found, new_name or name)


class _Finder:
    """Gives each module that lost names a `__getattr__`, and stands in for those that are gone."""

    def __init__(self) -> None:
        self.old_places = {old.partition(":")[0] for old in MOVED}

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in self.old_places:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.loader is None:
            is_package = any(old.startswith(f"{name}.") for old in self.old_places)
            spec = ModuleSpec(name, None, is_package=is_package)
        spec.loader = _Loader(spec.loader)  # type: ignore[assignment]
        return spec


class _Loader:
    def __init__(self, source: Any) -> None:
        self.source = source

    def __getattr__(self, name: str) -> Any:
        return getattr(self.source, name)

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if self.source:
            self.source.exec_module(module)
        vars(module)["__getattr__"] = lambda name: _moved_name(module.__name__, name)


def keep_old_places() -> None:
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())
