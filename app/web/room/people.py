"""The parts of a room's page that are about people and not about cards."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from app.rooms.actions.lifecycle import can_be_forfeited, can_have_take_backs
from app.rooms.live import LiveRoom
from app.rooms.roster import shown_name
from app.rooms.wins import wins_by_member
from app.store.values import Member, MemberId
from app.web.http.links import Link
from app.web.rendering.regions import Region
from app.web.room.option_forms import preset_of
from engine.entries import Seat

STRANGERS_LISTED = 20
_LABEL_LENGTH = 4


class Person(NamedTuple):
    id: int
    name: str
    seat: Seat | None
    is_you: bool
    is_host: bool
    bot: str | None
    away: bool
    stand_in: bool
    replaceable: bool
    waiting: bool
    muted: bool
    wins: int


class You(NamedTuple):
    seat: Seat | None = None
    is_host: bool = False
    made_room: bool = False
    waiting: bool = False
    stand_in: bool = False
    muted: bool = False
    unseated_by: str = ""


class Menu(NamedTuple):
    you: You
    players: tuple[Person, ...]
    spectators: tuple[Person, ...]
    strangers: tuple[str, ...]  # the labels of spectators who have said nothing; for the host
    status: str
    listed: bool
    chat_off: bool
    take_backs: bool | None  # None in a game that has none
    may_forfeit: bool
    devices: int
    replays: tuple[tuple[int, str], ...]  # each match's number and link


def people_regions(live: LiveRoom, viewer: Member | None, link: Link) -> list[Region]:
    state, room, wins = live.state, live.state.room, wins_by_member(live.state)
    you, players = _you(live, viewer), _people(live, viewer, state.roster.seats.values(), wins)
    waiting = tuple(map(shown_name, state.roster.waiting))
    former = (handover.name for heading in room.matches[-1:] for handover in heading.handovers)
    names = tuple(dict.fromkeys([*(member.name for member in room.members if member.name), *former]))
    rules = (tuple(room.options.items()), room.move_seconds, room.take_backs)
    regions = [
        Region("watching", "room/bar.html", "watching", (live.presence.watchers,)),
        Region("requests", "room/bar.html", "requests", (len(waiting) if you.is_host else 0,)),
        Region("chat-rule", "room/talk.html", "chat_rule", (room.chat_off, you.muted)),
        Region("facts", "room/screen.html", "facts", (names, rules, you.seat is not None)),
    ]
    if room.status == "lobby":
        return [*regions, *_lobby(live, you, players, waiting, link)]
    # Your own deadline, or else the next one.
    deadline = min(live.presence.deadlines, key=lambda each: (each[0] != you.seat, each[1]), default=None)
    holdups = (you, players, live.presence.holdups, room.status == "playing")
    return [
        *regions,
        Region("countdown", "room/bar.html", "countdown", (deadline and deadline[1],)),
        Region("set-deal", "room/bar.html", "set_deal", (state.has_set_deal,)),
        Region("holdups", "room/next_step.html", "holdups", holdups),
        _next_step(live, you, players, wins),
    ]


def strangers(live: LiveRoom) -> dict[str, str]:
    """The tokens' hashes of some spectators who are no members, by a label to tell them apart."""
    known = live.state.roster.by_token
    tokens = islice((token for token in live.audience.tokens() if token not in known), STRANGERS_LISTED)
    return {token[:_LABEL_LENGTH].upper(): token for token in tokens}


def menu_region(live: LiveRoom, viewer: Member | None) -> Region:
    state, room, you, wins = live.state, live.state.room, _you(live, viewer), wins_by_member(live.state)
    watching = (each for each in room.members if each.seat is None and not (each.bot or each.removed))
    menu = Menu(
        you=you,
        players=_people(live, viewer, state.roster.seats.values(), wins),
        spectators=_people(live, viewer, watching, wins),
        strangers=tuple(strangers(live)) if you.is_host else (),
        status=room.status,
        listed=room.listed,
        chat_off=room.chat_off,
        take_backs=room.take_backs if can_have_take_backs(state.game) else None,
        may_forfeit=can_be_forfeited(state.game) and you.seat is not None,
        devices=len(state.roster.tokens[viewer.id]) if viewer else 0,
        replays=tuple(
            (each.number, f"{live.settings.root}/m/{each.id}") for each in room.matches if each.ending
        ),
    )
    return Region("people", "room/menu.html", "people", (menu,))


def _lobby(
    live: LiveRoom, you: You, players: tuple[Person, ...], waiting: tuple[str, ...], link: Link
) -> list[Region]:
    state, room, game, options = live.state, live.state.room, live.state.game, live.state.options
    preset = preset_of(game, options)
    rules = (game, options, preset and preset.id, room.move_seconds, room.take_backs, state.has_set_deal, you)
    return [
        Region("join", "room/lobby.html", "join", (game, you, players)),
        Region("seats", "room/lobby.html", "seats", (game, you, players, waiting)),
        Region("invitation", "room/lobby.html", "invitation", (link, live.id, live.settings.root)),
        Region("house-rules", "room/lobby.html", "house_rules", rules),
    ]


def _next_step(live: LiveRoom, you: You, players: tuple[Person, ...], wins: Counter[MemberId]) -> Region:
    state, room = live.state, live.state.room
    if room.status == "playing":
        return Region("next-step", "room/next_step.html", "while_playing", (you,))
    counted = (member for member in room.members if member.seat is not None or wins[member.id])
    score = tuple((shown_name(member), wins[member.id]) for member in counted) if room.match > 1 else ()
    keen, replay = state.signalled("rematch", room.match), f"{live.settings.root}/m/{room.matches[-1].id}"
    return Region("next-step", "room/next_step.html", "afterwards", (you, players, keen, score, replay))


def _you(live: LiveRoom, viewer: Member | None) -> You:
    if viewer is None:
        return You()
    return You(
        seat=viewer.seat,
        is_host=live.presence.is_host(viewer),
        made_room=viewer.host,
        waiting=viewer.waiting,
        stand_in=viewer.stand_in,
        muted=viewer.muted,
        unseated_by=viewer.unseated_by,
    )


def _people(
    live: LiveRoom, viewer: Member | None, members: Iterable[Member], wins: Counter[MemberId]
) -> tuple[Person, ...]:
    presence = live.presence
    return tuple(
        Person(
            id=member.id,
            name=shown_name(member),
            seat=member.seat,
            is_you=member == viewer,
            is_host=presence.is_host(member),
            bot=member.bot,
            away=member.id in presence.away,
            stand_in=member.stand_in,
            replaceable=member.seat in presence.replaceable,
            waiting=member.waiting,
            muted=member.muted,
            wins=wins[member.id],
        )
        for member in members
    )
