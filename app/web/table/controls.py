"""What a table says to its viewer and lets them do. The page acts on these, and so needs no rules."""

import json
from typing import NamedTuple

from app.web.rendering.regions import Region, cached_region
from engine.entries import Json

_TEMPLATE = "table/controls.html"


class Offer(NamedTuple):
    """Any `least` to `most` of the `picks` may be played on any of the `targets`. Both are ids of buttons."""

    move: str
    field: str  # the form field that the picks' values go in
    picks: tuple[str, ...]
    targets: tuple[str, ...]
    say: tuple[str, ...]  # the prompt with one pick made, with two, and so on; `{cards}` names them
    least: int = 1
    most: int = 1
    why: str = ""  # the answer to a tap on another target
    mode: str = ""  # if set, the offer stands only while the button with this id is pressed
    forced: bool = False  # its only pick is made already

    def to_json(self) -> Json:
        defaults = self._field_defaults
        return {name: value for name, value in self._asdict().items() if value != defaults.get(name)}


class Prompt(NamedTuple):
    lead: str
    rest: str = ""
    tone: str = ""  # "turn", "help" or "jam"
    offers: tuple[Offer, ...] = ()
    why: str = ""  # the answer to any tap on a card, when none can be played
    starts_at: float | None = None  # a moment to count down to, in the place `%(clock)s` of `rest`
    topics: str = ""  # the hints that would help now, most needed first


class Button(NamedTuple):
    id: str
    label: str
    sends: str = ""  # from `messages`; without it, the button is an offer's target or its mode
    primary: bool = False
    why: str = ""  # it is disabled, for this reason
    confirm: str = ""  # a question to ask once
    auto: bool = False  # it presses itself if the bar's preference is on...
    wait: int = 0  # ...after this many milliseconds
    unasked: bool = False  # ...or even if it is off, because nothing else can be done and all know it
    reopens: bool = False  # it shows the last round's results again


class Preference(NamedTuple):
    name: str
    label: str
    scope: str = ""  # if set, it lapses when this or the match changes
    among_bots: bool = False  # no person could learn from it, so pressing its button once turns it on


class Controls(NamedTuple):
    prompt: Prompt
    buttons: tuple[Button, ...] = ()
    preference: Preference | None = None

    def regions(self) -> tuple[Region, Region]:
        return (
            cached_region("prompt", _TEMPLATE, "prompt", self.prompt),
            cached_region("actions", _TEMPLATE, "actions", self.buttons, self.preference),
        )


def messages(*forms: Json) -> str:
    return json.dumps(forms, separators=(",", ":"))
