"""What may be played: the list of moves, and the reason why any other is refused."""

from functools import cache, lru_cache
from itertools import combinations

from engine.cards import AnyOfRank, Cards, ThisCard, same_cards
from engine.entries import Entry, Move, Seat
from engine.parachute.moves import Ask, Assist, Deal, EndTurn, Lay, Place, Reserve
from engine.parachute.ranks import NEIGHBOURS, fits
from engine.parachute.state import HAND_SIZE, WIDEST_FORK, State, pack
from engine.refusals import IllegalMove

# Moves never change, so those that every turn offers are made once.
_ask = cache(Ask)
_end_turn = cache(EndTurn)


def open_ranks(state: State) -> str:
    """The ranks that fit some head."""
    neighbours = NEIGHBOURS[state.options.wrap]
    return "".join([neighbours[head.card] for head in state.heads])


def is_jammed(state: State) -> bool:
    if state.pile and min(map(len, state.hands)) < HAND_SIZE:
        return False
    ranks = open_ranks(state)
    for hand in state.hands:
        for card in hand:
            if card[0] in ranks:
                return False
    return True


def is_stalling(state: State) -> bool:
    """Whether the active player must play: a whole lap was idle, and they are able to."""
    turn = state.turn
    if not turn.idle or turn.idle_before < state.players:
        return False
    ranks = open_ranks(state)
    return any(state.jammed or card[0] in ranks for card in state.hands[turn.seat])


def invited(state: State) -> tuple[Seat, ...]:
    turn = state.turn
    if state.phase != "playing" or not turn.asked:
        return ()
    return _not_yet_helped(turn.seat, state.players, turn.helpers)


@lru_cache(maxsize=4096)
def _not_yet_helped(asker: Seat, players: int, helpers: tuple[Seat, ...]) -> tuple[Seat, ...]:
    others = ((asker + step) % players for step in range(1, players))
    return tuple(seat for seat in others if seat not in helpers)


def legal_moves(state: State, seat: Seat) -> list[Move]:
    if state.phase != "playing":
        return []
    if seat != state.turn.seat:
        return _assists(state, seat) if seat in invited(state) else []
    moves = _lays(state, seat)
    if state.jammed:
        moves += [Reserve(seat, card) for card in dict.fromkeys(state.hands[seat])]
    if not state.turn.asked:
        moves.append(_ask(seat))
    if not is_stalling(state):
        moves.append(_end_turn(seat))
    return moves


def _lays(state: State, seat: Seat) -> list[Move]:
    neighbours, hand = NEIGHBOURS[state.options.wrap], state.hands[seat]
    lays: list[Move] = []
    for first, card in enumerate(hand):
        if first and hand[first - 1][0] == card[0]:
            continue  # a hand is sorted, and each rank is listed at its first card
        ranks = neighbours[card]
        for place, head in state.heads:
            if head[0] in ranks:
                same_rank = tuple([each for each in hand if each[0] == card[0]])
                lays += [Lay(seat, cards, place) for cards in _choices(same_rank)]
    return lays


@lru_cache(maxsize=4096)
def _choices(same_rank: Cards) -> tuple[Cards, ...]:
    # Two decks hold each card twice, and twins make the same choice.
    sizes = range(1, WIDEST_FORK + 1)
    return tuple(dict.fromkeys(cards for size in sizes for cards in combinations(same_rank, size)))


def _assists(state: State, seat: Seat) -> list[Move]:
    neighbours = NEIGHBOURS[state.options.wrap]
    return [
        Assist(seat, card, place)
        for card in dict.fromkeys(state.hands[seat])
        for place, head in state.heads
        if head[0] in neighbours[card]
    ]


