"""The parts of a room's page that are about people and not about cards."""

from collections.abc import Iterable
from typing import NamedTuple

from app.rooms.lifecycle import can_be_forfeited
from app.rooms.live import LiveRoom
from app.rooms.roster import shown_name
from app.store.values import Member
from app.web.links import Link
from app.web.option_forms import preset_of
from app.web.regions import Region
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


def company_regions(live: LiveRoom, viewer: Member | None, link: Link) -> list[Region]:
    you, players = _you(live, viewer), _people(live, viewer, live.situation.roster.seats.values())
    watching = Region("watching", "room/bar.html", "watching", (live.standing.watchers,))
    if live.situation.room.status == "lobby":
        return [watching, *_lobby(live, you, players, link)]
    # Your own deadline, or else the next one.
    deadline = min(live.standing.deadlines, key=lambda each: (each[0] != you.seat, each[1]), default=None)
    countdown = Region("countdown", "room/bar.html", "countdown", (deadline and deadline[1],))
    return [watching, countdown, _next_step(live, you, players)]


def menu_region(live: LiveRoom, viewer: Member | None) -> Region:
    room, you = live.situation.room, _you(live, viewer)
    players = _people(live, viewer, live.situation.roster.seats.values())
    watching = (each for each in room.members if each.seat is None and not (each.bot or each.removed))
    others = _people(live, viewer, watching)
    finished = tuple((match.number, match.id) for match in room.matches if match.ending)
    may_forfeit = can_be_forfeited(live.situation.game) and you.seat is not None
    props = (you, players, others, room.status, room.listed, may_forfeit, finished, live.settings.root)
    return Region("people", "room/menu.html", "people", props)


def _lobby(live: LiveRoom, you: You, players: tuple[Person, ...], link: Link) -> list[Region]:
    situation, game, options = live.situation, live.situation.game, live.situation.options
    preset, timer = preset_of(game, options), situation.room.move_seconds
    rules = (game, options, preset.id if preset else None, timer, situation.has_set_deal, you.is_host)
    return [
        Region("join", "room/lobby.html", "join", (game, you, players)),
        Region("seats", "room/lobby.html", "seats", (game, you, players)),
        Region("invitation", "room/lobby.html", "invitation", (link, live.id, live.settings.root)),
        Region("house-rules", "room/lobby.html", "house_rules", rules),
    ]


def _next_step(live: LiveRoom, you: You, players: tuple[Person, ...]) -> Region:
    situation, room = live.situation, live.situation.room
    if room.status == "playing":
        props = (you, players, live.standing.holdups, situation.has_set_deal)
        return Region("next-step", "room/next_step.html", "while_playing", props)
    keen, replay = situation.signalled("rematch", room.match), f"{live.settings.root}/m/{room.matches[-1].id}"
    return Region("next-step", "room/next_step.html", "afterwards", (you, players, keen, room.match, replay))


def _you(live: LiveRoom, viewer: Member | None) -> You:
    if viewer is None:
        return You()
    return You(viewer.seat, live.standing.is_host(viewer), viewer.host, viewer.waiting, viewer.stand_in)


def _people(live: LiveRoom, viewer: Member | None, members: Iterable[Member]) -> tuple[Person, ...]:
    standing = live.standing
    winners = [match.members[seat] for match in live.situation.room.matches for seat in match.winners]
    return tuple(
        Person(
            id=member.id,
            name=shown_name(member),
            seat=member.seat,
            is_you=member == viewer,
            is_host=standing.is_host(member),
            bot=member.bot,
            away=member.id in standing.away,
            stand_in=member.stand_in,
            replaceable=member.seat in standing.replaceable,
            waiting=member.waiting,
            muted=member.muted,
            wins=winners.count(member.id),
        )
        for member in members
    )
