"""The notice that every page of the site shows, if there is one."""

from app.rooms.registry import RoomRegistry


class Notice:
    def __init__(self, rooms: RoomRegistry) -> None:
        self._rooms = rooms
        self.text = ""

    def show(self, text: str) -> None:
        """Open tables are told. An empty text ends it."""
        if text != self.text:
            self.text = text
            for live in self._rooms:
                live.audience.notify_all(live.state.roster.seated_players)
