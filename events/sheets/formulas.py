"""The leading apostrophe that stops a spreadsheet from running text as a formula."""

import re

# Text that already has apostrophes before such a sign gets one more, so that taking one off is always right.
_NEEDS_GUARD = re.compile(r"'*[=+\-@\t\r]")


def guard(text: str) -> str:
    return f"'{text}" if _NEEDS_GUARD.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _NEEDS_GUARD.match(text) else text
