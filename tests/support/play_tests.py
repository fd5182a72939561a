"""A play-test driven through its pages."""

from tests.support.players import Browser
from tests.support.tables import Table


class Study:
    def __init__(self, server, game="battle-lines", designer=None, **form):
        self.server, self.designer = server, designer or Browser(server)
        fields = {"game": game, "second.flanking": "true", "question": "Was it fun?", **form}
        self.path = self.designer.goes_to("/lab/tests", **fields)
        self.link = f"/p/{self.path.rpartition('/')[2]}"

    def open_room(self, host=None):
        host = host or Browser(self.server)
        room_id = host.goes_to(self.link).rpartition("/")[2]
        return Table.existing(self.server, room_id, host.token)

    def play_group(self):
        """Returns the table after its match, and its two players."""
        table = self.open_room()
        players = [Browser(self.server, table.sit(name)) for name in ("Ann", "Ben")]
        table.start()
        table.play()
        return table, players
