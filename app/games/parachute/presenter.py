"""Parachute as a `Presenter`."""

import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from app.games.parachute import narration, prompts, results, spread
from app.games.parachute.holding import debt
from app.games.parachute.offers import what_it_needs, with_ids
from app.games.parachute.phrases import marks_of, open_wishes, phrases
from app.web.language.words import _, sentences
from app.web.rendering.regions import Region, shared_region
from app.web.table import forms
from app.web.table.scene import LogLine, Player, Scene
from app.web.table.words import Voice
from engine.cards import Card, Cards
from engine.entries import Json, Seat
from engine.events import Event
from engine.parachute.events import CardsReceived, Jammed, TurnBegan
from engine.parachute.state import pack
from engine.parachute.view import View
from engine.refusals import Phrase

_MOST_IN_TWO_ROWS = 14  # on the narrowest phone
ALARMING = 30  # points


class ScoreRow(NamedTuple):
    player: Player
    name: str
    score: int | None  # None where the table has one score
    cards: int | None  # None between rounds
    courtesy: int
    hand: Cards  # where it is open, and not the viewer's own
    is_own: bool
    active: bool
    answer: str
    debt: int
    marks: tuple[tuple[str, str], ...]


class HeldCard(NamedTuple):
    id: str
    card: Card
    needs: str
    wisher: tuple[Seat, str] | None  # whose wish it would grant
    is_kept: bool


class ParachutePresenter:
    stage = "games/parachute/stage.html"

    def regions(self, scene: Scene[View]) -> list[Region]:
        view, voice = scene.view, Voice.of(scene)
        controls = prompts.controls(scene, voice)
        playing = scene.seat is not None and not scene.replay
        reserve = any(offer.move == "reserve" for offer in controls.prompt.offers)
        to_lay = view.pile_size + sum(seat.hand_size for seat in view.seats)
        looks_back = scene.between_rounds and scene.seat not in scene.ready
        shown_round = len(view.rounds) if looks_back else max(view.round, 1)
        size = _hand_size(view)
        open_hands = (
            size
            if any(each.hand is not None for seat, each in enumerate(view.seats) if seat != scene.seat)
            else ""
        )
        table_score = view.seats[0].score if view.options.scoring == "shared" else None
        return [
            _region("caption", shown_round, view.options.rounds, _progress(scene)),
            _region("scoreboard", _score_rows(scene, voice), table_score, scene.best, open_hands),
            _region(
                "silk",
                spread.canopy(view),
                tuple((each.rank, each.seat) for each in scene.talk if each.say == "want"),
            ),
            _region("phrases", phrases(scene)),
            _region("heads", spread.heads(scene, voice), playing, reserve),
            _region("jumper", view.reserves, view.base <= ALARMING or view.jammed),
            _region("altimeter", view.base, min(view.base, view.options.tick_cost), _turns_to_tick(view)),
            _region("remaining", to_lay, view.pile_size),
            _region("trains", spread.trains(view.spread)),
            _region("news", _news(scene, voice)),
            _region("hand", _hand(scene), playing, view.pile_size > 0, size, prompts.may_keep(scene)),
            shared_region(
                "results", "games/parachute/results.html", "results", results.results(scene, voice)
            ),
            *controls.regions(scene.only),
        ]

    def narrate(
        self, event: Event, names: Sequence[str], viewer: Seat | None, timed_out: bool = False
    ) -> LogLine | None:
        return narration.narrate(event, Voice(names, viewer, timed_out))

    def read_form(self, seat: Seat, form: forms.Form) -> Json:
        entry: Json = {"seat": seat, "move": form.get("move")}
        match entry["move"]:
            case "lay":
                cards = forms.some(forms.values(form, "cards"), Phrase("Pick a card from your hand first."))
                return entry | {"cards": cards, "on": _head(form)}
            case "assist":
                return entry | {"card": _card(form), "on": _head(form)}
            case "reserve":
                return entry | {"card": _card(form)}
            case "ask" | "end_turn":
                return entry
        raise forms.unknown_move(form)


def _card(form: forms.Form) -> object:
    return forms.one(forms.values(form, "card"), Phrase("Pick one card from your hand."))


def _head(form: forms.Form) -> object:
    return forms.one(forms.numbers(form, "on"), Phrase("Pick one card on the table to lay it on."))


def _region(name: str, *props: Hashable) -> Region:
    return shared_region(name, "games/parachute/regions.html", name, *props)


def _hand_size(view: View) -> str:
    """How much room a hand is given. It follows from the deal, so nothing moves as cards are laid."""
    if view.options.deal == "five":
        return "usual"
    most = math.ceil((len(pack(len(view.seats))) - 1) / len(view.seats))
    return "large" if most <= _MOST_IN_TWO_ROWS else "huge"


def _in_play(scene: Scene[View]) -> bool:
    return not scene.result.finished and not scene.between_rounds


def _progress(scene: Scene[View]) -> str:
    if not _in_play(scene):
        return ""
    tick = _("lap %(number)s") if scene.view.options.clock == "lap" else _("turn %(number)s")
    return tick % {"number": scene.view.ticks}


def _turns_to_tick(view: View) -> int:
    return 1 if view.options.clock == "turn" else view.ticks * len(view.seats) - view.turn.number + 1


def _score_rows(scene: Scene[View], voice: Voice) -> tuple[ScoreRow, ...]:
    view, in_play = scene.view, _in_play(scene)
    return tuple(
        ScoreRow(
            player=scene.players[seat],
            name=voice.label(seat),
            score=None if view.options.scoring == "shared" else seen.score,
            cards=seen.hand_size if in_play else None,
            courtesy=seen.courtesy if in_play and view.options.scoring != "shared" else 0,
            hand=(seen.hand or ()) if in_play and seat != scene.seat else (),
            is_own=seat == scene.seat,
            active=in_play and seat == view.turn.seat,
            answer=_answer(scene, seat),
            debt=debt(view, seat) if in_play else 0,
            marks=marks_of(scene, seat),
        )
        for seat, seen in enumerate(view.seats)
    )


def _answer(scene: Scene[View], seat: Seat) -> str:
    turn = scene.view.turn
    if not _in_play(scene):
        return "ready" if scene.between_rounds and seat in scene.ready else ""
    if seat in turn.helpers:
        return "helped"
    if seat in scene.invited and not scene.replay:
        return "sorry" if seat in scene.declined else "asked"
    return ""


def _news(scene: Scene[View], voice: Voice) -> LogLine:
    """The latest move in a line, for whoever looked away. A jam is left to the prompt."""
    happened = [event for _seq, event in scene.recent]
    told = [event for event in happened if not isinstance(event, TurnBegan | CardsReceived | Jammed)]
    drawn = [event for event in happened if isinstance(event, CardsReceived)]
    lines = [line for event in (told or drawn) if (line := narration.narrate(event, voice))]
    if not lines:
        return LogLine(narration.last_laid(scene.view.spread))
    if any(event.ends_round for event in told):
        return lines[-1]
    return LogLine(sentences(*(line.text for line in lines)), any(line.notable for line in lines))


def _hand(scene: Scene[View]) -> tuple[HeldCard, ...] | None:
    if scene.seat is None:
        return None
    held, wrap = scene.view.seats[scene.seat].hand or (), scene.view.options.wrap
    wishers = {rank: (seat, scene.players[seat].name) for rank, seat in open_wishes(scene).items()}
    return tuple(
        HeldCard(name, card, what_it_needs(card, wrap), wishers.get(card[0]), card[0] in (scene.keep or ""))
        for name, card in with_ids(held)
    )
