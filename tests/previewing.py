"""Answering the page that shows what a change would do."""

from tests.reading import soup


def confirm(client, address, page):
    """Press Confirm, as a browser would."""
    button = soup(page).select_one("button[name=previewed]")
    data = {"previewed": button["value"]}
    for box in button.find_parent("form").select("input[name], textarea[name]"):
        data.setdefault(box["name"], []).append(box.get("value", box.text))
    return client.post(address, data, follow=True)
