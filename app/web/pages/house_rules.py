"""House rules with a name. Their link holds all of them, so nothing is stored and it never expires."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import urlencode

from fastapi import Request, Response

from app.rooms.actions.lifecycle import can_have_take_backs, require_known_timer
from app.rooms.names import read_title
from app.web.http.door import page_router
from app.web.http.links import shared_link
from app.web.rendering.pages import entry_page, unlisted
from app.web.room.option_forms import read_options, read_take_backs, read_timer
from app.web.site import site_of
from engine.game import AnyGame
from engine.options import spelled
from engine.refusals import Malformed

router = page_router()


class HouseRules(NamedTuple):
    game: AnyGame
    options: Any
    move_seconds: int | None
    take_backs: bool

    @property
    def fields(self) -> dict[str, str]:
        """The fewest with which `POST /rooms` makes a room that has these rules."""
        values = self.game.options.changed(self.options)
        if can_have_take_backs(self.game) and not self.take_backs:
            # Only a form with every option can turn them off.
            values = {**self.game.options.write(self.options), "every_option": True}
        if self.move_seconds:
            values["move_seconds"] = self.move_seconds
        return {name: spelled(value) for name, value in values.items()}


def _read_rules(game: AnyGame, fields: Mapping[str, str]) -> HouseRules:
    move_seconds = read_timer(fields)
    require_known_timer(move_seconds)
    return HouseRules(game, read_options(game, fields), move_seconds, read_take_backs(fields))


@router.get("/house-rules/{game_id}")
async def house_rules(request: Request, game_id: str, name: str | None = None) -> Response:
    """Without a name, it asks for one. The room is made by a button, since chat apps fetch every link."""
    site, title, link, refusal = site_of(request), None, None, None
    rules = _read_rules(site.game_at(game_id), request.query_params)
    if name is not None:
        try:
            title = read_title(name)
        except Malformed as fault:
            refusal = fault
        else:
            # The name is last, so that a link that was cut short is seen to be.
            query = urlencode(rules.fields | {"name": title})
            link = shared_link(request, site.settings, f"/house-rules/{rules.game.id}?{query}")
    shown = entry_page(
        request,
        "pages/house_rules.html",
        status=422 if refusal else 200,
        rules=rules,
        name=title,
        link=link,
        typed=name or "",
        refusal=refusal,
    )
    return unlisted(shown)
