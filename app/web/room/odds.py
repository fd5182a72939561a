"""The outlook on a spectator's page."""

from app.rooms.live import LiveRoom
from app.rooms.outlook.course import Course
from app.web.rendering.regions import Region, cached_region, shared_region
from app.web.rendering.templates import game_folder
from app.web.room.past import moved_at


def odds_region(live: LiveRoom, course: Course | None, past: int | None) -> Region:
    if course is None:
        return cached_region("odds", "room/gallery.html", "no_odds")
    reading = course.reading_at(past, moved_at(course.match, past)) if past else course.latest
    template = f"{game_folder(live.state.game)}/outlook.html"
    return shared_region("odds", template, "odds", reading, live.state.roster.names)
