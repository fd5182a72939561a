"""What a table says to its viewer and lets them do. The page acts on these, and so needs no rules."""

import json
from typing import NamedTuple

from app.web.language.words import _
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
    opens: str = ""  # the id of what its game's script shows when it is pressed
    reopens: bool = False  # it shows the last round's results again


class Preference(NamedTuple):
    name: str
    label: str
    scope: str = ""  # if set, it lapses when this or the match changes


class Only(NamedTuple):
    """The one move that is wanted, by the ids of its buttons. Without a target, none is."""

    why: str  # the answer to any other tap
    move: str = ""
    picks: tuple[str, ...] = ()
    target: str = ""  # a card, or a button in the action bar
    waits_for_reader: bool = False  # nothing happens until they go on
    button: Button | None = None  # the target, if the bar does not usually have it


class Controls(NamedTuple):
    prompt: Prompt
    buttons: tuple[Button, ...] = ()
    preference: Preference | None = None

    def regions(self, only: Only | None) -> tuple[Region, Region]:
        prompt, buttons, preference = _narrowed(self, only) if only else self
        return (
            cached_region("prompt", _TEMPLATE, "prompt", prompt),
            cached_region("actions", _TEMPLATE, "actions", buttons, preference),
        )


def _narrowed(controls: Controls, only: Only) -> Controls:
    prompt = controls.prompt
    fitting = [each for each in prompt.offers if each.move == only.move and {*only.picks} <= {*each.picks}]
    offer = _just(fitting[-1 if len(only.picks) == 1 else 0], only) if fitting else None
    wanted = (only.target, offer and offer.mode)
    buttons = tuple(
        Button(each.id, each.label, each.sends, primary=True)
        if each.id in wanted
        else Button(each.id, each.label, why=only.why)
        for each in (*controls.buttons, *([only.button] if only.button else ()))
    )
    if only.waits_for_reader:
        prompt = Prompt(_("Read what your guide says."))
    elif only.target and (offer is None or offer.mode):
        label = next(each.label for each in buttons if each.primary)
        prompt = prompt._replace(rest=_("Tap “%(button)s”.", button=label))
    elif offer:
        prompt = prompt._replace(
            rest=_("Tap the marked cards.") if offer.most > 1 else _("Tap the marked card.")
        )
    return Controls(prompt._replace(offers=(offer,) if offer else (), why=only.why, topics=""), buttons)


def _just(offer: Offer, only: Only) -> Offer:
    count = len(only.picks)
    say = (*[_("Tap the other marked card too.")] * (count - 1), offer.say[count - 1])
    return offer._replace(
        picks=only.picks, targets=(only.target,), say=say, least=count, most=count, forced=bool(offer.mode)
    )


def messages(*forms: Json) -> str:
    return json.dumps(forms, separators=(",", ":"))
