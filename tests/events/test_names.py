import pytest

from events.names import name_key


@pytest.mark.parametrize(
    "typed", ["zoë  o'neil", "ZOË O’NEIL", "Zoe\u0308 O'Neil", "Ｚｏë\u00a0O'Neil\u200b"]
)
def test_spellings_of_one_name_have_one_key(typed):
    assert name_key(typed) == "zoë o'neil"


def test_an_accent_makes_another_name():
    assert name_key("Zoe") != name_key("Zoë")
