"""A play-test as its designer meets it: making one, and the private page of what came back."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import Depends, Request, Response
from markupsafe import Markup

from app.errors import NotAllowed
from app.features.lab.rule_sets import rules_name
from app.features.play_tests import queries
from app.features.play_tests.queries import RATINGS, PlayTest
from app.features.play_tests.results import FEWEST_TABLES
from app.features.play_tests.routes import FoundTest, Service
from app.features.play_tests.service import LONGEST_QUESTION, free_rooms, new_play_test
from app.web.http.bodies import FormFields
from app.web.http.door import ActingCaller, AnyCaller, caller_of, page_router
from app.web.http.limits import address_of
from app.web.http.links import qr_code, shared_link
from app.web.moderation import MAKER
from app.web.rendering.pages import entry_page, redirect, unlisted
from app.web.site import site_of
from engine.game import AnyGame
from engine.refusals import Malformed

router = page_router("/lab/tests")

TESTS_LISTED = 100
LINES_SHOWN = 100  # on each side; the download has all


async def _own_test(test: FoundTest, caller: AnyCaller) -> PlayTest:
    if caller is None or test.owner not in caller.ids:
        raise NotAllowed(
            "not_your_test", "This page is the designer’s own. Ask them for the link that is for players."
        )
    return test


OwnTest = Annotated[PlayTest, Depends(_own_test)]


@router.get("")
async def choose(request: Request, game: str | None = None) -> Response:
    site = site_of(request)
    chosen = site.game_at(game) if game else site.games[0]
    suggested = {"second.preset": chosen.presets[-1].id} if chosen.presets else {}
    return await _form_page(request, chosen, {**suggested, "question": "How much fun was that?"})


async def _form_page(
    request: Request, game: AnyGame, form: Mapping[str, str], refusal: Malformed | None = None
) -> Response:
    site, caller = site_of(request), await caller_of(request)
    return entry_page(
        request,
        "features/play_tests/new.html",
        status=422 if refusal else 200,
        game=game,
        games={each.id: each for each in site.games},
        form=form,
        longest=LONGEST_QUESTION,
        refusal=refusal,
        own=await site.store.read(queries.tests_of, caller.ids if caller else (), TESTS_LISTED),
    )


@router.post("")
async def make(request: Request, form: FormFields, caller: ActingCaller) -> Response:
    site = site_of(request)
    game = site.game_at(form.get("game", ""))
    try:
        test = new_play_test(game, form, caller.player)
    except Malformed as refusal:
        return await _form_page(request, game, form, refusal)
    site.warden.require_allowed(address := address_of(request))
    site.limits.rooms.count(address)
    test_id = await site.store.write(queries.add, test)
    await site.warden.note(queries.path_of(test_id), {MAKER: address})
    return redirect(request, f"/lab/tests/{test_id}")


@router.get("/{test_id}")
async def show(request: Request, test: OwnTest, service: Service) -> Response:
    site = site_of(request)
    game, link = site.game_at(test.game), shared_link(request, site.settings, f"/p/{test.id}")
    groups = await service.groups(test, address_of(request))
    results = await service.results(test, groups, address_of(request))
    shown = entry_page(
        request,
        "features/play_tests/results.html",
        test=test,
        game=game,
        names=[rules_name(game, game.options.read(options)) for options in test.rule_sets],
        link=link,
        qr=Markup(qr_code(link.url)),
        groups=groups,
        results=results,
        ratings=RATINGS,
        fewest=FEWEST_TABLES,
        most_rooms=service.settings.max_test_rooms,
        lines_shown=LINES_SHOWN,
    )
    return unlisted(shown)


@router.post("/{test_id}/closed")
async def set_closed(request: Request, test: OwnTest, form: FormFields) -> Response:
    await site_of(request).store.write(queries.set_closed, test.id, form.get("closed") == "true")
    return redirect(request, f"/lab/tests/{test.id}")


@router.post("/{test_id}/delete")
async def delete(request: Request, test: OwnTest) -> Response:
    await site_of(request).store.write(queries.remove, test.id)
    await free_rooms(site_of(request))
    return redirect(request, f"/lab/tests?game={test.game}")
