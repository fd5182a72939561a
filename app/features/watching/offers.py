"""Play a person: taking a stranger's open seat, or offering one while staying on the site."""

import asyncio
from contextlib import suppress
from typing import Annotated

from fastapi import Request, Response
from markupsafe import Markup

from app.errors import NotFound
from app.features.watching.board import Board
from app.features.watching.listings import has_open_seat, listings
from app.players.callers import Caller
from app.rooms.actions import lifecycle, seating
from app.rooms.actions.draft import Draft
from app.rooms.live import LiveRoom
from app.web.feature import provided, service_of
from app.web.following.messages import GoTo, Message, Over
from app.web.following.stream import Stream
from app.web.http.bodies import FormFields
from app.web.http.door import ActingCaller, page_router
from app.web.http.limits import address_of
from app.web.http.visits import as_author, visit_room
from app.web.pages.names import remembered_name
from app.web.rendering.pages import redirect, render
from app.web.room.publishing import Author
from app.web.room.sitting import try_to_sit
from app.web.site import Site, site_of
from engine.game import AnyGame

router = page_router()

SHOWN_AT_HOME = 4
STAYS_IN_AWAY_AFTERS = 4  # longer than a hidden page takes between two looks


class Matchmaker:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._one_at_a_time = asyncio.Lock()  # or two who come together would each make an offer

    async def seat(self, game: AnyGame, caller: Caller, name: str, address: str) -> LiveRoom:
        """In a live match. Someone else's offer comes before the caller's own."""
        async with self._one_at_a_time:
            lobbies = (await listings(self._site.rooms)).lobbies
            offers = [live for live in lobbies if live.state.game is game and not live.state.room.move_days]
            for live in sorted(
                offers, key=lambda each: each.state.roster.has_place(each.state.visitor(caller))
            ):
                if await try_to_sit(
                    live, Author(self._site.warden, address, live.state.visitor(caller)), name
                ):
                    return live
            return await self._offer(game, caller, name, address)

    async def _offer(self, game: AnyGame, caller: Caller, name: str, address: str) -> LiveRoom:
        site, host = self._site, caller.player

        def set_up(draft: Draft) -> None:
            seating.sit(draft, host, name)
            lifecycle.set_take_backs(draft, host, True)
            lifecycle.set_wants_players(draft, host, True)
            lifecycle.set_starts_with(draft, host, game.players[0])
            site.limits.rooms.count(address)

        author = Author(site.warden, address, host)
        live = await site.rooms.create(
            lifecycle.new_room(game, game.options.read({}), host), author.judged(set_up)
        )
        await author.has_written_in(live)
        return live


@router.post("/play/{game_id}")
async def play_a_person(
    request: Request,
    game_id: str,
    form: FormFields,
    caller: ActingCaller,
    matchmaker: Annotated[Matchmaker, provided(Matchmaker)],
) -> Response:
    game, name = site_of(request).game_at(game_id), remembered_name(form, caller)
    return redirect(request, f"/r/{(await matchmaker.seat(game, caller, name, address_of(request))).id}")


@router.post("/r/{room_id}/sit")
async def sit_down(request: Request, form: FormFields, caller: ActingCaller, room_id: str) -> Response:
    live, visitor = await visit_room(request, room_id)
    await try_to_sit(live, as_author(request, visitor), remembered_name(form, caller))
    return redirect(request, f"/r/{live.id}")


@router.get("/r/{room_id}/offer")
async def keep_offer_standing(request: Request, room_id: str) -> Response:
    """Its maker's other pages follow this, which counts as being there, until they are called."""
    settings = site_of(request).settings

    async def look() -> list[Message]:
        with suppress(NotFound):
            live, visitor = await visit_room(request, room_id)
            room, roster = live.state.room, live.state.roster
            if roster.has_place(visitor) and room.status != "finished":
                if any(person.player != visitor for person in roster.people):
                    return [GoTo(f"{settings.root}/r/{live.id}")]
                if has_open_seat(live):
                    live.count_present(visitor, STAYS_IN_AWAY_AFTERS * settings.away_after)
                    return []
        return [Over()]

    return Stream(request, look, every=settings.look_every)


async def at_home(request: Request, caller: Caller | None) -> Markup:
    waiting = await service_of(request, Board).lobbies()
    others = [each for each in waiting if not (caller and each.players.intersection(caller.ids))]
    return render(request, "features/watching/waiting.html", lobbies=others[:SHOWN_AT_HOME])
