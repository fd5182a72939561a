"""Lessons, as the core is told of them."""

from app.features.lessons import queries, routes
from app.features.lessons.actions import LESSON
from app.features.lessons.guide import LessonGuide
from app.features.lessons.kit import Courses
from app.features.lessons.progress import Script
from app.rooms.housekeeping import Expiry
from app.store import maintenance
from app.web.feature import Feature
from app.web.site import Site


async def sweep(site: Site, expiry: Expiry) -> None:
    """A lesson's room lasts as long as a lobby that never started."""
    while left := await site.store.read(queries.left_before, expiry.unstarted):
        await site.store.write(maintenance.delete_rooms, left)
        await site.rooms.catch_up(left)


FEATURE = Feature(
    name="lessons",
    routers=[routes.router],
    slot_values=lambda site: {
        "courses": site.extras(Courses),
        "game_at": site.game_at,
        "read_script": Script.read,
    },
    room_kinds=[LESSON],
    guide=LessonGuide,
    sweep=sweep,
)
