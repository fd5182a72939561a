"""A tournament's tables as rooms: making one, and what the organiser does to one."""

from collections.abc import Sequence

from app.features.tournaments.kit import unscored_in
from app.features.tournaments.queries import TABLE
from app.features.tournaments.state import TournamentState
from app.features.tournaments.values import EntrantId, scope_of
from app.rooms.actions import departures, lifecycle, seating, talk
from app.rooms.actions.draft import Draft
from app.rooms.registry import RoomRegistry
from app.store.policy import ARRANGED
from app.store.values import Change, PlayerId
from app.web.game_kit import GameKit
from engine.entries import Seat
from engine.sight import Level

BOT_LEVEL: Level = "normal"
POLICY = ARRANGED._replace(runs_unattended=True, expects_players=True)


def new_table(rooms: RoomRegistry, state: TournamentState, entrants: Sequence[EntrantId | None]) -> Change:
    tournament, game = state.tournament, state.game

    def set_up(draft: Draft) -> None:
        for seat, number in enumerate(entrants):
            if number is not None:
                entrant = tournament.entrants[number]
                draft.add_member(name=entrant.name, seat=seat, player=entrant.player)
        for _ in range(entrants.count(None)):
            seating.seat_bot(draft, BOT_LEVEL)
        lifecycle.begin_match(draft)

    room = lifecycle.new_room(game, game.options.read(tournament.options), None, policy=POLICY)._replace(
        kind=TABLE,
        part_of=scope_of(tournament.id),
        move_seconds=tournament.move_seconds,
        take_backs=tournament.take_backs and lifecycle.can_have_take_backs(game),
    )
    return rooms.prepare(room, set_up)


def end(draft: Draft, loser: Seat | None, is_draw: bool, kit: GameKit) -> bool:
    """False if the table has ended by itself meanwhile, and so keeps its result."""
    if draft.room.status != "playing":
        return False
    if loser is None:
        news = "drawn_by_organiser" if is_draw else "ended_by_organiser"
        lifecycle.end_early(draft, news, unscored_in(kit, draft.match))
    else:
        lifecycle.forfeit_seat(draft, loser, "decided_by_organiser")
    return True


def set_chat(draft: Draft, is_on: bool) -> None:
    talk.switch_chat(draft, is_on, "chat_on_by_organiser" if is_on else "chat_off_by_organiser")


def rename(draft: Draft, seat: Seat, name: str) -> None:
    draft.amend(draft.holder(seat), name=name)
    if draft.room.status == "playing":
        draft.amend_match(players=draft.roster.line_up[0])


def restore(draft: Draft, seat: Seat, claimant: tuple[PlayerId, ...]) -> None:
    if draft.holder(seat).player not in claimant:
        departures.give_seat(draft, seat, claimant)
        draft.announce("restored", name=draft.holder(seat))
