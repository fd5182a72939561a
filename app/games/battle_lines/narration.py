"""Battle Lines' events as sentences."""

from functools import cache

from app.web.table.scene import LogLine
from app.web.table.words import Voice, counted
from engine.battle_lines import events
from engine.battle_lines.state import Clash, Fight, other
from engine.cards import Cards, card_name, rank_name
from engine.events import Event

_SHOWN_BY_THE_TABLE = (events.LineDealt, events.LinesShown, events.FirstTurnGiven)


@cache
def force(cards: Cards) -> str:
    """What one side put into a clash: "king", "3 + 5"."""
    return " + ".join(map(rank_name, cards))


def spoils(clashes: tuple[Clash, ...]) -> int:
    return sum([len(first) + len(second) for _, (first, second) in clashes])


def narrate(event: Event, voice: Voice) -> LogLine | None:
    # Every viewer hears of these with every hand, and a `match` tries its patterns slowly.
    if isinstance(event, events.Fought):
        fight = event.fight
        return LogLine(f"{_story(fight, voice)} {_outcome(fight, voice)}", len(fight.clashes) > 1)
    if isinstance(event, _SHOWN_BY_THE_TABLE):
        return None
    match event:
        case events.HandBegan(hand):
            return LogLine(f"Hand {hand}.")
        case events.LeftoversKept(seat, cards):
            return LogLine(f"{voice.who(seat)} kept {counted(len(cards), 'unfought card')}.")
        case events.MatchEnded(ending, scores, winners):
            how = "with all four kings" if ending == "four_kings" else f"{max(scores)} to {min(scores)}"
            return LogLine(f"{voice.victory(winners)}, {how}.", notable=True)
    return _of_a_variant(event, voice)


def _of_a_variant(event: Event, voice: Voice) -> LogLine | None:
    match event:
        case events.Arranged(seat):
            return LogLine(f"{voice.mover(seat)} chose which cards to show.")
        case events.Spied(seat, _, _, at):
            spy = f"{voice.whose(seat, opening=True)} jack"
            return LogLine(f"{spy} spied on {voice.whose(other(seat))} card {at + 1}.", notable=True)
        case events.SpyReported(_, _, card):
            return LogLine(f"It is the {card_name(card)}.")
        case events.AceOffered(seat, fight):
            story = "" if fight.clashes[-1].kind == "ace" else f"{_story(fight, voice)} "
            return LogLine(f"{story}{voice.who(seat)} may answer with the ace.")
        case events.AceAnswered(seat, played):
            return LogLine(
                f"{voice.mover(seat)} {'played the ace in the hole!' if played else 'yielded.'}", played
            )
        case events.Recycled(seat, count):
            return LogLine(f"{voice.who(seat)} shuffled {counted(count, 'won card')} back under the deck.")
    return None


def _outcome(fight: Fight, voice: Voice) -> str:
    if fight.winner is None:
        return "Each took their own back."
    lead = " and the first turn" if fight.attacker is None else ""
    return f"{voice.who(fight.winner)} took {spoils(fight.clashes)} cards{lead}."


def _story(fight: Fight, voice: Voice) -> str:
    first = fight.attacker if fight.attacker is not None else voice.viewer or 0
    second, opening = other(first), fight.clashes[0].cards
    against = f"{voice.whose(second)} {force(opening[second])}"
    if fight.attacker is None:
        story = f"Initiative: {voice.whose(first)} {force(opening[first])} against {against}."
    else:
        story = f"{voice.whose(first, opening=True)} {force(opening[first])} attacked {against}."
    for kind, cards in fight.clashes[1:]:
        if kind == "battle":
            story += f" Battle: {force(cards[first])} against {force(cards[second])}."
        else:
            story += f" {voice.whose(0 if cards[0] else 1, opening=True)} ace joined in."
    return story
