"""The outlook on a spectator's page."""

from app.rooms.live import LiveRoom
from app.rooms.outlook.history import OutlookHistory
from app.web.rendering.regions import Region, cached_region, shared_region
from app.web.rendering.templates import game_folder
from app.web.room.past import moved_at


def outlook_region(live: LiveRoom, history: OutlookHistory | None, past: int | None) -> Region:
    if history is None or not history.is_telling:
        return cached_region("odds", "room/gallery.html", "no_outlook")
    outlook = history.at(past, moved_at(history.match, past)) if past else history.latest
    template = f"{game_folder(live.state.game)}/outlook.html"
    return shared_region("odds", template, "outlook", outlook, live.state.roster.names)
