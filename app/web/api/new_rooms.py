"""A room as the API is asked for one."""

from collections.abc import Callable

from app.rooms.actions import lifecycle, over_days
from app.rooms.actions.draft import Draft
from app.store.policy import Policy
from app.store.values import PlayerId, Room
from app.web.api.schemas import NewRoom
from engine.catalog import find_game


def room_as_asked(body: NewRoom, host: PlayerId) -> tuple[Room, Callable[[Draft], None]]:
    """The room, and what sets it up."""
    game = find_game(body.game)
    options = game.options.read(body.options or {})

    def set_up(draft: Draft) -> None:
        over_days.set_days(draft, host, body.move_days)
        lifecycle.set_rules(draft, host, options, body.move_seconds)
        lifecycle.set_starts_with(draft, host, body.starts_with)
        lifecycle.set_listed(draft, host, body.listed)
        lifecycle.set_wants_players(draft, host, body.wants_players)
        lifecycle.set_take_backs(draft, host, body.take_backs)

    policy = Policy(host="stays", table_talk=body.table_talk)
    return lifecycle.new_room(game, options, host, body.deals or (), policy), set_up
