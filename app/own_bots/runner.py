"""The program in which a bot's file runs: python -P runner.py FILE

It answers each line of JSON on standard input with one on standard output. It imports nothing of
Cardtable's, so that a bot is free to have an `app.py` or an `engine.py` of its own.
"""

import codecs
import io
import json
import linecache
import marshal
import os
import random
import signal
import sys
import time
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from importlib.util import decode_source
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from traceback import StackSummary, TracebackException
from types import CodeType, ModuleType
from typing import Any

SECONDS_TO_EXIT = 1
CARDTABLE = [Path(__file__).resolve().parents[2] / package for package in ("app", "engine")]


class Events:
    """A match's events. The bot gets one list that grows, since a copy would cost more with each choice."""

    def __init__(self) -> None:
        self._all: list[object] = []
        self._lent: list[object] = []

    def with_news(self, news: list[object]) -> list[object]:
        # A bot that has emptied its list, taken from it or turned it round gets a new one.
        if len(self._lent) != len(self._all) or self._lent[-1:] != self._all[-1:]:
            self._lent = self._all.copy()
        self._all += news
        self._lent += news
        return self._lent


class View:
    """A match's latest view. The bot gets a copy, and `marshal` is the quickest way to make one."""

    def __init__(self) -> None:
        self._fields: dict[str, Any] = {}

    def with_changes(self, changes: dict[str, Any]) -> object:
        self._fields |= changes
        return marshal.loads(marshal.dumps(self._fields))


class Program:
    """A bot's file, and the modules that it imports from its folder."""

    def __init__(self, path: Path) -> None:
        self._path = path
        is_free = path.stem.isidentifier() and path.stem not in sys.stdlib_module_names
        self._name = path.stem if is_free else "own_bot"
        # Python itself, or a virtual environment, may be somewhere below the bot's folder.
        below = [place for entry in sys.path if path.parent in (place := Path(entry).resolve()).parents]
        self._libraries = [*CARDTABLE, *below]
        self._is_own = cache(self._is_in_folder)
        self._modules_before = set(sys.modules)
        sys.path.insert(0, str(path.parent))
        sys.argv = [str(path)]

    def load(self, seed: str | None) -> bool:
        """Run the file afresh, so that no match depends on those before it. Whether it has a `choose`."""
        self._forget_modules()
        self._events, self._view = Events(), View()
        self._module = sys.modules[self._name] = ModuleType(self._name)
        self._module.__file__ = str(self._path)
        _seed_generators(seed and f"{seed}/load")
        exec(self._code, vars(self._module))
        _seed_generators(seed)  # again, since the file may have called `random.seed()`
        return callable(getattr(self._module, "choose", None))

    def choose(self, state: dict[str, Any], news: list[object]) -> object:
        whole = {"view": self._view.with_changes(state["view"]), "events": self._events.with_news(news)}
        return self._module.choose(state | whole)

    def traceback_of(self, error: BaseException) -> str:
        """With the frames of the bot's own files only."""
        whole = TracebackException.from_exception(error)
        parts = [whole]
        for part in parts:
            part.stack = StackSummary.from_list([each for each in part.stack if self._is_own(each.filename)])
            parts += filter(None, [part.__cause__, part.__context__, *(part.exceptions or ())])
        return "".join(whole.format())

    @cached_property
    def _code(self) -> CodeType:
        saved, name = self._path.read_bytes(), str(self._path)
        is_wide = saved.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))  # as PowerShell writes
        source = decode_source(saved.decode("utf-16").encode() if is_wide else saved)
        linecache.cache[name] = (len(source), None, io.StringIO(source).readlines(), name)
        return compile(source, name, "exec")

    def _is_in_folder(self, filename: str) -> bool:
        above = Path(filename).parents
        is_below = self._path.parent in above and not any(place in above for place in self._libraries)
        return is_below or filename == str(self._path)

    def _forget_modules(self) -> None:
        for name in sys.modules.keys() - self._modules_before:
            names = getattr(sys.modules[name], "__dict__", {})
            place = names.get("__file__") or next(iter(names.get("__path__") or ()), "")
            if self._is_own(place):
                # The garbage collector would close a log file without writing out its buffer.
                for value in names.values():
                    if isinstance(value, io.IOBase) and not value.closed:
                        value.flush()
                del sys.modules[name]


def _seed_generators(seed: str | None) -> None:
    if seed is not None:
        random.seed(seed)
        if "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(list(seed.encode()))


def _seed_new_generators_from_the_shared_one() -> None:
    """A `random.Random()` would otherwise take its seed from the system, and never play the same again."""
    seed = random.Random.seed

    def repeatable(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, random.getrandbits(128) if a is None else a, version)

    random.Random.seed = repeatable  # type: ignore[method-assign]


def _reply(program: Program, request: dict[str, Any]) -> str:
    try:
        if "choose" in request:
            value = program.choose(request["choose"], request["news"])
        else:
            value = program.load(request["load"])
        try:
            return json.dumps({"value": value, "repr": repr(value)}, default=lambda array: array.tolist())
        except (AttributeError, TypeError, ValueError):  # it is neither JSON nor NumPy's
            return json.dumps({"value": repr(value), "repr": repr(value)})
    except BaseException as error:
        return json.dumps({"raised": type(error).__name__, "traceback": program.traceback_of(error)})


def _until_closed(pipe: Iterable[str]) -> Iterator[str]:
    """Its lines. When it closes this process ends, even if the bot is in an endless loop."""
    lines: SimpleQueue[str] = SimpleQueue()

    def listen() -> None:
        for line in pipe:
            lines.put(line)
        lines.put("")
        time.sleep(SECONDS_TO_EXIT)
        os._exit(1)

    Thread(target=listen, daemon=True).start()
    return iter(lines.get, "")


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's business
    # The pipes are moved out of the bot's way: it reads nothing, and prints to standard error.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    _seed_new_generators_from_the_shared_one()
    program = Program(Path(sys.argv[1]))
    for line in _until_closed(requests):
        try:
            print(_reply(program, json.loads(line)), file=replies, flush=True)
        except OSError:  # the parent has gone
            os._exit(1)


if __name__ == "__main__":
    main()
