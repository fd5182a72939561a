"""A match's review: how it went, how much was luck, and each player's costliest choices."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from fastapi import Request, Response

from app.errors import TooMany, nothing_here
from app.features.replays.kit import Drawn, ReviewKit
from app.features.replays.opening import OpenTimeline
from app.features.replays.reviewer import Reviewer
from app.features.replays.timeline import Timeline
from app.web.feature import provided
from app.web.following.messages import Message, Parts, Reload
from app.web.following.stream import Stream
from app.web.http.door import page_router
from app.web.http.limits import address_of
from app.web.rendering.pages import entry_page, render, unlisted
from app.web.site import site_of
from engine.entries import Json
from engine.outlook import is_telling
from engine.review import Mistake, Review

router = page_router()

CHOICES_SHOWN = 3
CARDS_A_ROW = 8
MOST_POINTS = 250
SECONDS_BETWEEN_LOOKS = 0.5


class Choice(NamedTuple):
    mistake: Mistake
    position: int
    played: Json
    view: Any  # its player's
    drawn: Drawn
    reason: str


@router.get("/m/{match_id}/review")
async def review_page(
    request: Request, timeline: OpenTimeline, reviewer: Annotated[Reviewer, provided(Reviewer)]
) -> Response:
    """`as` is the seat that comes first."""
    site, address, game = site_of(request), address_of(request), timeline.game
    if (kit := site.kits[game.id].extra(ReviewKit)) is None:
        raise nothing_here()
    review = await reviewer.review(address, timeline)
    if not isinstance(review, Review):
        return unlisted(
            entry_page(request, "features/replays/reviewing.html", timeline=timeline, share_done=review)
        )
    first = request.query_params.get("as")
    choices = {
        seat: [_choice(timeline, kit, each) for each in review.seats[seat].mistakes[:CHOICES_SHOWN]]
        for seat in sorted(range(len(timeline.names)), key=lambda seat: str(seat) != first)
    }
    end = timeline.position(timeline.last)
    shown = entry_page(
        request,
        "features/replays/review.html",
        timeline=timeline,
        game=game,
        review=review,
        verdict=kit.verdict(review, game.view(end.state, None), timeline.names),
        scores=end.result.scores,
        cost=kit.cost,
        curve=_curve(review.outlook) if is_telling(game.id, timeline.options, len(timeline.names)) else "",
        choices=choices,
        own_seat=next((seat for seat in choices if str(seat) == first), None),
    )
    return unlisted(shown)


@router.get("/m/{match_id}/review/progress")
async def review_progress(
    request: Request, timeline: OpenTimeline, reviewer: Annotated[Reviewer, provided(Reviewer)]
) -> Response:
    if site_of(request).kits[timeline.game.id].extra(ReviewKit) is None:
        raise nothing_here()

    async def look() -> list[Message]:
        try:
            review = await reviewer.review(address_of(request), timeline)
        except TooMany:
            return [Reload()]  # the page itself names the limit
        if isinstance(review, Review):
            return [Reload()]
        return [Parts({"progress": render(request, "features/replays/progress.html", share_done=review)})]

    return Stream(request, look, every=SECONDS_BETWEEN_LOOKS)


def _choice(timeline: Timeline, kit: ReviewKit, mistake: Mistake) -> Choice:
    position = timeline.position_before(mistake.at)
    assert position.next_move is not None
    view = timeline.game.view(position.state, position.next_move.seat)
    drawn = _narrowed(kit.draw(mistake.better, view))
    played = position.next_move.to_json()
    return Choice(mistake, position.at, played, view, drawn, kit.reason(played, mistake.better, view))


def _narrowed(drawn: Drawn) -> Drawn:
    """A row that is too long for a phone keeps the move's cards, and those nearest to them."""
    far = _nearest(len(drawn.far), [] if drawn.target is None else [drawn.target])
    near = _nearest(len(drawn.near), drawn.picks)
    return Drawn(
        far=[drawn.far[index] for index in far],
        near=[drawn.near[index] for index in near],
        picks=[near.index(pick) for pick in drawn.picks],
        target=None if drawn.target is None else far.index(drawn.target),
    )


def _nearest(cards: int, marked: Sequence[int]) -> list[int]:
    by_distance = sorted(
        range(cards), key=lambda index: min((abs(index - each) for each in marked), default=0)
    )
    return sorted(by_distance[:CARDS_A_ROW])


def _curve(outlook: Sequence[float]) -> str:
    """As the points of an SVG line: the index in the log, and the outlook."""
    sampled = sorted({(len(outlook) - 1) * step // MOST_POINTS for step in range(MOST_POINTS + 1)})
    return " ".join(f"{index},{outlook[index]:g}" for index in sampled)
