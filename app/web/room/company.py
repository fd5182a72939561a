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
    situation, standing, root = live.situation, live.standing, live.settings.root
    room, game, roster = situation.room, situation.game, situation.roster
    you = You()
    if viewer:
        you = You(viewer.seat, standing.is_host(viewer), viewer.host, viewer.waiting, viewer.stand_in)
    players = _people(live, viewer, roster.seats.values())
    others = _people(
        live, viewer, (each for each in room.members if each.seat is None and not (each.bot or each.removed))
    )
    finished = tuple((match.number, match.id) for match in room.matches if match.ending)
    may_forfeit = can_be_forfeited(game) and you.seat is not None
    menu = (you, players, others, room.status, room.listed, may_forfeit, finished, root)
    regions = [
        Region("watching", "room/bar.html", "watching", (standing.watchers,)),
        Region("people", "room/menu.html", "people", menu),
    ]
    if room.status == "lobby":
        options = situation.options
        preset = preset_of(game, options)
        rules = (
            game,
            options,
            preset.id if preset else None,
            room.move_seconds,
            situation.has_set_deal,
            you.is_host,
        )
        return [
            *regions,
            Region("join", "room/lobby.html", "join", (game, you, players)),
            Region("seats", "room/lobby.html", "seats", (game, you, players)),
            Region("invitation", "room/lobby.html", "invitation", (link, live.id, root)),
            Region("house-rules", "room/lobby.html", "house_rules", rules),
        ]
    deadline = min(standing.deadlines, key=lambda each: (each[0] != you.seat, each[1]), default=None)
    if room.status == "playing":
        props = (you, players, standing.holdups, situation.has_set_deal)
        next_step = Region("next-step", "room/next_step.html", "while_playing", props)
    else:
        keen = situation.signalled("rematch", room.match)
        replay = f"{root}/m/{room.matches[-1].id}"
        next_step = Region(
            "next-step", "room/next_step.html", "afterwards", (you, players, keen, len(finished), replay)
        )
    return [
        *regions,
        Region("countdown", "room/bar.html", "countdown", (deadline and deadline[1],)),
        next_step,
    ]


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
