"""What the commands that play many matches have in common."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from engine.catalog import GAMES
from engine.refusals import Malformed, Refusal, quoted

GAME_HELP = f"{' or '.join(GAMES)}."
Seed = Annotated[int, typer.Option(help="The same seed gives the same matches, whatever --jobs is.")]
Options = Annotated[
    list[str] | None, typer.Option("--set", metavar="OPTION=VALUE", help="Change an option of the game.")
]
Jobs = Annotated[int | None, typer.Option(min=1, max=256, help="Processes to play in. [default: one a core]")]


def assignments(texts: list[str]) -> dict[str, str]:
    for text in texts:
        if "=" not in text:
            raise Malformed("bad_option", f"--set takes OPTION=VALUE, not {quoted(text)}.")
    return dict(text.split("=", 1) for text in texts)


def unwritable(error: OSError) -> Refusal:
    return Refusal("unwritable_file", f"{error.filename or 'A file'} cannot be written: {error.strerror}.")


@contextmanager
def progress_bar(matches: int) -> Iterator[Callable[[], None]]:
    """A bar on standard error, if that is a terminal. Call what it yields after each match."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    if not console.is_terminal:
        yield lambda: None
        return
    with Progress(console=console, transient=True) as progress:
        bar = progress.add_task(
            f"Playing {matches:,} {'match' if matches == 1 else 'matches'}", total=matches
        )
        yield lambda: progress.advance(bar)
