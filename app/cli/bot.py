"""`cardtable bot`: seat a bot of one's own in a room."""

import json
import sys
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.own_bots.faults import BotFault
from engine.refusals import Refusal

if TYPE_CHECKING:
    from app.own_bots.client import RoomClient


def bot(
    file: Annotated[str, typer.Argument(metavar="FILE.py", help="A Python file with choose(state).")],
    link: Annotated[str, typer.Argument(metavar="ROOM_LINK", help="The link that invites players.")],
    name: Annotated[str | None, typer.Option(help="Its name at the table. [default: the file's]")] = None,
    token: Annotated[str | None, typer.Option(help="Carry on in the seat of a bot that stopped.")] = None,
    passcode: Annotated[str | None, typer.Option(help="The site's passcode, if it has one.")] = None,
) -> None:
    """Seat your own bot in a room, play one match, and print the result as JSON."""
    from app.own_bots.client import NoAnswer, RoomClient
    from app.own_bots.process import BotProcess
    from app.own_bots.seated import SeatedBot

    with closing(BotProcess(file)) as process:
        room = RoomClient(link, token)
        process.load()  # first, so that a broken file takes no seat
        try:
            if passcode is not None:
                room.give_passcode(passcode)
            if name is None:
                name = _sit_as_file(room, file)
            else:
                room.sit(name)
        except NoAnswer as fault:
            raise Refusal("no_server", f"No seat could be taken at {room.site}: {fault}.") from None
        try:
            _tell(f"{name} has sat down, and plays once the match has started.")
            result = SeatedBot(process, room, _tell).play()
        except (KeyboardInterrupt, BotFault):
            if not room.leave_lobby():
                _tell(f"Its seat is kept. To carry on there, run this again with --token={room.token}")
            raise
    print(json.dumps(result))


def _sit_as_file(room: "RoomClient", file: str) -> str:
    """Under the file's name, with a number if that is taken."""
    from app.rooms.names import LONGEST_NAME

    stem, numbers = Path(file).stem, count(2)
    name = stem[:LONGEST_NAME]
    while True:
        try:
            room.sit(name)
            return name
        except Refusal as refusal:
            if refusal.code != "name_taken":
                raise
        name = f"{stem[: LONGEST_NAME - 2]} {next(numbers)}"


def _tell(news: str) -> None:
    print(news, file=sys.stderr)
