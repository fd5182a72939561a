"""Random matches of any game, and twins of them that a viewer must be unable to tell apart."""

from collections import defaultdict
from dataclasses import replace
from random import Random

from hypothesis import strategies as st

from engine.battle_lines import moves as lines
from engine.battle_lines.state import HOLE_ACES
from engine.cards import is_red
from engine.entries import Chance
from engine.match import Match
from engine.record import IllegalEntry, record_of

# Longer matches repeat the same rules at a greater cost.
LONGEST = {"rounds": 2, "max_hands": 12}

rngs = st.integers(0, 2**32).map(Random)


def random_options(game):
    """A strategy for a game's options dataclass."""
    return st.fixed_dictionaries({option.name: _values(option) for option in game.options}).map(
        game.options.read
    )


def _values(option):
    if option.name in LONGEST:
        return st.integers(option.values[0], LONGEST[option.name])
    return st.sampled_from(option.values)


def new_matches(game):
    """A strategy for matches with random options and seats, before the first deal."""
    return st.builds(Match, st.just(game), random_options(game), st.sampled_from(game.players))


@st.composite
def matches_in_play(draw, game):
    """A strategy for matches stopped at a random point, the end included."""
    match, rng = draw(new_matches(game)), draw(rngs)
    return play_randomly(match, rng, moves=rng.randrange(rng.choice((10, 60, 250))))


def viewers(match):
    """Every seat, and None for a spectator."""
    return [*range(match.players), None]


def every_legal_move(match):
    return [move for seat in range(match.players) for move in match.game.legal_moves(match.state, seat)]


def random_steps(match, rng):
    """Play the match to its end, pausing after each entry, chance entries too."""
    while not match.result.finished:
        match.apply(match.game.chance(match.state, rng) or rng.choice(every_legal_move(match)))
        yield match.log[-1]


def play_randomly(match, rng, moves=None):
    """Make that many more moves, or all that are left, with the chance entries that they call for."""
    move = None
    while True:
        for step in match.plan(move, rng):
            match.advance(step)
        if match.result.finished or moves == 0:
            return match
        move = rng.choice(every_legal_move(match))
        moves = None if moves is None else moves - 1


def record_json(match, names=None):
    names = names or [f"Player {seat + 1}" for seat in range(match.players)]
    return record_of(match.game, match.options, names, match.log).to_json()


def replayed(match, log):
    """A match with the same options and seats, and this log."""
    return record_of(match.game, match.options, [""] * match.players, log).replay()


def twin(match, viewer, rng):
    """A match whose log differs only in what is hidden from the viewer, or None if none was found.

    What is hidden is worked out here from the rules, not from views, so a leaking view cannot excuse itself.
    """
    disguise = {"parachute": _disguise_parachute, "battle-lines": _disguise_battle_lines}[match.game.id]
    # Moving every hidden card may undo a jam or break the stalling rule. Moving two seldom does.
    for most in (None, None, *[2] * 12):
        log = disguise(match, viewer, lambda items, most=most: _swaps(items, most, rng))
        try:
            other = replayed(match, log)
        except IllegalEntry:
            continue
        if log != match.log and _announcements(other) == _announcements(match):
            return other
    return None


def _swaps(items, most, rng):
    """Some of the items, each mapped to the next of them."""
    chosen = rng.sample(items, min(len(items), most or len(items)))
    return dict(zip(chosen, chosen[1:] + chosen[:1], strict=True))


def _announcements(match):
    """What all are told although it follows from hidden cards: jams, cards held back, four kings."""
    jams = [seq for seq, event in match.events if event.kind == "jammed"]
    rounds = [event for _, event in match.events if event.ends_round]
    return jams, rounds, match.result, getattr(match.state, "ending", None)


def _disguise_parachute(match, viewer, swaps):
    """Reorder the pile and the other hands in the latest deal. By position, as two decks repeat cards."""
    dealt_at = max(index for index, entry in enumerate(match.log) if isinstance(entry, Chance))
    deck, state = match.log[dealt_at].deck, match.state
    hidden = list(range(len(deck) - len(state.pile), len(deck)))
    for seat, positions in _positions_by_seat(match, dealt_at).items():
        if seat != viewer and match.options.hands == "hidden":
            for card in state.hands[seat]:
                hidden.append(next(at for at in reversed(positions) if deck[at] == card and at not in hidden))
    moved = swaps(hidden)
    deal = replace(match.log[dealt_at], deck=tuple(deck[moved.get(at, at)] for at in range(len(deck))))
    return [*match.log[:dealt_at], deal, *match.log[dealt_at + 1 :]]


def _positions_by_seat(match, dealt_at):
    turns = [event for seq, event in match.events if seq > dealt_at and event.kind == "turn_began"]
    dealt = len(match.log[dealt_at].deck) - 1 if match.options.deal == "all" else 5 * match.players
    receivers = [(turns[0].seat + count) % match.players for count in range(dealt)]
    receivers += [turn.seat for turn in turns for _ in range(turn.drew)]
    positions = defaultdict(list)
    for position, seat in enumerate(receivers, 1):
        positions[seat].append(position)
    return positions


def _disguise_battle_lines(match, viewer, swaps):
    """In each deal or shuffle, exchange cards not seen since. Change a secret arrangement too."""
    log, last_seen = list(match.log), _last_seen(match, viewer)
    # Latest first, so that each entry still has its true cards when its turn comes.
    for index, entry in reversed(list(enumerate(match.log))):
        for group in _exchangeable(entry, match.options):
            renamed = swaps([card for card in group if last_seen.get(card, -1) < index])
            log[index:] = [_renamed(later, renamed) for later in log[index:]]
    last = log[-1]
    secret = any(side.arrangement is not None for side in match.state.sides)
    if secret and last.seat != viewer:
        choices = match.game.legal_moves(replayed(match, match.log[:-1]).state, last.seat)
        log[-1] = swaps(list(choices)).get(last, last)
    return log


def _exchangeable(entry, options):
    if isinstance(entry, lines.Shuffle):
        return [entry.cards]
    if not isinstance(entry, lines.Deal):
        return []
    fixed = HOLE_ACES if options.ace_in_the_hole else ()
    cards = [card for deck in entry.decks for card in deck if card not in fixed]
    if options.symmetric:
        return [[card for card in cards if is_red(card) == red] for red in (True, False)]
    return [cards]


def _renamed(entry, names):
    def rename(cards):
        return tuple(names.get(card, card) for card in cards)

    if isinstance(entry, lines.Deal):
        return lines.Deal(tuple(map(rename, entry.decks)))
    return replace(entry, cards=rename(entry.cards)) if isinstance(entry, lines.Shuffle) else entry


def _last_seen(match, viewer):
    """For each card that the rules have shown the viewer, the index of the entry that last did."""
    last_seen, state = {}, match.game.start(match.options, match.players)
    for index, entry in enumerate(match.log):
        state, events = match.game.apply(state, entry)
        fights = [event.fight for event in events if event.kind in ("fought", "ace_offered")]
        seen = [card for fight in fights for seat in (0, 1) for card in fight.cards_of(seat)]
        seen += [
            posted.card
            for seat, side in enumerate(state.sides)
            for posted in side.line
            if posted and (posted.up or seat == viewer or (posted.spied_on and viewer is not None))
        ]
        last_seen |= dict.fromkeys(seen, index)
    return last_seen
