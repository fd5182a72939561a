from typing import Annotated

from app.site_settings import SiteSettings
from app.web.feature import Feature, provided
from app.web.http.door import AnyCaller, page_router

router = page_router()
players_of_matches = []


class GuestBookSettings(SiteSettings):
    """The guest book"""

    greeting: str = "Hello"


class Greeter:
    def __init__(self, site):
        self.greeting = site.settings.of(GuestBookSettings).greeting


@router.get("/guest-book")
async def show(caller: AnyCaller, greeter: Annotated[Greeter, provided(Greeter)]) -> str:
    return f"{greeter.greeting}, {sum(each in caller.ids for each in players_of_matches) if caller else 0}"


FEATURE = Feature(
    name="guest_book",
    settings=GuestBookSettings,
    routers=[router],
    services=[Greeter],
    match_ended=lambda connection, room: players_of_matches.extend(each.player for each in room.members),
)
