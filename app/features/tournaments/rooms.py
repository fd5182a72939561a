"""A tournament's tables as rooms: making one, and what the organiser does to one."""

from collections.abc import Sequence

from app.rooms.actions import lifecycle, seating
from app.rooms.actions.draft import Draft
from app.rooms.keys import new_token, token_hash
from app.rooms.registry import RoomRegistry
from app.features.tournaments.values import EntrantId
from app.store.values import Change, Grant
from app.features.tournaments.state import TournamentState
from engine.entries import Seat
from engine.sight import Level

BOT_LEVEL: Level = "normal"


def new_table(rooms: RoomRegistry, state: TournamentState, entrants: Sequence[EntrantId | None]) -> Change:
    """Its host is nobody, so it can be neither changed, nor played again, nor deleted."""
    tournament, nobody = state.tournament, token_hash(new_token())

    def set_up(draft: Draft) -> None:
        lifecycle.set_take_backs(draft, nobody, tournament.take_backs)
        for seat, entrant in enumerate(entrants):
            if entrant is not None:
                member = draft.add_member(name=tournament.entrants[entrant].name, seat=seat)
                tokens = (
                    each.secret_hash
                    for each in tournament.passes
                    if each.holder == entrant and not each.expires_at
                )
                # A device that two linked entrants have come to share sits once.
                grants = [Grant(token, member.id) for token in tokens if token not in draft.roster.by_player]
                draft.update(grants=(*draft.room.grants, *grants))
        for _ in range(entrants.count(None)):
            seating.add_bot(draft, nobody, BOT_LEVEL)
        lifecycle.start(draft, nobody)

    room = lifecycle.new_room(
        state.game, state.game.options.read(tournament.options), nobody, keeps_host=True
    )
    room = room._replace(purpose="tournament", occasion=tournament.id, move_seconds=tournament.move_seconds)
    return rooms.prepare(room, set_up)


def end(draft: Draft, loser: Seat | None) -> None:
    """A table that has ended by itself meanwhile keeps its result."""
    if draft.room.status != "playing":
        return
    if loser is None:
        lifecycle.end_early(draft)
    else:
        lifecycle.forfeit_seat(draft, loser)


def rename(draft: Draft, seat: Seat, name: str) -> None:
    draft.amend(draft.holder(seat), name=name)
    if draft.room.status == "playing":
        draft.amend_match(players=draft.roster.line_up[0])


def announce_restored(draft: Draft, seat: Seat) -> None:
    draft.announce("restored", name=draft.holder(seat))
