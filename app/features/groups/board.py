"""The part of a group's page that keeps itself current."""

import math
import time
from contextlib import suppress

from markupsafe import Markup

from app.errors import NotFound
from app.features.daily.rules import DailyRules, read_day
from app.features.groups.queries import board, members
from app.features.groups.service import Visit
from app.features.groups.values import GroupMember
from app.features.tournaments.service import Tournaments
from app.features.tournaments.state import TournamentState
from app.web.feature import service_of
from app.web.rendering.pages import render

# A member's open page notes that they are there this often, and they count as there for a little longer.
NOTED_EVERY, HERE_FOR = 20, 30


async def read_board(here: Visit) -> board.Board:
    site, member, now = here.site, here.place.require_member(), time.time()
    if member.seen_at < now - NOTED_EVERY:
        await site.store.write(members.amend, member, seen_at=now)
    daily = site.extras(DailyRules) if "daily" in site.features else {}
    day = read_day(here.request.query_params.get("day"))
    return await site.store.read(board.read, here.place, here.ids, site.games, daily, day)


async def board_html(here: Visit, shown: board.Board) -> Markup:
    site, member, now = here.site, here.place.require_member(), time.time()
    at_tables = await _at_tables(here, shown)
    present = [member, *at_tables, *(each for each in shown.lately if each.seen_at > now - HERE_FOR)]
    numbers = {each.number for each in present}
    people = {each.number: each for each in (member, *at_tables, *shown.lately)}.values()
    return render(
        here.request,
        "features/groups/board.html",
        place=here.place,
        ids=here.ids,
        games={game.id: game for game in site.games},
        board=shown,
        people=sorted(people, key=lambda each: (each != member, each.number not in numbers, each.number)),
        present=numbers,
        tournament=await tournament_of(here),
    )


async def _at_tables(here: Visit, shown: board.Board) -> list[GroupMember]:
    rooms = filter(None, (here.site.rooms.in_memory(each.room.id) for each in shown.tables))
    connected = [
        person.player
        for live in rooms
        for person in live.state.roster.people
        if person.player and live.audience.last_present(person.player) == math.inf
    ]
    return list(await here.site.store.read(board.among, here.group.id, connected)) if connected else []


async def tournament_of(here: Visit) -> TournamentState | None:
    if here.group.tournament and "tournaments" in here.site.features:
        with suppress(NotFound):
            return await service_of(here.request, Tournaments).open(
                here.group.tournament, here.settings.group_refresh
            )
    return None