def check(state: State, entry: Entry) -> None:
    """Raise `IllegalMove` unless the entry may be made now."""
    if state.phase == "finished":
        raise IllegalMove("match_over", "The match is over.")
    if isinstance(entry, Deal):
        _check_deal(state, entry)
    elif state.phase == "dealing" or not isinstance(entry, Move):
        raise IllegalMove("deal_due", "The cards must be dealt first.")
    elif isinstance(entry, Assist):
        _check_assist(state, entry)
    elif entry.seat != state.turn.seat:
        raise IllegalMove("not_your_turn", "It is not your turn.")
    else:
        _check_own_move(state, entry)


def _check_deal(state: State, deal: Deal) -> None:
    if state.phase != "dealing":
        raise IllegalMove("no_deal_due", "The round is not over, so there is nothing to deal.")
    cards = pack(state.players)
    if not same_cards(deal.deck, cards):
        raise IllegalMove(
            "not_the_pack",
            "A deal for %(players)s players is exactly the pack of %(cards)s cards.",
            players=state.players,
            cards=len(cards),
        )


def _check_assist(state: State, assist: Assist) -> None:
    turn = state.turn
    if assist.seat == turn.seat:
        raise IllegalMove("own_request", "You cannot assist in your own turn. Lay the card instead.")
    if not turn.asked:
        raise IllegalMove("no_request", "Nobody has asked for help.")
    if assist.seat in turn.helpers:
        raise IllegalMove("already_assisted", "You have already helped in this turn.")
    if not 0 <= assist.seat < state.players:
        raise IllegalMove("no_such_seat", "There is no such seat at this table.")
    _check_held(state, assist.seat, (assist.card,))
    _check_fit(state, (assist.card,), assist.on)


def _check_own_move(state: State, move: Move) -> None:
    match move:
        case EndTurn():
            if is_stalling(state):
                raise IllegalMove("stalling", "Nobody has laid a card for a whole lap, so you must play one.")
        case Ask():
            if state.turn.asked:
                raise IllegalMove("already_asked", "You have already asked for help in this turn.")
        case Lay(seat, cards, on):
            if not 1 <= len(cards) <= WIDEST_FORK:
                raise IllegalMove("fork_size", "Lay from one to %(most)s cards at a time.", most=WIDEST_FORK)
            if len(cards) > 1 and any(card[0] != cards[0][0] for card in cards):
                raise IllegalMove("mixed_ranks", "Cards laid together must share one rank.")
            _check_held(state, seat, cards)
            _check_fit(state, cards, on)
        case Reserve(seat, card):
            if not state.jammed:
                raise IllegalMove("not_jammed", "The reserve can only be pulled when the table is jammed.")
            _check_held(state, seat, (card,))


def _check_held(state: State, seat: Seat, cards: Cards) -> None:
    hand = state.hands[seat]
    for card in cards:
        if card not in hand:
            raise IllegalMove("card_not_held", "You do not hold the %(card)s.", card=ThisCard(card))
        if cards.count(card) > hand.count(card):
            raise IllegalMove(
                "card_not_held", "You do not hold the %(card)s that many times.", card=ThisCard(card)
            )


def _check_fit(state: State, cards: Cards, on: Place) -> None:
    if not 0 <= on < len(state.spread):
        raise IllegalMove("no_such_place", "There is no card at that place.")
    head, wrap = state.spread[on].card, state.options.wrap
    if (on, head) not in state.heads:
        raise IllegalMove(
            "not_a_head", "The %(card)s has already been covered. Pick another head.", card=ThisCard(head)
        )
    if not fits(cards[0], head, wrap):
        raise misfit(cards[0], wrap)


def misfit(card: str, wrap: bool) -> IllegalMove:
    laid, (one, *other) = AnyOfRank(card[0], opens_sentence=True), map(AnyOfRank, NEIGHBOURS[wrap][card])
    if not other:
        return IllegalMove("does_not_fit", "%(card)s needs %(one)s to lie on.", card=laid, one=one)
    return IllegalMove(
        "does_not_fit", "%(card)s needs %(one)s or %(other)s to lie on.", card=laid, one=one, other=other[0]
    )
