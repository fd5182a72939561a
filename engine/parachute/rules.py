"""What each entry does to the table."""

from functools import cache, lru_cache

from engine.cards import Cards
from engine.entries import Entry, Seat
from engine.events import Event
from engine.parachute import scoring
from engine.parachute.events import (
    Assisted,
    CardsHeld,
    CardsLaid,
    CardsReceived,
    HelpAsked,
    Jammed,
    MatchEnded,
    ReservePulled,
    RoundBegan,
    RoundEnded,
    Ticked,
    TurnBegan,
)
from engine.parachute.legality import check, is_jammed
from engine.parachute.moves import Ask, Assist, Deal, EndTurn, Lay, Place, Reserve
from engine.parachute.ranks import fitting, in_order
from engine.parachute.state import HAND_SIZE, Head, Laid, State, Turn
from engine.tuples import with_item

# Values never change, so those that every round needs are made once.
_head = cache(Head)
_turn = lru_cache(maxsize=4096)(Turn)
_ticked = lru_cache(maxsize=256)(Ticked)
_turn_began = cache(TurnBegan)
_help_asked = cache(HelpAsked)


def apply(state: State, entry: Entry) -> tuple[State, list[Event]]:
    check(state, entry)
    events: list[Event] = []
    match entry:
        case EndTurn():
            state = _next_turn(_count_held(state, events), events)
        case Lay():
            events.append(CardsLaid(entry.seat, entry.cards, entry.on, state.spread[entry.on].card))
            state = _put_down(state, entry.seat, entry.cards, entry.on)
        case Ask():
            return _ask(state), [_help_asked(entry.seat)]
        case Assist():
            covered = state.spread[entry.on].card
            events.append(Assisted(entry.seat, state.turn.seat, entry.card, entry.on, covered))
            state = _credit_assist(_put_down(state, entry.seat, (entry.card,), entry.on), entry.seat)
        case Reserve(seat, card):
            state = _put_down(state, seat, (card,), None)._replace(reserves=state.reserves + 1, jammed=False)
            events.append(ReservePulled(seat, card, scoring.current_base(state)))
        case Deal(deck):
            state = _deal(state, deck, events)
    return _settle(state, events), events


def _deal(state: State, deck: Cards, events: list[Event]) -> State:
    players, centre = state.players, deck[0]
    first = len(state.rounds) % players
    end = len(deck) if state.options.deal == "all" else 1 + HAND_SIZE * players
    hands = tuple(in_order(deck[1 + (seat - first) % players : end : players]) for seat in range(players))
    events.append(RoundBegan(len(state.rounds) + 1, centre))
    events += [CardsReceived(seat, hand) for seat, hand in enumerate(hands)]
    state = state._replace(
        phase="playing",
        spread=(Laid(centre, None),),
        heads=(Head(0, centre),),
        hands=hands,
        pile=deck[end:],
        jammed=False,
        reserves=0,
    )
    return _begin_turn(state, Turn(first, number=1, idle_before=0), events)


def _count_held(state: State, events: list[Event]) -> State:
    if not (cost := scoring.holding_cost(state.options)):
        return state
    seat = state.turn.seat
    cards = fitting(state.hands[seat], (head.card for head in state.heads), state.options.wrap)
    events.append(CardsHeld(seat, cards, cost * len(cards)))
    return state._replace(held=with_item(state.held, seat, state.held[seat] + len(cards)))


def _next_turn(state: State, events: list[Event]) -> State:
    ended, ticks_before, told = state.turn, scoring.ticks(state), len(events)
    idle_before = ended.idle_before + 1 if ended.idle else 0
    state = _begin_turn(state, _turn((ended.seat + 1) % state.players, ended.number + 1, idle_before), events)
    if (ticks := scoring.ticks(state)) > ticks_before:
        events.insert(told, _ticked(ticks, scoring.base_score(state.options, ticks, state.reserves)))
    return state


def _begin_turn(state: State, turn: Turn, events: list[Event]) -> State:
    hands, pile = state.hands, state.pile
    drawn = pile[: max(0, HAND_SIZE - len(hands[turn.seat]))]
    events.append(_turn_began(turn.seat, len(drawn)))
    if drawn:
        events.append(CardsReceived(turn.seat, drawn))
        hands, pile = with_item(hands, turn.seat, in_order(hands[turn.seat] + drawn)), pile[len(drawn) :]
    return state.with_play(turn, state.spread, state.heads, hands, pile, state.turns_begun + 1)


def _put_down(state: State, seat: Seat, cards: Cards, on: Place | None) -> State:
    turn, spread = state.turn, state.spread
    hand, row = list(state.hands[seat]), list(state.heads)
    position = len(row)
    if on is not None:
        position = row.index(_head(on, spread[on].card))
        del row[position]
    for offset, card in enumerate(cards):
        hand.remove(card)
        row.insert(position + offset, _head(len(spread), card))
        spread += (Laid(card, on, seat),)
    if turn.idle:
        turn = _turn(turn.seat, turn.number, turn.idle_before, False, turn.asked, turn.helpers)
    hands = with_item(state.hands, seat, tuple(hand))
    return state.with_play(turn, spread, tuple(row), hands, state.pile, state.turns_begun)


def _ask(state: State) -> State:
    turn = state.turn
    turn = _turn(turn.seat, turn.number, turn.idle_before, turn.idle, True)
    return state.with_play(turn, state.spread, state.heads, state.hands, state.pile, state.turns_begun)


def _credit_assist(state: State, helper: Seat) -> State:
    turn = state.turn
    return state._replace(
        turn=Turn(turn.seat, turn.number, turn.idle_before, turn.idle, turn.asked, (*turn.helpers, helper)),
        given=with_item(state.given, helper, state.given[helper] + 1),
        received=with_item(state.received, turn.seat, state.received[turn.seat] + 1),
    )


def _settle(state: State, events: list[Event]) -> State:
    """Land if the last card is down. Otherwise look for a jam."""
    if not state.pile and not any(state.hands):
        return _end_round(state, events, crashed=False)
    # Only a reserve gets a table out of a jam, so a standing one needs no second look.
    if state.jammed or not is_jammed(state):
        return state
    events.append(Jammed())
    state = state._replace(jammed=True)
    return _end_round(state, events, crashed=True) if state.options.jam == "crash" else state


def _end_round(state: State, events: list[Event], crashed: bool) -> State:
    rounds = (*state.rounds, scoring.round_score(state, crashed))
    events.append(RoundEnded(len(rounds), rounds[-1]))
    last, nothing = len(rounds) == state.options.rounds, (0,) * state.players
    state = state._replace(
        phase="finished" if last else "dealing", rounds=rounds, given=nothing, received=nothing, held=nothing
    )
    if last:
        result = scoring.result(state)
        events.append(MatchEnded(result.scores, result.winners))
    return state
