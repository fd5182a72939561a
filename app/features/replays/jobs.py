"""What replays ask of a worker process, which has no need to load the rest of the site."""

from random import Random

from app.features.replays.timeline import Position, Timeline
from engine.bots import rank_moves
from engine.entries import Seat
from engine.outlook import OutlookReader
from engine.review import Mistake, judge
from engine.search.ranking import Ranking

SEED = 0  # as `cardtable review` has by default, so that both say the same


def rank(timeline: Timeline, position: Position, seat: Seat, effort: float) -> Ranking:
    """The search is seeded, so a link shows the same ranking to everyone."""
    rng = Random(f"{position.seq}/{seat}")
    return rank_moves(timeline.game.id, timeline.sight(position, seat), rng, effort)


def outlook(timeline: Timeline) -> list[float]:
    reader = OutlookReader(timeline.game.id, timeline.options, len(timeline.names))
    return list(reader.outlooks(map(timeline.game.read_entry, timeline.log())))


def mistakes(timeline: Timeline, positions: range, effort: float) -> list[Mistake]:
    judged = (
        judge(timeline.game.id, timeline.sight(position, move.seat), move, position.seq, SEED, effort)
        for position in map(timeline.position, positions)
        if (move := position.next_move)
    )
    return [mistake for mistake in judged if mistake]
