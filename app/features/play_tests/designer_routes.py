"""A play-test as its designer meets it: making one, and the private page of what came back."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from markupsafe import Markup

from app.errors import NotAllowed
from app.features.play_tests.results import FEWEST_TABLES
from app.features.play_tests.service import LONGEST_QUESTION, new_play_test
from app.features.lab.rule_sets import rules_name
from app.rooms.keys import token_hash
from app.store import play_tests
from app.features.play_tests.queries import RATINGS, PlayTest
from app.web.http.bodies import FormFields
from app.web.http.tokens import BrowserToken
from app.web.http.limits import address_of
from app.web.http.links import qr_code, shared_link
from app.web.http.visits import tokens_of, visitor_of
from app.features.play_tests.routes import FoundTest
from app.web.rendering.pages import entry_page, redirect, redirect_with_cookie, unlisted
from app.web.site import site_of
from engine.game import AnyGame
from engine.refusals import Malformed

router = APIRouter(prefix="/lab/tests", include_in_schema=False)

TESTS_LISTED = 100
LINES_SHOWN = 100  # on each side; the download has all


async def _own_test(request: Request, test: FoundTest) -> PlayTest:
    if test.owner not in await tokens_of(request, await visitor_of(request)):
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
    site, tokens = site_of(request), await tokens_of(request, await visitor_of(request))
    return entry_page(
        request,
        "features/play_tests/new.html",
        status=422 if refusal else 200,
        game=game,
        games={each.id: each for each in site.games},
        form=form,
        longest=LONGEST_QUESTION,
        refusal=refusal,
        own=await site.store.read(play_tests.tests_of, tokens, TESTS_LISTED),
    )


@router.post("")
async def make(request: Request, form: FormFields, token: BrowserToken) -> Response:
    site = site_of(request)
    game = site.game_at(form.get("game", ""))
    try:
        test = new_play_test(game, form, token_hash(token))
    except Malformed as refusal:
        return await _form_page(request, game, form, refusal)
    site.limits.rooms.count(address_of(request))
    return redirect_with_cookie(request, f"/lab/tests/{await site.store.write(play_tests.add, test)}", token)


@router.get("/{test_id}")
async def show(request: Request, test: OwnTest) -> Response:
    site = site_of(request)
    game, link = site.game_at(test.game), shared_link(request, site.settings, f"/p/{test.id}")
    groups = await site.play_tests.groups(test, address_of(request))
    results = await site.play_tests.results(test, groups, address_of(request))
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
        most_rooms=site.settings.max_test_rooms,
        lines_shown=LINES_SHOWN,
    )
    return unlisted(shown)


@router.post("/{test_id}/closed")
async def set_closed(request: Request, test: OwnTest, form: FormFields) -> Response:
    await site_of(request).store.write(play_tests.set_closed, test.id, form.get("closed") == "true")
    return redirect(request, f"/lab/tests/{test.id}")


@router.post("/{test_id}/delete")
async def delete(request: Request, test: OwnTest) -> Response:
    await site_of(request).store.write(play_tests.remove, test.id)
    return redirect(request, f"/lab/tests?game={test.game}")
