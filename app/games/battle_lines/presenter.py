"""Battle Lines as a `Presenter`.

Regions are named for the near and far sides, not for seats, and most hold one card or one number, so that
the same few renders serve every viewer of every room.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import repeat

from app.games.battle_lines import fights, narration
from app.games.battle_lines.prompts import controls
from app.games.battle_lines.race import race_counts
from app.games.battle_lines.results import results
from app.web.language.words import _
from app.web.rendering.regions import Region, cached_region
from app.web.table import forms
from app.web.table.scene import LogLine, Scene
from app.web.table.words import Voice
from engine.battle_lines.moves import Slot
from engine.battle_lines.options import Options
from engine.battle_lines.state import HAND_SIZE, other
from engine.battle_lines.view import SideView, SlotView, View
from engine.entries import Json, Seat
from engine.events import Event
from engine.refusals import Phrase

_TEMPLATE = "games/battle_lines/regions.html"
_SLOTS = range(HAND_SIZE - 1)
_EMPTY_LINE = (None,) * len(_SLOTS)


class BattleLinesPresenter:
    stage = "games/battle_lines/stage.html"

    def regions(self, scene: Scene[View]) -> list[Region]:
        view, voice = scene.view, Voice.of(scene)
        near = scene.seat or 0
        far = other(near)
        playing = scene.seat is not None and not scene.replay
        counts = race_counts(view)
        labels = (voice.label(0), voice.label(1))
        recycling = view.options.recycle != "off"
        goal = _("cards owned") if recycling else _("27 to win")
        race = (near, labels[near], counts[near], labels[far], counts[far], recycling, goal)
        regions = [
            _caption(view.hand, view.options),
            Region("scoreboard", _TEMPLATE, "scoreboard", *race),
            Region(
                "fights",
                "games/battle_lines/fights.raw.html",
                "fights",
                fights.fights(scene, voice, near, counts),
            ),
            cached_region("results", "games/battle_lines/results.html", "results", results(scene, voice)),
            *controls(scene, voice).regions(),
        ]
        for end, seat in (("near", near), ("far", far)):
            side = view.sides[seat]
            name = (end, seat, labels[seat], scene.players[seat], side.kings_seen)
            regions += (
                cached_region(f"{end}-name", _TEMPLATE, "name", *name),
                _stack(end, "deck", side.deck_size, side.ace_in_hole),
                _stack(end, "pile", side.pile_size, False),
            )
            regions += map(_slot, repeat(end), _SLOTS, _line(side), repeat(playing))
        return regions

    def narrate(
        self, event: Event, names: Sequence[str], viewer: Seat | None, timed_out: bool = False
    ) -> LogLine | None:
        return narration.narrate(event, Voice(names, viewer, timed_out))

    def read_form(self, seat: Seat, form: forms.Form) -> Json:
        entry: Json = {"seat": seat, "move": form.get("move")}
        match entry["move"]:
            case "attack" | "spy":
                own = forms.some(forms.numbers(form, "with"), Phrase("Pick one of your cards first."))
                target = forms.one(forms.numbers(form, "at"), Phrase("Pick one card in the other line."))
                return entry | {"with": own, "at": target}
            case "arrange":
                return entry | {"up": forms.numbers(form, "up")}
            case "ace" | "yield":
                return entry
        raise forms.unknown_move(form)


@lru_cache(maxsize=1024)
def _caption(hand: int, options: Options) -> Region:
    of = options.max_hands if options.recycle != "off" else None
    twists = {
        Phrase("Deuces over Aces"): options.deuces_over_aces,
        Phrase("Four kings win"): options.recycle == "kings",
    }
    in_force = tuple([name for name, on in twists.items() if on])
    has_buttons = options.line != "fixed" or options.ace_in_the_hole or options.spies
    return cached_region("caption", _TEMPLATE, "caption", hand or 1, of, in_force, has_buttons)


def _line(side: SideView) -> tuple[SlotView | None, ...]:
    """Every slot, with its owner's secret choice of what is up already made."""
    line, up = side.line, side.arrangement
    if up:
        line = tuple(card and card._replace(up=slot in up) for slot, card in enumerate(line))
    return line + _EMPTY_LINE


@cache
def _stack(end: str, kind: str, size: int, ace_in_hole: bool) -> Region:
    return Region(f"{end}-{kind}", _TEMPLATE, "stack", end, kind, size, ace_in_hole)


@cache
def _slot(end: str, slot: Slot, card: SlotView | None, playing: bool) -> Region:
    return Region(f"{end}-{slot}", _TEMPLATE, "slot", end, slot, card, _band(card), playing)


def _band(card: SlotView | None) -> str:
    if card is None:
        return ""
    if card.up:
        return "spy" if card.has_spied else ""
    if card.spied_on:
        return "spied"
    return "hidden" if card.card else ""
