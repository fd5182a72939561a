"""A play-test as its players meet it: the invitation, and the question after a match."""

import re
from typing import Annotated

from fastapi import Depends, Request, Response
from starlette.requests import HTTPConnection

from app.errors import NotAllowed
from app.features.play_tests import queries
from app.features.play_tests.queries import RATINGS, Answer, PlayTest, no_such_test
from app.features.play_tests.service import PlayTests
from app.rooms.names import read_message
from app.store.values import Member
from app.web.feature import provided
from app.web.http.bodies import FormFields
from app.web.http.door import ActingCaller, page_router
from app.web.http.limits import address_of
from app.web.http.visits import RoomVisit, Visit
from app.web.rendering.pages import entry_page, redirect, unlisted
from app.web.site import site_of
from engine.refusals import Malformed, Refusal

router = page_router()


async def find_test(request: HTTPConnection, test_id: str) -> PlayTest:
    if not re.fullmatch("[0-9a-f]{12}", test_id):
        raise no_such_test()
    return await site_of(request).store.read(queries.find, test_id)


Service = Annotated[PlayTests, provided(PlayTests)]
FoundTest = Annotated[PlayTest, Depends(find_test)]


@router.get("/p/{test_id}")
async def invitation(request: Request, test: FoundTest) -> Response:
    """The room is made by a button, since chat apps fetch every link."""
    game = site_of(request).game_at(test.game)
    return unlisted(entry_page(request, "features/play_tests/invitation.html", test=test, game=game))


@router.post("/p/{test_id}")
async def take_part(request: Request, test: FoundTest, caller: ActingCaller, service: Service) -> Response:
    site = site_of(request)
    site.limits.rooms.count(address_of(request))
    room_id = await service.room_for(test, caller)
    return redirect(request, f"/r/{room_id}")


async def _asked(request: Request, here: Visit) -> tuple[PlayTest, Member]:
    """The room's test, and who answers it."""
    room, member = here.live.state.room, here.live.state.roster.by_player.get(here.visitor)
    test = await find_test(request, (room.part_of or "").removeprefix(queries.path_of("")))
    if member is None or not any(match.ending and member.id in match.members for match in room.matches):
        raise NotAllowed("not_played", "The question is for this room’s players, after their first match.")
    return test, member


def _question_page(
    request: Request, here: Visit, test: PlayTest, answer: Answer | None, refusal: Refusal | None = None
) -> Response:
    shown = entry_page(
        request,
        "features/play_tests/question.html",
        status=422 if refusal else 200,
        test=test,
        room_id=here.live.id,
        ratings=RATINGS,
        answer=answer,
        is_saved=answer is not None and refusal is None,
        longest=here.live.settings.max_chat_length,
        refusal=refusal,
    )
    return unlisted(shown)


@router.get("/r/{room_id}/answer")
async def question(request: Request, here: RoomVisit) -> Response:
    test, member = await _asked(request, here)
    answer = await site_of(request).store.read(queries.answer_of, here.live.id, member.id)
    return _question_page(request, here, test, answer)


@router.post("/r/{room_id}/answer")
async def answer(request: Request, here: RoomVisit, form: FormFields) -> Response:
    site, (test, member) = site_of(request), await _asked(request, here)
    rating, line = (
        next((each for each in RATINGS if str(each) == form.get("rating")), 0),
        form.get("line", ""),
    )
    site.limits.chats.count(here.visitor)
    try:
        if not rating:
            raise Malformed("bad_rating", "Pick a number from 1 to 5.")
        given = Answer(rating, read_message(line, site.settings.max_chat_length) if line.strip() else "")
    except Malformed as refusal:
        return _question_page(request, here, test, Answer(rating, line), refusal)
    await site.store.write(queries.save_answer, here.live.id, member, given)
    return redirect(request, f"/r/{here.live.id}/answer")
