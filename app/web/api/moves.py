"""A move as programs send it, over HTTP or either socket."""

from app.rooms.actions import play
from app.rooms.actions.play import MatchCursor
from app.web.api.schemas import SeenState, SentMove
from app.web.http.visits import Visit
from engine.entries import Move, malformed


def read_move(visit: Visit, sent: SentMove) -> Move:
    move = visit.live.state.game.read_entry(sent.move)
    if not isinstance(move, Move):
        raise malformed("The server deals and shuffles. Send a move with your seat in it.")
    return move


async def make_move(visit: Visit, sent: SentMove) -> None:
    seen = MatchCursor(sent.seq, sent.match)
    await visit.live.move(play.make_move, visit.visitor, seen, read_move(visit, sent))


async def take_back(visit: Visit, seen: SeenState) -> None:
    await visit.live.move(play.take_back, visit.visitor, MatchCursor(seen.seq, seen.match))
