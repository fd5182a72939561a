"""The parts of a room's page that are about people and not about cards."""

from collections.abc import Iterable
from typing import NamedTuple

from app.rooms.actions.lifecycle import can_be_forfeited
from app.rooms.live import LiveRoom
from app.rooms.roster import shown_name
from app.store.values import Member
from app.web.http.links import Link
from app.web.rendering.regions import Region
from app.web.room.option_forms import preset_of
from engine.entries import Seat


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


def people_regions(live: LiveRoom, viewer: Member | None, link: Link) -> list[Region]:
    you, players = _you(live, viewer), _people(live, viewer, live.state.roster.seats.values())
    watching = Region("watching", "room/bar.html", "watching", (live.presence.watchers,))
    if live.state.room.status == "lobby":
        return [watching, *_lobby(live, you, players, link)]
    # Your own deadline, or else the next one.
    deadline = min(live.presence.deadlines, key=lambda each: (each[0] != you.seat, each[1]), default=None)
    countdown = Region("countdown", "room/bar.html", "countdown", (deadline and deadline[1],))
    return [watching, countdown, _next_step(live, you, players)]


def menu_region(live: LiveRoom, viewer: Member | None) -> Region:
    room, you = live.state.room, _you(live, viewer)
    players = _people(live, viewer, live.state.roster.seats.values())
    watching = (each for each in room.members if each.seat is None and not (each.bot or each.removed))
    others = _people(live, viewer, watching)
    finished = tuple((match.number, match.id) for match in room.matches if match.ending)
    may_forfeit = can_be_forfeited(live.state.game) and you.seat is not None
    props = (you, players, others, room.status, room.listed, may_forfeit, finished, live.settings.root)
    return Region("people", "room/menu.html", "people", props)


def _lobby(live: LiveRoom, you: You, players: tuple[Person, ...], link: Link) -> list[Region]:
    room_state, game, options = live.state, live.state.game, live.state.options
    preset, timer = preset_of(game, options), room_state.room.move_seconds
    rules = (game, options, preset.id if preset else None, timer, room_state.has_set_deal, you.is_host)
    return [
        Region("join", "room/lobby.html", "join", (game, you, players)),
        Region("seats", "room/lobby.html", "seats", (game, you, players)),
        Region("invitation", "room/lobby.html", "invitation", (link, live.id, live.settings.root)),
        Region("house-rules", "room/lobby.html", "house_rules", rules),
    ]


def _next_step(live: LiveRoom, you: You, players: tuple[Person, ...]) -> Region:
    room_state, room = live.state, live.state.room
    if room.status == "playing":
        props = (you, players, live.presence.holdups, room_state.has_set_deal)
        return Region("next-step", "room/next_step.html", "while_playing", props)
    keen, replay = (
        room_state.signalled("rematch", room.match),
        f"{live.settings.root}/m/{room.matches[-1].id}",
    )
    return Region("next-step", "room/next_step.html", "afterwards", (you, players, keen, room.match, replay))


def _you(live: LiveRoom, viewer: Member | None) -> You:
    if viewer is None:
        return You()
    return You(viewer.seat, live.presence.is_host(viewer), viewer.host, viewer.waiting, viewer.stand_in)


def _people(live: LiveRoom, viewer: Member | None, members: Iterable[Member]) -> tuple[Person, ...]:
    presence = live.presence
    winners = [match.members[seat] for match in live.state.room.matches for seat in match.winners]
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
            wins=winners.count(member.id),
        )
        for member in members
    )
