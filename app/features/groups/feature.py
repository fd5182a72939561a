"""Groups, as the core is told of them."""

from app.features.groups import api, claim_routes, owner_routes, reporting, routes, service, table_routes
from app.features.groups.queries import members, rooms, seasons
from app.features.groups.settings import GroupSettings
from app.features.groups.values import GROUP
from app.rooms.housekeeping import Expiry
from app.web.feature import Feature
from app.web.site import Site


async def sweep(site: Site, expiry: Expiry) -> None:
    if expiry.anything:
        await site.store.write(members.delete_idle, expiry.anything)


FEATURE = Feature(
    name="groups",
    settings=GroupSettings,
    routers=[part.router for part in (api, routes, table_routes, owner_routes, claim_routes)],
    services=[service.Groups],
    panels={
        "home_own": routes.own_groups,
        "me_current": routes.own_groups,
        "forgetting": routes.before_forgetting,
    },
    reportables={"g": reporting.GROUPS},
    room_kinds=[GROUP],
    sweep=sweep,
    room_changed=rooms.room_changed,
    players_joined=seasons.players_joined,
    player_forgotten=members.player_forgotten,
)
