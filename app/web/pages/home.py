"""The pages on the way to a room: home, a new room, joining and the rules."""

from fastapi import Request, Response

from app.errors import NotFound
from app.rooms.actions import lifecycle, over_days, seating
from app.rooms.actions.draft import Draft
from app.store.results import has_played
from app.web.http.bodies import FormFields
from app.web.http.door import ActingCaller, AnyCaller, page_router
from app.web.http.limits import address_of
from app.web.http.visits import open_room
from app.web.me.rooms import own_rooms, waiting_for
from app.web.pages.names import remembered_name
from app.web.rendering.pages import entry_page, panels, redirect
from app.web.room.option_forms import optional_number, read_options, read_take_backs, read_timer
from app.web.site import site_of
from engine.catalog import find_game
from engine.game import AnyGame
from engine.refusals import Malformed, Refusal

router = page_router()

ROOMS_SHOWN = 4


@router.get("/")
async def home(request: Request, caller: AnyCaller) -> Response:
    site = site_of(request)
    return entry_page(
        request,
        "pages/home.html",
        games=site.games,
        room_deleted="deleted" in request.query_params,
        has_played=bool(caller and await site.store.read(has_played, caller.ids)),
        own=await own_rooms(site, caller, 0, ROOMS_SHOWN),
        waiting=len(await waiting_for(site, caller)),
        strangers=await panels(request, "home_strangers", caller),
        own_panels=await panels(request, "home_own", caller),
    )


@router.get("/new/{game_id}")
async def choose_rules(request: Request, game_id: str) -> Response:
    return _rules_form(request, site_of(request).game_at(game_id))


def _rules_form(
    request: Request, game: AnyGame, typed: dict[str, str] | None = None, refusal: Refusal | None = None
) -> Response:
    status, options = 422 if refusal else 200, game.options.read({})
    return entry_page(
        request,
        "pages/new_room.html",
        status=status,
        game=game,
        options=options,
        typed=typed,
        refusal=refusal,
    )


@router.post("/rooms")
async def make_room(request: Request, form: FormFields, caller: ActingCaller) -> Response:
    """With `bots`, the match starts at once; and with `name` as well, the caller plays in it."""
    site, game = site_of(request), find_game(form.get("game"))
    try:
        options, host = read_options(game, form), caller.player
    except Malformed as refusal:
        if "every_option" not in form:
            raise
        return _rules_form(request, game, form, refusal)

    def set_up(draft: Draft) -> None:
        over_days.set_days(draft, host, optional_number(form, "move_days"))
        lifecycle.set_rules(draft, host, options, read_timer(form))
        lifecycle.set_take_backs(draft, host, read_take_backs(form))
        if "bots" in form:
            if "name" in form:
                seating.sit(draft, host, remembered_name(form, caller))
            for level in form["bots"].split(","):
                seating.add_bot(draft, host, level)
            lifecycle.start(draft, host)
        site.limits.rooms.count(address_of(request))

    live = await site.rooms.create(lifecycle.new_room(game, options, host), set_up)
    return redirect(request, f"/r/{live.id}")


@router.get("/join")
async def join(request: Request, code: str = "") -> Response:
    try:
        return redirect(request, f"/r/{(await open_room(request, code)).id}")
    except NotFound:
        for feature in site_of(request).features.values():
            if feature.find_code and (path := await feature.find_code(request, code)):
                return redirect(request, path)
        raise


@router.get("/rules/{game_id}")
async def rules(request: Request, game_id: str) -> Response:
    """The query may name options, as a link to house rules does."""
    site, query = site_of(request), request.query_params
    game = site.game_at(game_id)
    options = read_options(game, query) if any(option.name in query for option in game.options) else None
    return entry_page(request, "pages/rules.html", game=game, games=site.games, options=options)
