"""A room's running score."""

from collections import Counter

from app.rooms.names import same_name
from app.rooms.state import RoomState
from app.store.values import MemberId


def wins_by_member(state: RoomState) -> Counter[MemberId]:
    """A draw, or one score for the whole table, is nobody's win. Nor is a match that does not count.

    Someone who lost their cookie comes back as a new member under their old name, and their wins follow them.
    """
    seated = {member.id: member.name for member in state.roster.seats.values()}
    wins: Counter[MemberId] = Counter()
    for match in (each for each in state.room.matches if each.policy.counts):
        for seat in match.winners if len(match.winners) < len(match.players) else ():
            winner = match.members[seat]
            if winner not in seated:
                namesakes = (each for each, name in seated.items() if same_name(name, match.players[seat]))
                winner = next(namesakes, winner)
            wins[winner] += 1
    return wins
