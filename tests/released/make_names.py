"""Writes down the public modules' names and parameters. Run it for each release.

Usage: python -m tests.released.make_names
"""

import ast
import importlib
import inspect
import json
from operator import attrgetter
from pathlib import Path

import engine

GAME_MODULES = ("game", "options", "moves", "view", "events")


def public_modules():
    folder = Path(engine.__file__).parent
    yield from ("app.main", "app.settings")
    yield from (f"engine.{path.stem}" for path in sorted(folder.glob("[a-z]*.py")))
    for game in sorted(folder.glob("*/game.py")):
        yield from (f"engine.{game.parent.name}.{name}" for name in GAME_MODULES)


def defined_in(body):
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield node.name
            methods = (each.name for each in node.body if isinstance(each, ast.FunctionDef))
            yield from (f"{node.name}.{name}" for name in methods)
        elif isinstance(node, ast.FunctionDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            yield from (
                each.id for target in targets for each in ast.walk(target) if isinstance(each, ast.Name)
            )


def described(value):
    """A function's parameters, or the fields of a dataclass or a named tuple."""
    if inspect.isfunction(value):
        return list(inspect.signature(value).parameters)
    return list(getattr(value, "__match_args__", ())) if inspect.isclass(value) else []


def main():
    offered = {}
    for name in public_modules():
        module = importlib.import_module(name)
        names = [
            each for each in defined_in(ast.parse(inspect.getsource(module)).body) if "._" not in f".{each}"
        ]
        offered[name] = {each: described(attrgetter(each)(module)) for each in names}
    lines = (f" {json.dumps(name)}: {json.dumps(names)}" for name, names in offered.items())
    Path(__file__).with_name("names.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
