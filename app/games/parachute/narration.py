"""Parachute's events as sentences."""

from collections.abc import Sequence

from app.web.language.cards import a_rank, card_name
from app.web.language.words import _, listed, ngettext, sentences
from app.web.table.scene import LogLine
from app.web.table.words import Voice
from engine.cards import Card, Cards
from engine.entries import Seat
from engine.events import Event
from engine.parachute import events
from engine.parachute.moves import Lay, Reserve
from engine.parachute.state import Laid
from engine.take_backs import TakenBack


def last_laid(spread: Sequence[Laid]) -> str:
    if len(spread) <= 1:
        return ""
    card, on, _by = spread[-1]
    if on is None:
        return _("Last laid: %(card)s on its own.", card=a_rank(card))
    return _("Last laid: %(card)s on %(head)s.", card=a_rank(card), head=a_rank(spread[on].card))


def asked(seat: Seat, voice: Voice) -> str:
    if voice.timed_out:
        return voice.say(
            seat, _("The timer, for you, asked for help."), _("The timer, for %(name)s, asked for help.")
        )
    return voice.say(seat, _("You asked for help."), _("%(name)s asked for help."))


def turn_of(seat: Seat, voice: Voice) -> str:
    return voice.say(seat, _("Your turn."), _("%(name)s’s turn."))


def narrate(event: Event, voice: Voice) -> LogLine | None:
    return _of_a_move(event, voice) or _of_the_round(event, voice)


def _of_a_move(event: Event, voice: Voice) -> LogLine | None:
    match event:
        case events.CardsLaid(seat, cards, _on, covered):
            laid = a_rank(cards[0], len(cards))
            return LogLine(voice.say(seat, *_laid(cards, voice), cards=laid, head=a_rank(covered)))
        case events.HelpAsked(seat):
            return LogLine(asked(seat, voice))
        case events.Assisted(seat, asker, card):
            return LogLine(_helped(seat, asker, card, voice), notable=True)
        case events.ReservePulled(seat, card, base):
            pulled = voice.say(seat, *_pulled(voice), card=a_rank(card))
            return LogLine(sentences(pulled, _("The round now pays %(points)s.", points=base)), notable=True)
        case TakenBack(seat, Lay(_seat, cards)):
            yours, theirs = _("You took back %(cards)s."), _("%(name)s took back %(cards)s.")
            return LogLine(voice.say(seat, yours, theirs, cards=a_rank(cards[0], len(cards))), notable=True)
        case TakenBack(seat, Reserve(_seat, card)):
            yours, theirs = (
                _("You took back the reserve, %(card)s."),
                _("%(name)s took back the reserve, %(card)s."),
            )
            return LogLine(voice.say(seat, yours, theirs, card=a_rank(card)), notable=True)
        case events.CardsHeld(seat, cards, cost) if cards:
            return LogLine(_held(seat, len(cards), cost, voice), notable=True)
        case events.TurnBegan(seat):
            return LogLine(turn_of(seat, voice))
        case events.CardsReceived(seat, cards) if cards:
            drawn = listed(map(a_rank, cards))
            return LogLine(
                voice.say(seat, _("You drew %(cards)s."), _("%(name)s drew %(cards)s."), cards=drawn)
            )
    return None


def _of_the_round(event: Event, voice: Voice) -> LogLine | None:
    match event:
        case events.RoundBegan(number, centre):
            return LogLine(
                _("Round %(round)s starts from the %(card)s.", round=number, card=card_name(centre)),
                notable=True,
            )
        case events.Ticked(_ticks, base):
            return LogLine(_("Time passes: the round now pays %(points)s.", points=base))
        case events.Jammed():
            return LogLine(sentences(_("Jammed!"), _("No card in any hand fits.")), notable=True)
        case events.RoundEnded(number, score) if score.crashed:
            return LogLine(_("Round %(round)s crashed: only help scores.", round=number), notable=True)
        case events.RoundEnded(number, score):
            return LogLine(
                _("Landed! Round %(round)s pays everyone %(points)s.", round=number, points=score.base),
                notable=True,
            )
        case events.MatchEnded(scores, winners) if len(winners) == len(scores):
            return LogLine(_("Everyone finishes on %(points)s.", points=scores[0]), notable=True)
        case events.MatchEnded(scores, winners):
            return LogLine(
                sentences(voice.victory(winners), _("The top score is %(points)s.", points=max(scores))),
                notable=True,
            )
    return None


def _held(seat: Seat, count: int, cost: int, voice: Voice) -> str:
    yours = ngettext(
        "You held back %(num)s card, at a cost of %(points)s.",
        "You held back %(num)s cards, at a cost of %(points)s.",
        count,
    )
    theirs = ngettext(
        "%(name)s held back %(num)s card, at a cost of %(points)s.",
        "%(name)s held back %(num)s cards, at a cost of %(points)s.",
        count,
    )
    return voice.say(seat, yours, theirs, num=count, points=cost)


def _laid(cards: Cards, voice: Voice) -> tuple[str, str]:
    if voice.timed_out:
        return _("The timer, for you, laid %(cards)s on %(head)s."), _(
            "The timer, for %(name)s, laid %(cards)s on %(head)s."
        )
    if len(cards) > 1:
        return _("You forked with %(cards)s on %(head)s."), _("%(name)s forked with %(cards)s on %(head)s.")
    return _("You laid %(cards)s on %(head)s."), _("%(name)s laid %(cards)s on %(head)s.")


def _pulled(voice: Voice) -> tuple[str, str]:
    if voice.timed_out:
        return _("The timer, for you, pulled the reserve, laying %(card)s on its own."), _(
            "The timer, for %(name)s, pulled the reserve, laying %(card)s on its own."
        )
    return _("You pulled the reserve, laying %(card)s on its own."), _(
        "%(name)s pulled the reserve, laying %(card)s on its own."
    )


def _helped(seat: Seat, asker: Seat, card: Card, voice: Voice) -> str:
    if asker == voice.viewer:
        return _("%(name)s helped you with %(card)s.", name=voice.names[seat], card=a_rank(card))
    yours, theirs = _("You helped %(asker)s with %(card)s."), _("%(name)s helped %(asker)s with %(card)s.")
    return voice.say(seat, yours, theirs, asker=voice.names[asker], card=a_rank(card))
