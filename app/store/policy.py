"""What sets one room apart from another. Actions and templates read this same value."""

from typing import Any, Literal, NamedTuple


class Secret(NamedTuple):
    """Cards that not everyone may see yet. The feature that is its `keeper` says who may."""

    keeper: str
    key: str


class Policy(NamedTuple):
    """Only what differs from these defaults is stored, so they never change."""

    # Where the role `passes_on`, a player acts as host while the host is away.
    host: Literal["passes_on", "stays", "nobody"] = "passes_on"
    admits_people: bool = True  # to a seat, or to the chat
    seats_change: bool = True  # through the queue, a stand-in or a rematch
    rules_change: bool = True
    table_size: int | None = None  # where a known deal needs just so many seats
    may_forfeit: bool = True
    runs_unattended: bool = False  # its timer goes on with nobody there, because others wait for its result
    expects_players: bool = False  # one who never comes earns nothing, and one who stays away forfeits a duel
    counts: bool = True  # as a win, a loss or a best
    starts_midway: bool = False  # from a position of another match
    bots_seed: str | None = None  # with one, the bots answer the same moves in the same way
    secret: Secret | None = None
    aids: bool = True  # the table counts cards for its viewers, in a game that can
    table_talk: bool = True  # a game's own remarks may be made
    script: str | None = None  # its feature's guide makes every move by this, and no history has its matches
    lapses: bool = False  # after its first match the room is an ordinary one, which keeps the secret
    is_banished: bool = False  # from what strangers are shown, by whoever runs the site

    @property
    def may_be_listed(self) -> bool:
        """Strangers are not offered a room that would turn them away."""
        return self.secret is None and not self.is_banished

    def to_json(self) -> dict[str, Any]:
        changed = {
            name: value for name, value in self._asdict().items() if value != self._field_defaults[name]
        }
        return changed | {"secret": self.secret._asdict()} if self.secret else changed


ORDINARY = Policy()
# For a table that the site sets up and starts by itself.
ARRANGED = Policy(host="nobody", seats_change=False, rules_change=False)
