"""A room's running score."""

from collections import Counter

from app.rooms.names import same_name
from app.rooms.state import RoomState
from app.store.values import MemberId


def wins_by_member(state: RoomState) -> Counter[MemberId]:
    """A draw, or one score for the whole table, is nobody's win. Nor is a match that does not count.

    Someone who lost their cookie comes back as a new member under their old name, and their wins follow them.
    """
    known, people = state.roster.by_id, state.roster.people
    wins: Counter[MemberId] = Counter()
    for match in (each for each in state.room.matches if each.policy.counts):
        for seat in match.winners if len(match.winners) < len(match.players) else ():
            winner = known.get(match.members[seat])
            if winner is None or seat in match.absent:
                continue
            if winner.seat is None and winner.bot is None:
                winner = next((each for each in people if same_name(each.name, match.players[seat])), winner)
            wins[winner.id] += 1
    return wins
