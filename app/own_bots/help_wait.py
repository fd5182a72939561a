"""How long a bot that has asked for help gives the table to answer."""

from engine.entries import Json, Seat

LONGEST_WAIT = 8.0
SHORTEST_WAIT = 0.5


class HelpWait:
    """Without it a bot would ask, and end its turn before anyone could help.

    The wait for a seat halves each time that it lets a request go unanswered, until it answers one.
    """

    def __init__(self) -> None:
        self._patience: dict[Seat, float] = {}
        self._deadlines: dict[Seat, float] | None = None  # None while no request of the bot's is open

    def seconds_left(self, state: Json, now: float) -> float:
        """It must be shown every state that the bot acts on."""
        if state["seat"] not in state["awaited"] or not state["invited"]:
            self._deadlines = None
            return 0
        # Not every server tells who has declined.
        unanswered = state["unanswered" if "unanswered" in state else "invited"]
        if self._deadlines is None:
            self._deadlines = {seat: now + self._patience.get(seat, LONGEST_WAIT) for seat in unanswered}
            for seat, deadline in self._deadlines.items():
                self._patience[seat] = max(SHORTEST_WAIT, (deadline - now) / 2)
        for seat in self._deadlines.keys() - unanswered:
            del self._deadlines[seat], self._patience[seat]
        return max([0, *(deadline - now for deadline in self._deadlines.values())])
