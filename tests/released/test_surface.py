"""A program written against a released version still runs. `freeze.py` adds a version."""

import ast
import json
from pathlib import Path

import pytest

from scoring.moved import MOVED
from tests.released import surface

HERE = Path(__file__).parent


@pytest.fixture(params=sorted((HERE / "surfaces").glob("*.json")), ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


def read(parameters):
    """Those that can be given by position, in order; all that have names; and those without a default."""
    words = [word for word in parameters.split(", ") if word and word != "/"]
    end = next((index for index, word in enumerate(words) if word.startswith("*")), len(words))
    named = [word for word in words if not word.startswith("*")]
    return (
        [word.rstrip("=") for word in words[:end]],
        {word.rstrip("=") for word in named},
        {word for word in named if not word.endswith("=")},
    )


def takes_every_old_call(was, now):
    (old_order, old_names, old_needed), (order, names, needed) = read(was), read(now)
    takes_any = {word.count("*") for word in now.split(", ") if word.strip("*")}
    return (
        (order[: len(old_order)] == old_order or (1 in takes_any and old_order[: len(order)] == order))
        and (old_names <= names or 2 in takes_any)
        and needed <= old_needed
    )


@pytest.mark.parametrize(
    ("was", "now", "expected"),
    [
        ("a, b=", "a, b=, c=, *, d=", True),
        ("a, *, b", "a, b=", True),
        ("a, b=", "a, c=, b=", False),
        ("a, b=", "a, b", False),
        ("a", "a, *, b", False),
        ("a, *, b=", "a", False),
        ("a, b", "a, *, b", False),
    ],
)
def test_which_changes_of_parameters_break_a_call(was, now, expected):
    assert takes_every_old_call(was, now) == expected


def test_every_name_is_where_it_was_and_takes_what_it_took(released):
    broken = []
    for place, was in released["names"].items():
        try:
            now = surface.parameters_of(surface.find(place))
        except (ImportError, AttributeError):
            broken.append(f"{place} is gone")
        else:
            if was is not None and now is not None and not takes_every_old_call(was, now):
                broken.append(f"{place} took ({was}) and takes ({now})")
    assert not broken, "\n".join(broken)


def test_every_command_takes_what_it_took(released):
    commands = surface.commands()
    for name, was in released["commands"].items():
        now = commands[name]
        assert set(was["flags"]) - set(now["flags"]) == set(), name
        assert len(now["arguments"]) >= len(was["arguments"]), name
        assert set(now["required"]) <= set(was["required"]), name


def test_every_route_has_its_name_and_its_address(released):
    assert set(released["routes"]) - set(surface.routes()) == set()


def test_every_operation_of_the_api_takes_and_gives_what_it_did(released):
    operations = surface.operations()
    for name, was in released["api"].items():
        now = operations[name]
        assert {*was["inputs"]} - {*now["inputs"]} == set(), name
        assert {*now["required"]} - {*was["required"]} == set(), name
        assert {*was["answers"]} - {*now["answers"]} == set(), name


def test_the_project_itself_uses_no_old_place():
    uses = [
        f"{path}: {node.module}:{alias.name}"
        for package in surface.PACKAGES
        for path in (HERE.parents[1] / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if {node.module, f"{node.module}:{alias.name}", f"{node.module}.{alias.name}"} & MOVED.keys()
    ]
    assert not uses, "\n".join(uses)
