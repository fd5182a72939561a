"""Battle Lines as a `Presenter`.

Regions are named for the near and far sides, not for seats, and most hold one card or one number, so that
the same few renders serve every viewer of every room.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import repeat
from typing import NamedTuple

from app.games.battle_lines import fights, narration
from app.games.battle_lines.prompts import controls
from app.games.battle_lines.race import race_counts
from app.games.battle_lines.results import results
from app.web.language.cards import a_rank
from app.web.language.terms import as_name
from app.web.language.words import cached_by_language, capital
from app.web.rendering.regions import Blanks, ReadyRegion, Region, blanks, cached_region
from app.web.table import forms
from app.web.table.scene import LogLine, Player, Scene
from app.web.table.words import Voice
from engine.battle_lines.moves import Slot
from engine.battle_lines.state import HAND_SIZE, other
from engine.battle_lines.view import SideView, SlotView, View
from engine.cards import Cards, rank_of
from engine.entries import Json, Seat
from engine.events import Event
from engine.refusals import Phrase

_TEMPLATE = "games/battle_lines/regions.html"
_SLOTS = range(HAND_SIZE - 1)
_EMPTY_LINE = (None,) * len(_SLOTS)


class BattleLinesPresenter:
    stage = "games/battle_lines/stage.html"

    def regions(self, scene: Scene[View]) -> list[Region]:
        view, options = scene.view, scene.view.options
        near, far = (1, 0) if scene.seat else (0, 1)
        playing = scene.seat is not None and not scene.replay
        counts = race_counts(view)
        kings = view.sides[0].kings_seen, view.sides[1].kings_seen
        names = _names(scene.players, scene.seat, options.recycle != "off", kings)
        voice = Voice(names.plain, scene.seat, scene.timed_out)
        scoreboard = names.scoreboard.fill(
            near_name=names.near, near=str(counts[near]), far_name=names.far, far=str(counts[far])
        )
        has_buttons = options.line != "fixed" or options.ace_in_the_hole or options.spies
        regions = [
            _caption(view.hand, options.recycle, options.max_hands, options.deuces_over_aces, has_buttons),
            ReadyRegion("scoreboard", scoreboard),
            ReadyRegion("fights", fights.fights(scene, names.by_seat, counts)),
            cached_region("results", "games/battle_lines/results.html", "results", results(scene, voice)),
            *controls(scene, voice).regions(scene.only),
            *names.regions,
        ]
        if options.spies or options.flanking:
            regions += _variant_hints(options.spy_rank, options.flank_limit)
        pile = "pile" if options.recycle == "off" else "owned"
        for end, seat in (("near", near), ("far", far)):
            side = view.sides[seat]
            regions += (
                _stack(end, "deck", side.deck_size, side.ace_in_hole),
                _stack(end, pile, counts[seat], False),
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


class _Names(NamedTuple):
    plain: Sequence[str]
    by_seat: tuple[str, ...]  # as HTML, like the next two
    near: str
    far: str
    scoreboard: Blanks  # with places for those two and their counts
    regions: tuple[Region, ...]


@cached_by_language(8192)
def _names(
    players: tuple[Player, ...], viewer: Seat | None, recycling: bool, kings: tuple[Cards, Cards]
) -> _Names:
    voice, near = Voice([player.name for player in players], viewer), viewer or 0
    regions = tuple(
        Region(f"{end}-name", _TEMPLATE, "name", end, seat, voice.label(seat), players[seat], kings[seat])
        for end, seat in (("near", near), ("far", other(near)))
    )
    by_seat = tuple([str(as_name(name)) for name in voice.names])
    own = str(as_name(voice.label(near)))
    scoreboard = blanks(fights.EACH_MOVE, "scoreboard", near, recycling)
    return _Names(voice.names, by_seat, own, by_seat[other(near)], scoreboard, regions)


@lru_cache(maxsize=1024)
def _caption(hand: int, recycle: str, max_hands: int, deuces: bool, has_buttons: bool) -> Region:
    of = max_hands if recycle != "off" else None
    twists = {Phrase("Deuces over Aces"): deuces, Phrase("Four kings win"): recycle == "kings"}
    in_force = tuple([name for name, on in twists.items() if on])
    return cached_region("caption", _TEMPLATE, "caption", hand or 1, of, in_force, has_buttons, deuces)


@cached_by_language(256)
def _variant_hints(spy_rank: int, flank_limit: int) -> tuple[Region, Region]:
    return (
        Region("spy-hint", _TEMPLATE, "spy_hint", capital(a_rank(rank_of(spy_rank)))),
        Region("flank-hint", _TEMPLATE, "flank_hint", a_rank(rank_of(flank_limit))),
    )


def _line(side: SideView) -> tuple[SlotView | None, ...]:
    """Every slot, with its owner's secret choice of what is up already made."""
    line, up = side.line, side.arrangement
    if up:
        line = tuple(card and card._replace(up=slot in up) for slot, card in enumerate(line))
    return line + _EMPTY_LINE


@cache
def _stack(end: str, kind: str, size: int, ace_in_hole: bool) -> Region:
    name = f"{end}-{'deck' if kind == 'deck' else 'pile'}"
    return Region(name, _TEMPLATE, "stack", name, kind, size, ace_in_hole)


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
