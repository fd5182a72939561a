"""Parachute's events as sentences."""

from collections.abc import Sequence

from app.web.table.scene import LogLine
from app.web.table.words import Voice, listed
from engine.cards import Cards, a_rank, card_name, rank_name
from engine.events import Event
from engine.parachute import events
from engine.parachute.moves import Lay, Reserve
from engine.parachute.state import Laid
from engine.take_backs import TakenBack

_HOW_MANY = {2: "two", 3: "three", 4: "four"}


def several(count: int, card: str) -> str:
    """Cards of one rank: "two 7s"."""
    return f"{_HOW_MANY[count]} {rank_name(card)}s"


def last_laid(spread: Sequence[Laid]) -> str:
    if len(spread) <= 1:
        return ""
    card, on = spread[-1]
    where = "on its own" if on is None else f"on {a_rank(spread[on].card)}"
    return f"Last laid: {a_rank(card)} {where}."


def narrate(event: Event, voice: Voice) -> LogLine | None:
    return _of_a_move(event, voice) or _of_the_round(event, voice)


def _of_a_move(event: Event, voice: Voice) -> LogLine | None:
    match event:
        case events.CardsLaid(seat, cards, _, covered):
            return LogLine(f"{voice.mover(seat)} {_laid(cards)} on {a_rank(covered)}.")
        case events.HelpAsked(seat):
            return LogLine(f"{voice.who(seat)} asked for help.")
        case events.Assisted(seat, asker, card):
            return LogLine(f"{voice.who(seat)} helped {voice.whom(asker)} with {a_rank(card)}.", notable=True)
        case events.ReservePulled(seat, card, base):
            pulled = f"{voice.mover(seat)} pulled the reserve, laying {a_rank(card)} on its own"
            return LogLine(f"{pulled}. The round now pays {base}.", notable=True)
        case TakenBack(seat, Lay(_, cards)):
            laid = a_rank(cards[0]) if len(cards) == 1 else several(len(cards), cards[0])
            return LogLine(f"{voice.who(seat)} took back {laid}.", notable=True)
        case TakenBack(seat, Reserve(_, card)):
            return LogLine(f"{voice.who(seat)} took back the reserve, {a_rank(card)}.", notable=True)
        case events.TurnBegan(seat):
            return LogLine(f"{voice.whose(seat, opening=True)} turn.")
        case events.CardsReceived(seat, cards) if cards:
            return LogLine(f"{voice.who(seat)} drew {listed(map(a_rank, cards))}.")
    return None


def _of_the_round(event: Event, voice: Voice) -> LogLine | None:
    match event:
        case events.RoundBegan(number, centre):
            return LogLine(f"Round {number} starts from the {card_name(centre)}.", notable=True)
        case events.Ticked(_, base):
            return LogLine(f"Time passes: the round now pays {base}.")
        case events.Jammed():
            return LogLine("Jammed! No card in any hand fits.", notable=True)
        case events.RoundEnded(number, score) if score.crashed:
            return LogLine(f"Round {number} crashed: only help scores.", notable=True)
        case events.RoundEnded(number, score):
            return LogLine(f"Landed! Round {number} pays everyone {score.base}.", notable=True)
        case events.MatchEnded(scores, winners) if len(winners) == len(scores):
            return LogLine(f"Everyone finishes on {scores[0]}.", notable=True)
        case events.MatchEnded(scores, winners):
            return LogLine(f"{voice.victory(winners)} with {max(scores)}.", notable=True)
    return None


def _laid(cards: Cards) -> str:
    return f"laid {a_rank(cards[0])}" if len(cards) == 1 else f"forked with {several(len(cards), cards[0])}"
