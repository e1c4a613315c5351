"""The forms on a page, filled in as a person might, and the post that each of their buttons makes."""

import re
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import resolve

from tests.factories import PASSWORD

_FILLERS = {
    "number": "1",
    "email": "someone@example.org",
    "url": "https://example.org/",
    "date": "2040-01-01",
    "datetime-local": "2040-01-01T10:00",
}

# For boxes that are empty, by name. Ann is the walks' player, so she is on neither side.
_BY_NAME = {
    **dict.fromkeys(("password", "old_password"), PASSWORD),
    **dict.fromkeys(("new_password1", "new_password2"), "four shiny dice"),
    **dict.fromkeys(("player", "winner"), "Player 6"),
    **dict.fromkeys(("opponent", "loser"), "Player 7"),
    "player_score": "2",
    "opponent_score": "1",
    "cap": "5",
}


class Post(NamedTuple):
    address: str
    button: str  # Its name, if it has one.
    data: dict

    @property
    def route(self):
        return resolve(urlsplit(self.address).path).view_name

    def sendable(self):
        """A file is given as bytes, since each send reads it to its end."""
        return {
            name: SimpleUploadedFile("sent.txt", value) if isinstance(value, bytes) else value
            for name, value in self.data.items()
        }


def posts_in(response):
    """One for each kind of button. Required boxes are filled, and the rest are left as they are drawn."""
    is_page = response.status_code == 200 and "html" in response.get("Content-Type", "")
    address, found = response.wsgi_request.get_full_path(), {}
    html = "".join(re.findall(r'(?s)<form [^>]*method="post".*?</form>', response.text)) if is_page else ""
    for form in BeautifulSoup(html, "html.parser").select("form"):
        data = {}
        for box in form.select("input[name]:not([type=submit]), select[name], textarea[name]"):
            if not box.has_attr("disabled") and (value := _value_of(box)) is not None:
                is_taken = box.get("type") == "radio" and box["name"] in data and not box.has_attr("checked")
                data.setdefault(box["name"], []).extend([] if is_taken else [value])
        if rows := form.select("input[name=_selected_action]:not([type=hidden])"):
            # An admin's list: each of its actions, on its first row.
            data |= {"_selected_action": rows[0]["value"], "post": "yes", "reason": "words"}
            actions = [option["value"] for option in form.select("select[name=action] option")[1:]]
            return [Post(address, "", data | {"action": action}) for action in actions]
        for button in form.select("button:not([type=button]), input[type=submit]"):
            name = button.get("name", "")
            target = urljoin(address, button.get("formaction") or form.get("action", ""))
            post = Post(target, name, data | ({name: [button.get("value", "")]} if name else {}))
            found.setdefault((post.route, re.sub(r"\d", "", name)), post)
    return list(found.values())


def _value_of(box):
    kind, is_required = box.get("type", "text"), box.has_attr("required")
    if box.name == "select":
        values = [
            option.get("value", "") for option in box.select("option[selected]") or box.select("option")
        ]
        if box.has_attr("multiple"):
            return values[0] if box.select("option[selected]") else None
        if is_required and not any(values[:1]):
            offered = [option["value"] for option in box.select("option[value]") if option["value"]]
            # From opposite ends, so that nobody is their own opponent.
            return offered[-1 if box["name"] in ("opponent", "loser") else 0] if offered else ""
        return values[0] if values else ""
    if kind in ("checkbox", "radio"):
        return box.get("value", "on") if box.has_attr("checked") or is_required else None
    if kind == "file":
        return None
    value = box.text.removeprefix("\n") if box.name == "textarea" else box.get("value", "")
    if not value and kind != "hidden" and box["name"] in _BY_NAME:
        return _BY_NAME[box["name"]]
    if value or not is_required:
        return value
    return "1" if box.has_attr("inputmode") else _FILLERS.get(kind, "words")
