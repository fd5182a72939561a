"""The parts of a room's page that are about people and not about cards."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from app.rooms.live import LiveRoom
from app.rooms.roster import called
from app.rooms.wins import wins_by_member
from app.store.policy import ORDINARY, Policy
from app.store.values import Member, MemberId
from app.web.http.links import Link
from app.web.language.terms import name_of
from app.web.rendering.regions import ReadyRegion, Region, fragment, shared_region
from app.web.rendering.slots import NO_SLOTS, Slots
from app.web.room.kinds import NO_KIND, RoomKind, kind_of
from app.web.room.option_forms import preset_of
from engine.entries import Seat

# Each of a room's people is sent these, so whole lists would cost the square of their number.
NAMES_LISTED = 20
# Most matches end alike but for their id, and so share a render. No name holds a control character.
_MATCH_ID = "\0"


class Person(NamedTuple):
    id: int
    name: str
    seat: Seat | None
    is_named: bool
    is_you: bool
    is_host: bool
    bot: str | None
    away: bool
    is_connected: bool  # over days nobody is said to be
    stand_in: bool
    replaceable: bool
    waiting: bool
    muted: bool
    has_gone: bool  # for good
    wins: int


class You(NamedTuple):
    seat: Seat | None = None
    is_host: bool = False
    made_room: bool = False
    waiting: bool = False
    stand_in: bool = False
    muted: bool = False
    unseated_by: str = ""
    policy: Policy = ORDINARY
    kind: RoomKind = NO_KIND
    slot: Slots = NO_SLOTS


def people_regions(
    live: LiveRoom, viewer: Member | None, link: Link, is_big: bool, slots: Slots, has_aids: bool
) -> list[Region]:
    state, room, waiting = live.state, live.state.room, live.state.roster.waiting
    you, players = you_of(live, viewer, slots), persons(live, viewer, state.roster.seats.values())
    names = live.cached("names", _names_in_sentences, live)
    rules = (tuple(room.options.items()), room.move_seconds, room.take_backs)
    moved_at = viewer.moved_at if viewer and you.seat is not None and room.move_days else None
    is_aside = you.seat is None and room.status == "playing"
    regions = [
        shared_region("watching", "room/bar.html", "watching", live.presence.watchers),
        shared_region("requests", "room/bar.html", "requests", len(waiting) if you.is_host else 0),
        shared_region(
            "chat-rule",
            "room/talk.html",
            "chat_rule",
            room.chat_off,
            you.muted,
            is_aside,
            not room.policy.admits_people,
        ),
        shared_region(
            "facts", "room/screen.html", "facts", names, rules, you.seat is not None, room.status, moved_at
        ),
    ]
    if room.status == "lobby":
        return [*regions, *_lobby(live, you, players, link, has_aids)]
    if is_big:
        regions.append(
            shared_region("cheers", "room/gallery.html", "cheer_counts", tuple(room.cheers.items()))
        )
    return [
        *regions,
        *(_deadline if room.move_days else _timers)(live, you, players),
        shared_region("set-deal", "room/bar.html", "set_deal", state.has_set_deal, you.kind),
        _next_step(live, you, players),
    ]


def _timers(live: LiveRoom, you: You, players: tuple[Person, ...]) -> tuple[Region, Region]:
    # Your own deadline, or else the next one.
    deadline = min(live.presence.deadlines, key=lambda each: (each[0] != you.seat, each[1]), default=None)
    until = deadline[1] if deadline else live.presence.answers_until
    is_held_up = live.state.room.status == "playing" and bool(live.presence.holdups or you.stand_in)
    holdups = (you, players, live.presence.holdups) if is_held_up else (You(), (), ())
    return (
        shared_region("countdown", "room/bar.html", "countdown", until),
        shared_region("holdups", "room/next_step.html", "holdups", *holdups),
    )


def _deadline(live: LiveRoom, you: You, players: tuple[Person, ...]) -> tuple[Region, Region]:
    room, holdups = live.state.room, _timers(live, you, players)[1]
    awaited = tuple(person for person in players if person.id in room.waits_for)
    if awaited and you.seat is not None and not (you.stand_in or any(person.is_you for person in awaited)):
        holdups = shared_region(
            "holdups", "room/over_days.html", "meanwhile", you, awaited[0], live.id, live.settings.root
        )
    return shared_region("countdown", "room/over_days.html", "deadline", room.deadline), holdups


def _names_in_sentences(live: LiveRoom) -> tuple[str, ...]:
    room, roster = live.state.room, live.state.roster
    former = [handover.name for heading in room.matches[-1:] for handover in heading.handovers]
    present = [*roster.seats.values(), *room.members[-NAMES_LISTED:]]
    return tuple(
        dict.fromkeys([*(member.name for member in present if member.name), *former[-NAMES_LISTED:]])
    )


def _wins(live: LiveRoom) -> Counter[MemberId]:
    return live.cached("wins", wins_by_member, live.state)


def _lobby(live: LiveRoom, you: You, players: tuple[Person, ...], link: Link, has_aids: bool) -> list[Region]:
    state, room, game, options = live.state, live.state.room, live.state.game, live.state.options
    waiting = tuple(member.name for member in state.roster.waiting[:NAMES_LISTED])
    more_wait = len(state.roster.waiting) > NAMES_LISTED
    preset, may_list = preset_of(game, options), you.is_host and room.policy.may_be_listed
    listings = you.slot("listing_switches", room.wants_players, room.listed) if may_list else ""
    caveat = you.slot("secret_notice", room.policy.secret) if room.policy.secret else ""
    rules = (game, options, preset and preset.id, room.move_seconds, room.take_backs, state.has_set_deal, you)
    is_seeking = may_list and room.wants_players and len(players) < state.sizes[-1]
    seeking = you.slot("while_on_offer", game, room.move_days) if is_seeking else ""
    pace = (game, room.move_days, room.starts_with)
    return [
        shared_region("join", "room/lobby.html", "join", state.sizes, you, players, *pace, seeking),
        shared_region("pace", "room/over_days.html", "pace", state.sizes, you, *pace),
        shared_region("seats", "room/lobby.html", "seats", state.sizes, you, players, waiting, more_wait),
        shared_region(
            "invitation", "room/lobby.html", "invitation", link, live.id, live.settings.root, listings, caveat
        ),
        shared_region(
            "house-rules", "room/lobby.html", "house_rules", *rules, live.id, has_aids, bool(room.move_days)
        ),
    ]


def _next_step(live: LiveRoom, you: You, players: tuple[Person, ...]) -> Region:
    state, room = live.state, live.state.room
    if room.status == "playing" or room.policy.script:
        return shared_region("next-step", "room/next_step.html", "while_playing", you)
    score = live.cached("score", _running_score, live) if room.match > 1 else ()
    keen = state.signalled("rematch", room.match)
    first_keen = players[keen[0]].name if keen else ""
    html = fragment("room/next_step.html", "afterwards", you, keen, first_keen, score, state.game, _MATCH_ID)
    return ReadyRegion("next-step", html.replace(_MATCH_ID, room.matches[-1].id))


def _running_score(live: LiveRoom) -> tuple[tuple[str, int], ...]:
    wins = _wins(live)
    counted = (member for member in live.state.room.members if member.seat is not None or wins[member.id])
    return tuple((member.name, wins[member.id]) for member in counted)


def you_of(live: LiveRoom, viewer: Member | None, slots: Slots) -> You:
    room = live.state.room
    anyone = You(policy=room.policy, kind=kind_of(room, slots), slot=slots)
    if viewer is None:
        return anyone
    return anyone._replace(
        seat=viewer.seat,
        is_host=live.presence.is_host(viewer),
        made_room=viewer.host,
        waiting=viewer.waiting,
        stand_in=viewer.stand_in or viewer.seat in live.state.out_of_time,
        muted=viewer.muted,
        unseated_by=_name_by_id(live, viewer.unseated_by) if viewer.unseated_by else "",
    )


def _name_by_id(live: LiveRoom, member_id: MemberId) -> str:
    return name_of(called(live.state.roster.by_id.get(member_id, Member(member_id))))


def persons(live: LiveRoom, viewer: Member | None, members: Iterable[Member]) -> tuple[Person, ...]:
    presence, wins = live.presence, _wins(live)
    return tuple(
        Person(
            id=member.id,
            name=name_of(called(member)),
            is_named=bool(member.name),
            seat=member.seat,
            is_you=member == viewer,
            is_host=presence.is_host(member),
            bot=member.bot,
            away=member.id in presence.away,
            is_connected=not (live.state.room.move_days or member.id in presence.away),
            stand_in=member.stand_in or member.seat in live.state.out_of_time,
            replaceable=member.seat in presence.replaceable,
            waiting=member.waiting,
            muted=member.muted,
            has_gone=member.player is None and member.bot is None,
            wins=wins[member.id],
        )
        for member in members
    )
