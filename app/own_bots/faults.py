"""What a bot did wrong, and where."""

import json
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from tempfile import gettempdir

from engine.entries import Json


@dataclass
class BotFault(Exception):
    file: str
    deed: str  # reads on from the file's name
    traceback: str = ""
    state: Json | None = None  # what the bot was choosing from
    record: Json | None = None  # the match so far; a room gives none out until its match is over
    match: int | None = None  # of a simulation, from 1

    def __reduce__(self) -> tuple[object, ...]:
        """It comes back from worker processes, and an exception would pickle only its `args`."""
        return type(self), (self.file, self.deed), vars(self)

    def report(self) -> str:
        """Save the position, if there is one, and say what happened."""
        match = f"In match {self.match:,}, " if self.match else ""
        seat = f" in seat {self.state['seat']}" if self.state else ""
        lines = [f"{match}{self.file}{seat} {self.deed}.", self.traceback.rstrip()]
        if self.state:
            what = "The position is saved as a record" if self.record else "What the bot was shown is saved"
            path = _save(f"{Path(self.file).stem}-position", {**(self.record or {}), "state": self.state})
            lines.append(f"{what} in {path}" if path else "The position could not be saved.")
        return "\n".join(filter(None, lines))


def _save(stem: str, position: Json) -> Path | None:
    """In the current folder or else the temporary one, and never over another file."""
    for folder in (Path(), Path(gettempdir())):
        with suppress(OSError):
            for number in count(1):
                path = folder / (f"{stem}.json" if number == 1 else f"{stem}-{number}.json")
                with suppress(FileExistsError), path.open("x", encoding="utf-8") as file:
                    print(json.dumps(position), file=file)
                    return path
    return None
