"""The two ways to give the site's passcode."""

import re

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, StrictStr
from typing_extensions import TypedDict

from app.errors import NotAllowed, TooMany
from app.web.api.router import api_router
from app.web.http.bodies import FormFields
from app.web.http.door import acting_caller, acting_token
from app.web.http.limits import address_of
from app.web.http.refusals import refuse
from app.web.rendering.pages import redirect
from app.web.site import site_of

router, api = APIRouter(include_in_schema=False), api_router()

# Browsers take a second slash, or a backslash, for the start of another site's name.
_ON_THIS_SITE = re.compile(r"/(?![/\\])[!-~]{0,8000}")


class Passcode(BaseModel):
    passcode: StrictStr


class LetIn(TypedDict):
    token: str


async def _let_in(request: Request, typed: str, is_a_program: bool) -> None:
    site, address = site_of(request), address_of(request)
    site.limits.passcode_guesses.require_room(address)
    if not site.passes.is_right(typed):
        site.limits.passcode_guesses.count(address)
        raise NotAllowed("wrong_passcode", "That is not the passcode. Capital letters matter.")
    site.limits.passes.count(address)
    await site.passes.grant(await acting_caller(request), is_a_program)


@api.post("/api/passcode")
async def give_passcode(request: Request, body: Passcode) -> LetIn:
    """The caller's own token, or a new one, which is let in from now on."""
    await _let_in(request, body.passcode, is_a_program=True)
    return {"token": acting_token(request)}


@router.post("/passcode")
async def type_passcode(request: Request, form: FormFields) -> Response:
    wanted = form["next"] if _ON_THIS_SITE.fullmatch(form.get("next", "")) else "/"
    try:
        await _let_in(request, form.get("passcode", ""), is_a_program=False)
    except (NotAllowed, TooMany) as refusal:
        return refuse(request, refusal, asks_passcode_for=wanted)
    return redirect(request, wanted)


@router.get("/passcode")
async def after_a_wrong_one(request: Request) -> Response:
    return redirect(request, "/")
