"""What a program can use of this version: names and their parameters, flags, routes and API operations."""

import ast
import inspect
import re
from importlib import import_module
from pathlib import Path

from django.core.management import get_commands, load_command_class
from django.db.models import Model
from django.urls import URLResolver, get_resolver

from config.api.urls import api

PACKAGES = ("config", "events", "ratings", "scoring")


def surface():
    return {"names": dict(names()), "commands": commands(), "routes": sorted(routes()), "api": operations()}


def names():
    """`module:name` and `module:Class.member`, each with its parameters if it has any."""
    for package in PACKAGES:
        folder = Path(import_module(package).__file__).parent
        for path in sorted(folder.rglob("*.py")):
            module = ".".join(path.relative_to(folder.parent).with_suffix("").parts).removesuffix(".__init__")
            if ".migrations" not in module:
                defined = [*_defined_in(ast.parse(path.read_text("utf-8")))]
                for name in [*defined, *getattr(import_module(module), "__all__", [])]:
                    yield f"{module}:{name}", parameters_of(find(f"{module}:{name}"))


def _defined_in(block, prefix=""):
    for node in block.body:
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                pass
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)) if (
                not prefix and node.value
            ):
                pass
            case _:
                continue
        if not name.startswith("_") and name != "Meta":
            yield prefix + name
            if isinstance(node, ast.ClassDef):
                yield from _defined_in(node, f"{prefix}{name}.")
    if prefix and any("Choices" in ast.unparse(base) or "Enum" in ast.unparse(base) for base in block.bases):
        yield from (prefix + node.targets[0].id for node in block.body if isinstance(node, ast.Assign))


def find(place):
    module, _, name = place.partition(":")
    found = import_module(module)
    for part in name.split("."):
        found = getattr(found, part)
    return found


def parameters_of(thing):
    """As `a, b=, *, c=`. A model has its fields' names. None for what is not ours to call."""
    if inspect.isclass(thing):
        if issubclass(thing, Model):
            return ", ".join(["*", *(f"{field.name}=" for field in thing._meta.fields)])
        maker = next(each for each in thing.__mro__ if {"__init__", "__new__"} & vars(each).keys())
        if not maker.__module__.startswith(PACKAGES) or hasattr(thing, "__members__"):
            return None
    elif not callable(thing) or not inspect.isroutine(inspect.unwrap(thing)):
        return None
    try:
        parameters = inspect.signature(thing).parameters.values()
    except ValueError:
        return None
    bare = [each.replace(annotation=each.empty) for each in parameters]
    bare = [each if each.default is each.empty else each.replace(default=0) for each in bare]
    return str(inspect.Signature(bare))[1:-1].replace("=0", "=")


def commands():
    """Each command's flags with their choices, its positional arguments in order, and what it requires."""
    found = {}
    for name, app in sorted(get_commands().items()):
        if app.startswith(PACKAGES):
            actions = load_command_class(app, name).create_parser("", name)._actions
            flags = [(flag, each.choices or []) for each in actions for flag in each.option_strings]
            found[name] = {
                "flags": sorted(f"{flag} {choice}".strip() for flag, of in flags for choice in ["", *of]),
                "arguments": [each.dest for each in actions if not each.option_strings],
                "required": [each.dest for each in actions if each.required and each.nargs != "*"],
            }
    return found


def routes(patterns=None, namespace="", path=""):
    """`name address`, with the parameters' types left out."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        own = path + re.sub(r"<\w+:", "<", str(each.pattern))
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, f"{each.namespace}:" if each.namespace else namespace, own)
        elif each.name:
            yield f"{namespace}{each.name} /{own}"


def operations():
    """Each operation's inputs, those that it requires, and the fields of its answers."""
    document, found = api.get_openapi_schema(), {}
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            body = [*_fields(document, operation.get("requestBody", {}))]
            inputs = [(each["name"], each["required"]) for each in operation.get("parameters", [])] + body
            found[f"{method.upper()} {path}"] = {
                "inputs": sorted({name for name, _ in inputs}),
                "required": sorted({name for name, is_required in inputs if is_required}),
                "answers": sorted({name for name, _ in _fields(document, operation["responses"])}),
            }
    return found


def _fields(document, part, prefix=""):
    if isinstance(part, list):
        for each in part:
            yield from _fields(document, each, prefix)
    elif isinstance(part, dict) and prefix.count(".") < 5:
        if "$ref" in part:
            part = document["components"]["schemas"][part["$ref"].rpartition("/")[2]]
        for name, field in part.get("properties", {}).items():
            yield prefix + name, not prefix and name in part.get("required", [])
            yield from _fields(document, field, f"{prefix}{name}.")
        yield from _fields(document, [each for key, each in part.items() if key != "properties"], prefix)
