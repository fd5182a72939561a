"""What only spectators do: cheering, and reporting a line of chat."""

from collections import Counter

from app.errors import NotAllowed, NotFound
from app.rooms.actions.draft import Draft
from app.rooms.roster import Visitor
from app.rooms.state import RoomState
from engine.refusals import Malformed, Refusal, quoted

CHEERS = ("clap", "wow", "fire")


def read_cheer(state: RoomState, visitor: Visitor, kind: object) -> str:
    """Cheering makes nobody a member, so that a crowd goes on sharing one page."""
    if not isinstance(kind, str) or kind not in CHEERS:
        raise Malformed("malformed", "A page cannot ask for %(asked)s.", asked=quoted(kind))
    if not state.playing:
        raise Refusal("not_playing", "No match is being played just now.")
    require_spectator(state, visitor)
    if (member := state.roster.by_player.get(visitor)) and member.muted:
        raise NotAllowed("muted", "You have been muted in this room.")
    return kind


def require_spectator(state: RoomState, visitor: Visitor) -> None:
    if state.roster.seat_of(visitor) is not None:
        raise NotAllowed("seated", "Only a spectator can do that.")


def add_cheers(draft: Draft, counts: Counter[str]) -> None:
    draft.require_playing()
    draft.update(cheers=dict(counts + Counter(draft.room.cheers)))


def report(draft: Draft, visitor: Visitor, number: int) -> None:
    """The host is told once of each line, and not by whom."""
    require_spectator(draft.saved, visitor)
    notes = draft.saved.notes
    line = next(
        (note for note in notes if note.number == number and note.kind in ("player", "spectator")), None
    )
    if line is None or line.topic:
        raise NotFound("no_such_line", "That line is no longer in the chat.")
    if not any(note.kind == "report" and note.facts["line"] == number for note in notes):
        draft.report(line)
