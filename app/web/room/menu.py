"""The menu's list of people, with what the viewer may do about them."""

from itertools import islice
from typing import NamedTuple

from app.rooms.actions.lifecycle import can_be_forfeited, can_have_take_backs
from app.rooms.live import LiveRoom
from app.store.values import Member, PlayerId
from app.web.game_kit import GameKit
from app.web.rendering.regions import Region, shared_region
from app.web.rendering.slots import Slots
from app.web.room.people import Person, You, persons, you_of
from engine.talk import has_talk

STRANGERS_LISTED = 20
SPECTATORS_LISTED = 20  # for all but the host, who must be able to reach every one
MATCHES_LISTED = 50


class Menu(NamedTuple):
    you: You
    players: tuple[Person, ...]
    spectators: tuple[Person, ...]
    more_spectators: bool
    strangers: tuple[str, ...]  # the labels of spectators who have said nothing; for the host
    removed: tuple[Person, ...]  # for the host
    status: str
    listed: bool
    chat_off: bool
    take_backs: bool | None  # None in a game that has none
    has_aids: bool  # the game has, whether or not they are on
    has_talk: bool
    may_forfeit: bool
    finished: tuple[tuple[int, str], ...]  # each match's number and id


def strangers(live: LiveRoom) -> dict[str, PlayerId]:
    """Some spectators who are no members, by a number to tell them apart."""
    known = live.state.roster.by_player
    players = islice((player for player in live.audience.players() if player not in known), STRANGERS_LISTED)
    return {f"{int(player, 16) % 100_000:05}": player for player in players}


def menu_region(live: LiveRoom, viewer: Member | None, slots: Slots, kit: GameKit) -> Region:
    state, room, you = live.state, live.state.room, you_of(live, viewer, slots)
    watching = state.roster.spectators
    listed = watching if you.is_host else watching[:SPECTATORS_LISTED]
    menu = Menu(
        you=you,
        players=persons(live, viewer, state.roster.seats.values()),
        spectators=persons(live, viewer, listed),
        more_spectators=len(listed) < len(watching),
        strangers=tuple(strangers(live)) if you.is_host else (),
        removed=persons(live, viewer, (each for each in room.members if each.removed and you.is_host)),
        status=room.status,
        listed=room.listed,
        chat_off=room.chat_off,
        take_backs=room.take_backs if can_have_take_backs(state.game) else None,
        has_aids=kit.aid is not None,
        has_talk=has_talk(state.game),
        may_forfeit=can_be_forfeited(state.game) and you.seat is not None and room.policy.may_forfeit,
        finished=tuple(
            (each.number, each.id)
            for each in room.matches[-MATCHES_LISTED:]
            if each.ending and not room.policy.script
        ),
    )
    return shared_region("people", "room/menu.html", "people", menu, live.settings.root)
