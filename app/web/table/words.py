"""Sentences about players, in which the viewer is "you"."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from app.web.language.words import _, listed
from app.web.table.scene import Scene
from engine.entries import Seat
from engine.refusals import Phrase


@dataclass(slots=True)
class Voice:
    names: Sequence[str]
    viewer: Seat | None
    timed_out: bool = False  # the move that is being told was made by the timer

    @classmethod
    def of(cls, scene: Scene[Any]) -> "Voice":
        return cls(tuple([player.name for player in scene.players]), scene.seat, scene.timed_out)

    def label(self, seat: Seat) -> str:
        """For a list or a table, and never for a sentence."""
        return _("You") if seat == self.viewer else self.names[seat]

    def say(self, seat: Seat, of_you: str, of_another: str, **values: object) -> str:
        """One of two translated sentences. The second has a place for the seat's `name`."""
        return of_you % values if seat == self.viewer else of_another % {"name": self.names[seat], **values}

    def named(self, seats: Sequence[Seat]) -> str:
        return listed([self.names[seat] for seat in seats])

    def mood(self, winners: Sequence[Seat]) -> str:
        """How a match's end is marked: "won", also for a spectator; "lost"; or not at all."""
        if len(winners) in (0, len(self.names)):
            return ""
        return "won" if self.viewer is None or self.viewer in winners else "lost"

    def victory(self, winners: Sequence[Seat]) -> str:
        """A heading, and a whole sentence."""
        if not winners:
            return _("Nobody wins.")
        if len(winners) == len(self.names):
            return _("It’s a draw!")
        if len(winners) == 1:
            return self.say(winners[0], _("You win!"), _("%(name)s wins!"))
        if self.viewer not in winners:
            return _("%(names)s share the win!", names=self.named(winners))
        return _(
            "You share the win with %(names)s!",
            names=self.named([each for each in winners if each != self.viewer]),
        )


CUT_SHORT = {
    "forfeit": Phrase("The match ended by forfeit."),
    "abandoned": Phrase("The match was abandoned."),
}


def cut_short(scene: Scene[Any], voice: Voice) -> tuple[str, str]:
    """The headline and the line of a match that was not played out."""
    if scene.why_ended and not scene.result.winners:
        return _("The match was stopped."), scene.why_ended
    return voice.victory(scene.result.winners), scene.why_ended or _(CUT_SHORT[scene.ending or "abandoned"])
