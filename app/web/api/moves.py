"""A move as programs send it, over HTTP or either socket."""

from app.rooms import play
from app.rooms.play import Position
from app.web.api.shapes import SentMove
from app.web.site import Visit
from engine.entries import Move, malformed


async def make_move(visit: Visit, sent: SentMove) -> None:
    move = visit.live.situation.game.read_entry(sent.move)
    if not isinstance(move, Move):
        raise malformed("The server deals and shuffles. Send a move with your seat in it.")
    await visit.live.do(play.make_move, visit.caller, Position(sent.seq, sent.match), move)
