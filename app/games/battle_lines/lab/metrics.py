"""The numbers kept from a match of Battle Lines."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise
from statistics import fmean

from app.features.lab.metrics import MOVES, SEAT_0_WINS, Metric, moves_in, win_share
from engine.battle_lines.events import FirstTurnGiven, Fought, LinesShown, MatchEnded
from engine.battle_lines.moves import Arrange, Attack, Deal, PlayAce, Shuffle, Spy
from engine.battle_lines.state import Fight, State
from engine.cards import VALUE
from engine.events import Event
from engine.match import Match

METRICS = (
    MOVES,
    Metric("hands", "Hands", "Hands played in a match."),
    Metric("draw_rate", "Draws", "Matches that end level.", "share"),
    Metric("margin", "Margin", "Cards between the two piles at the end."),
    SEAT_0_WINS,
    Metric(
        "first_turn_edge",
        "Worth of the first turn",
        "Cards won in a hand's attacks by whoever went first, less the other's.",
        "edge",
    ),
    Metric(
        "first_turn_wins",
        "Wins of the first to move",
        "Matches won by whoever went first in the first hand.",
        "share",
        even_chance=True,
    ),
    Metric(
        "better_deck_wins",
        "Wins of the better deck",
        "Matches won by whoever was dealt the higher ranks. Equal decks count a half.",
        "share",
        even_chance=True,
    ),
    Metric("battles", "Battles", "Ties fought out with fresh cards, in a match."),
    Metric("lead_changes", "Lead changes", "How often the lead in cards won changes sides, in a match."),
    Metric("choices", "Choices a turn", "Legal moves when a turn begins."),
    Metric("unplayed", "Unplayed cards", "Cards still in the decks at the end.", occasional=True),
    Metric("spies", "Spies sent", "Looks at a face-down card, in a match.", occasional=True),
    Metric("flanks", "Flanking attacks", "Attacks by two cards, in a match.", occasional=True),
    Metric("aces", "Hole aces played", "Aces played from the hole, in a match.", occasional=True),
    Metric("upsets", "Deuces over aces", "Times that a 2 beats an ace, in a match.", occasional=True),
    Metric("shown", "Cards shown by choice", "Cards turned up in each arranged line.", occasional=True),
    Metric("recycles", "Piles recycled", "Piles shuffled back, in a match.", occasional=True),
    Metric("four_kings", "Ended by four kings", "Matches won with the kings.", "share", occasional=True),
    Metric("cut_off", "Ended by the limit", "Matches that reach the most hands.", "share", occasional=True),
)


def measure(match: Match) -> dict[str, float]:
    state: State = match.state
    events = [logged.event for logged in match.events]
    fights = [event.fight for event in events if isinstance(event, Fought)]
    made = Counter(map(type, match.log))
    shown = [len(entry.up) for entry in match.log if isinstance(entry, Arrange)]
    first = next(event.seat for event in events if isinstance(event, FirstTurnGiven))
    scores = match.result.scores
    return {
        "moves": moves_in(match),
        "hands": state.hand,
        "draw_rate": len(state.winners) > 1,
        "margin": abs(scores[0] - scores[1]),
        "seat_0_wins": win_share(match, 0),
        "first_turn_edge": fmean(_first_turn_edges(events) or [0]),
        "first_turn_wins": win_share(match, first),
        "better_deck_wins": _better_deck_wins(match),
        "battles": sum(clash.kind == "battle" for fight in fights for clash in fight.clashes),
        "lead_changes": lead_changes(fights),
        "choices": fmean(list(_choices(match)) or [0]),
        "unplayed": next(sum(event.from_decks) for event in events if isinstance(event, MatchEnded)),
        "spies": made[Spy],
        "flanks": sum(isinstance(entry, Attack) and len(entry.slots) > 1 for entry in match.log),
        "aces": made[PlayAce],
        "upsets": sum(map(_deuces_meeting_aces, fights)) if state.options.deuces_over_aces else 0,
        "shown": fmean(shown or [0]),
        "recycles": made[Shuffle],
        "four_kings": state.ending == "four_kings",
        "cut_off": state.ending == "max_hands",
    }


def _first_turn_edges(events: list[Event]) -> list[int]:
    """One number for each hand that had attacks: captures by the first to move, less the other's."""
    edges: Counter[int] = Counter()
    hand = first = 0
    for event in events:
        match event:
            case LinesShown():
                hand += 1
            case FirstTurnGiven(seat):
                first = seat
            case Fought(fight) if fight.attacker is not None:
                edges[hand] += _swing(fight) * (1 if first == 0 else -1)
    return list(edges.values())


def _swing(fight: Fight) -> int:
    """What a fight adds to seat 0's pile, less what it adds to seat 1's."""
    first, second = len(fight.cards_of(0)), len(fight.cards_of(1))
    return {0: first + second, 1: -first - second, None: first - second}[fight.winner]


def lead_changes(fights: list[Fight]) -> int:
    leaders = [lead > 0 for lead in accumulate(map(_swing, fights)) if lead]
    return sum(before != after for before, after in pairwise(leaders))


def _better_deck_wins(match: Match) -> float:
    deal = match.log[0]
    assert isinstance(deal, Deal)
    first, second = (sum(VALUE[card] for card in deck) for deck in deal.decks)
    return 0.5 if first == second else win_share(match, int(second > first))


def _choices(match: Match) -> Iterator[int]:
    game, turn = match.game, None
    state = game.start(match.options, match.players)
    for entry in match.log:
        if isinstance(entry, Attack | Spy) and turn != game.turn(state):
            turn = game.turn(state)
            yield len(game.legal_moves(state, entry.seat))
        state, _ = game.apply(state, entry)


def _deuces_meeting_aces(fight: Fight) -> int:
    ranks = (sorted(card[0] for side in clash.cards for card in side) for clash in fight.clashes)
    return sum(met == ["2", "A"] for met in ranks)
