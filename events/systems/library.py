"""Finding a scoring system's TOML by its name or its file."""

from pathlib import Path

from bs4 import UnicodeDammit

from events.models import SavedSystem
from scoring.refusal import Refusal
from scoring.rules.files import LONGEST_FILE, parse_system
from scoring.rules.presets import preset_texts
from scoring.rules.system import System

# Enough for the longest file in any encoding, and for a longer one to be refused as too long.
MOST_BYTES = 4 * LONGEST_FILE + 8


def system_texts() -> dict[str, str]:
    """Every preset and saved system, by its short name."""
    return preset_texts() | dict(SavedSystem.objects.values_list("slug", "text"))


def systems() -> dict[str, System]:
    return {name: parse_system(text) for name, text in system_texts().items()}


def system_choices() -> list[tuple[str, str]]:
    return [(name, system.name) for name, system in systems().items()]


def system_text(name: str) -> str:
    """By name alone, which is all that a page may ask for."""
    texts = system_texts()
    if name not in texts:
        raise Refusal(f"There is no scoring system called “{name}”. Choose from: {', '.join(texts)}.")
    return texts[name]


def system_text_or_file(name_or_path: str) -> str:
    """For a command's `--scoring`."""
    texts = system_texts()
    if name_or_path in texts:
        return texts[name_or_path]
    try:
        with Path(name_or_path).open("rb") as file:
            return text_of_file(file.read(MOST_BYTES))
    except OSError as error:
        raise Refusal(
            f"“{name_or_path}” is neither a scoring system nor a readable file ({error.strerror}). "
            f"Give a TOML file, or one of: {', '.join(texts)}."
        ) from error


def text_of_file(data: bytes) -> str:
    """A file's text, once it has proved to be a sound system."""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup if data else ""
    text = (text or "").replace("\r\n", "\n").replace("\r", "\n")
    parse_system(text)
    return text
