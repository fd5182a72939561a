"""A tournament's page, in parts. Those that many viewers have in common are rendered once."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from time import monotonic
from typing import Literal, NamedTuple

from markupsafe import Markup

from app.features.tournaments import people
from app.features.tournaments.kit import presets_of
from app.features.tournaments.queries import stamp_of
from app.features.tournaments.service import Briefing
from app.features.tournaments.settings import TournamentSettings
from app.features.tournaments.state import TournamentState
from app.features.tournaments.values import Table
from app.features.tournaments.visits import Visit
from app.players.callers import Caller
from app.rooms.live import LiveRoom
from app.web.language.words import LANGUAGE
from app.web.rendering.templates import macro
from app.web.site import Site

# A phone is sent this much, and a link to the rest.
STANDINGS_IN_BRIEF = 24
TABLES_IN_BRIEF = 12
# Live scores are gathered once in this many looks at the tournament.
LOOKS_A_SCORE = 4


class Viewing(NamedTuple):
    caller: Caller | None
    extent: Literal["brief", "all", "big"]


def viewing_of(here: Visit) -> Viewing:
    query = here.request.query_params
    return Viewing(here.act.caller, "big" if "big" in query else "all" if "all" in query else "brief")


class TableRow(NamedTuple):
    table: Table
    names: Sequence[str | None]  # None is a bot
    scores: Sequence[int]
    progress: str = ""
    is_idle: bool = False  # a bot made the latest move of each of its people


class Scores(NamedTuple):
    """The tables in play, as they stood at one moment."""

    gathered_at: float
    moves: int
    rooms: dict[str, LiveRoom]


async def live_scores(site: Site, state: TournamentState) -> Scores:
    async with state.cache.setdefault("gathering", asyncio.Lock()):
        kept: Scores | None = state.cache.get("scores")
        if (
            kept is None
            or monotonic()
            > kept.gathered_at + LOOKS_A_SCORE * site.settings.of(TournamentSettings).tournament_refresh
        ):
            rooms = await asyncio.gather(
                *(site.rooms.open(each.room_id) for each in state.playing if each.has_room)
            )
            moves = sum(live.state.match.seq for live in rooms if live.state.match)
            kept = state.cache["scores"] = Scores(monotonic(), moves, {live.id: live for live in rooms})
        return kept


def edition(state: TournamentState, scores: Scores) -> str:
    """It changes whenever the page would."""
    return "-".join(map(str, (*stamp_of(state.tournament), scores.moves)))


def board(
    site: Site, state: TournamentState, scores: Scores, viewing: Viewing, briefing: Briefing
) -> dict[str, Markup]:
    """By their ids, in the page's order."""
    role, here = state.role_of(viewing.caller), f"{site.settings.root}/t/{state.tournament.id}"
    extent = "all" if role.is_organiser and viewing.extent == "brief" else viewing.extent
    manages = role.is_organiser and extent != "big"

    def shared(name: str, changes_with: Hashable, make: Callable[[], tuple[object, ...]]) -> Markup:
        key = (name, LANGUAGE.get(), extent, manages)
        if key not in state.cache or state.cache[key][0] != changes_with:
            html = macro("features/tournaments/board.html", name)(state, here, extent, manages, *make())
            state.cache[key] = (changes_with, Markup(html))
        kept: Markup = state.cache[key][1]
        return kept

    def preset() -> tuple[object, ...]:
        presets, options = presets_of(site.kits[state.game.id]), state.tournament.options
        return (next((each for each in presets if each.options == options), None),)

    def standings() -> tuple[object, ...]:
        rows = [each for each in state.standings if each.played or not each.has_gone or manages]
        return rows[: STANDINGS_IN_BRIEF if extent == "brief" else None], len(rows)

    def tables() -> tuple[object, ...]:
        in_order = sorted(state.tables, key=lambda table: table.ending is not None)
        shown = in_order[: TABLES_IN_BRIEF if extent == "brief" else None]
        return site.settings.root, [table_row(site, state, table, scores) for table in shown]

    claim = people.claim_of(state.tournament, viewing.caller)
    own = macro("features/tournaments/own.html", "own")(state, here, site.settings.root, role, claim)
    controls = macro("features/tournaments/controls.html", "controls")
    return {
        "heading": shared("heading", None, preset),
        **({} if extent == "big" else {"own": Markup(own)}),
        "controls": Markup(
            controls(state, here, site.settings.root, role.is_organiser, extent == "big", briefing)
        ),
        "standings": shared("standings", None, standings),
        "tables": shared("tables", scores.moves, tables),
    }


def table_row(site: Site, state: TournamentState, table: Table, scores: Scores) -> TableRow:
    entrants, live = state.tournament.entrants, scores.rooms.get(table.room_id)
    names = [None if each is None else entrants[each].name for each in table.entrants]
    if table.ending or live is None or live.state.match is None:
        return TableRow(table, names, table.scores)
    match = live.state.match
    summary = site.kits[state.game.id].summary(match, live.state.roster.names)
    is_idle = all(
        member.stand_in or live.state.was_timed_out(match.last_moved_at[seat])
        for seat, member in live.state.roster.seats.items()
        if not member.bot
    )
    return TableRow(table, names, summary.scores, summary.progress, is_idle)
