"""Starting today's deal, for a page or for the API."""

from functools import partial

from starlette.requests import HTTPConnection

from app.errors import NotFound
from app.rooms.daily import DailyRules
from app.rooms.live import LiveRoom
from app.web.http.limits import address_of
from app.web.http.visits import take_own_place
from app.web.site import site_of


def daily_rules(connection: HTTPConnection, game_id: str) -> DailyRules:
    site = site_of(connection)
    if (rules := site.kits[site.game_at(game_id).id].daily) is None:
        raise NotFound("not_found", "There is nothing at this address.")
    return rules


async def start_daily(connection: HTTPConnection, game_id: str, caller: str, name: object) -> LiveRoom:
    site, rules = site_of(connection), daily_rules(connection, game_id)
    admit = partial(site.limits.rooms.count, address_of(connection))
    live = await site.daily.room_for(caller, name, site.game_at(game_id), rules, admit)
    await take_own_place(connection, live, caller)
    return live
