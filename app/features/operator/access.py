"""Who is an operator, and the link by which a browser becomes one."""

from typing import Annotated

from fastapi import Depends, Request, Response
from markupsafe import Markup
from starlette.requests import HTTPConnection

from app.errors import NotAllowed, Unidentified, no_token
from app.features.operator.queries import access, reports
from app.features.operator.queries.access import ENTRANCE
from app.features.operator.values import OPERATOR
from app.players.callers import Caller
from app.web.http.bodies import FormFields
from app.web.http.door import ActingCaller, caller_of, page_router
from app.web.http.guard import WAS_HEAD
from app.web.http.limits import address_of
from app.web.http.tokens import cookie_token
from app.web.me.inviting import agent_of
from app.web.rendering.pages import redirect, render
from app.web.site import site_of
from engine.refusals import Phrase

router = page_router()

_NOT_FOR_YOU = Phrase("That is only for whoever runs this site.")


async def _operator(request: Request) -> Caller:
    if (caller := await caller_of(request)) is None:
        raise Unidentified("no_token", _NOT_FOR_YOU)
    if OPERATOR not in caller.lent:
        raise NotAllowed("not_operator", _NOT_FOR_YOU)
    return caller


Operator = Annotated[Caller, Depends(_operator)]


async def way_to_the_page(request: Request, caller: Caller | None) -> Markup:
    if caller is None or OPERATOR not in caller.lent:
        return Markup()
    return render(
        request, "features/operator/way_in.html", waiting=await site_of(request).store.read(reports.count)
    )


async def needs_no_pass(connection: HTTPConnection, path: str) -> bool:
    if not path.startswith(("/operator", "/api/operator/")):
        return False
    return path == ENTRANCE or bool((caller := await caller_of(connection)) and OPERATOR in caller.lent)


@router.get(ENTRANCE)
async def enter(request: Request, caller: ActingCaller, code: str = "", again: str | None = None) -> Response:
    """Only a client that keeps its cookie uses the link up, which a chat app's preview does not."""
    site = site_of(request)
    if cookie_token(request) is None or WAS_HEAD in request.scope:
        if again is None and code.isalnum():
            return redirect(request, f"{ENTRANCE}?code={code}&again")
        raise no_token()
    site.limits.misses.count(address_of(request))
    try:
        await site.players.change(access.let_in, caller.device, agent_of(request), code)
    except NotAllowed:
        if OPERATOR not in caller.lent:
            raise NotAllowed(
                "bad_code", "That link has been used, or has expired. Run “cardtable operator” for a new one."
            ) from None
    return redirect(request, OPERATOR)


@router.post("/operator/sign-out")
async def sign_out(request: Request, operator: Operator, form: FormFields) -> Response:
    players = site_of(request).players
    await players.change(access.sign_out, operator.device, form.get("device", ""))
    is_still_one = OPERATOR in (await players.identify(operator.device)).lent
    return redirect(request, "/operator#operators" if is_still_one else "/")
