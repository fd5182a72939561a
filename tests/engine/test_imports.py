import ast
import sys
from pathlib import Path

import engine

OUTSIDE_WORLD = {"asyncio", "datetime", "io", "os", "pathlib", "secrets", "socket", "subprocess", "time"}


def imported_names():
    """Everything that the engine imports, as dotted names."""
    for path in Path(engine.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def packages():
    return {name.partition(".")[0] for name in imported_names()}


def test_the_engine_imports_only_the_standard_library():
    assert packages() - sys.stdlib_module_names == {"engine"}


def test_the_engine_has_no_clock_and_no_io():
    assert not packages() & OUTSIDE_WORLD


def test_the_engine_has_no_global_random_state():
    assert {name for name in imported_names() if name.partition(".")[0] == "random"} == {"random.Random"}
