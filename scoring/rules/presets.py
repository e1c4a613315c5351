"""The systems that come with Musterhall: the TOML files in `scoring/presets/`, named by their stems."""

from functools import cache
from importlib.resources import files

from scoring.refusal import Refusal
from scoring.rules.files import parse_system
from scoring.rules.system import System


@cache
def preset_texts() -> dict[str, str]:
    paths = (path for path in (files("scoring") / "presets").iterdir() if path.name.endswith(".toml"))
    return dict(sorted((path.name.removesuffix(".toml"), path.read_text("utf-8")) for path in paths))


def preset_text(name: str) -> str:
    if name not in preset_texts():
        raise Refusal(f"There is no preset “{name}”. Choose from: {', '.join(preset_texts())}.")
    return preset_texts()[name]


def preset(name: str) -> System:
    return parse_system(preset_text(name))


def presets() -> dict[str, System]:
    return {name: preset(name) for name in preset_texts()}
