"""Telling moments of both games, found by seeded play, and the scene that a viewer has of them."""

from functools import cache
from random import Random

from app.web.table.scene import Player, Scene
from engine.battle_lines.moves import Attack, Spy
from engine.battle_lines.moves import Deal as Decks
from engine.cards import DECK
from engine.catalog import GAMES
from engine.entries import Move
from engine.match import Match
from engine.parachute.moves import Ask, Assist, Deal, EndTurn, Lay, Reserve

SEEDS_TRIED = 60
NAMES = ("Ann", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal")
WIDEST_NAMES = tuple(letter + "W" * 19 for letter in "WMQGODHN")
EVERY_VARIANT = next(dict(each.options) for each in GAMES["battle-lines"].presets if each.id == "everything")


def scene_of(match, seat, names=NAMES, **changes):
    game, state = match.game, match.state
    last_move = max((seq for seq, entry in enumerate(match.log) if isinstance(entry, Move)), default=0)
    return Scene(
        view=game.view(state, seat),
        seat=seat,
        players=tuple(Player(name) for name in names[: match.players]),
        legal=() if seat is None else game.legal_moves(state, seat),
        awaited=game.awaited(state),
        invited=game.invited(state),
        recent=match.events_for(seat, since=last_move),
        result=match.result,
        round_end=game.view(match.state_at_round_end, None) if match.round_ended_at else None,
        ending="played" if match.result.finished else None,
    )._replace(**changes)


def legal(match, seat=0):
    return match.game.legal_moves(match.state, seat)


def may(match, kind, seat=0):
    return [move for move in legal(match, seat) if isinstance(move, kind)]


def _eager(match, rng):
    """In Parachute: help, fork as widely as possible, and ask when stuck. In Battle Lines: anything."""
    moves = [move for seat in range(match.players) for move in legal(match, seat)]
    rng.shuffle(moves)
    order = {Assist: 1, Reserve: 2, Ask: 3, EndTurn: 4}
    return min(
        moves, key=lambda move: -len(move.cards) if isinstance(move, Lay) else order.get(type(move), 0)
    )


def first(game_id, players, wanted, first_round_only=False, deals=(), **options):
    """The first position, in the first seeded match that has one, of which `wanted` is true."""
    game = GAMES[game_id]
    for seed in range(SEEDS_TRIED):
        match, rng, move = Match(game, game.options.read(options), players), Random(seed), None
        while not match.result.finished:
            for step in match.plan(move, rng, deals):
                match.advance(step)
            if wanted(match):
                return match
            if first_round_only and match.round_ended_at:
                break
            move = None if match.result.finished else _eager(match, rng)
    raise LookupError(f"No match of {game_id} with {options} reaches that position.")


def _heads(match):
    return len(match.state.heads)


def _may_fork(match):
    return any(len(move.cards) > 1 for move in may(match, Lay))


def _just(match, kind):
    return any(event.kind == kind for _, event in scene_of(match, 0).recent)


def _two_can_help_apart(match):
    mine, theirs = ({move.on for move in may(match, Assist, seat)} for seat in (0, 2))
    return mine and theirs - mine


def _nobody_can_help(match):
    only_ending = legal(match) == [EndTurn(0)] and not legal(match, 1) and not legal(match, 2)
    return only_ending and _just(match, "help_asked") and not match.state.jammed


def _clashes(match):
    return len(match.state.fight.clashes) if match.state.fight else 0


def _may_flank(match):
    return any(len(move.slots) == 2 for move in may(match, Attack))


# Two decks in order of rank, so that every draw brings a fork.
_UNSHUFFLED = Deal(tuple(card for card in DECK for _ in range(2)))

# The decks start alike, so the first initiative is tied five times.
_RED, _BLACK = (tuple(card for card in DECK if card[1] in suits) for suits in ("DH", "CS"))
_FIVE_TIES = Decks(((*_RED[:9], *reversed(_RED[9:])), _BLACK))

# Each is seen best from seat 0: the game, the number of players, what must be true, and the options.
_POSITIONS = {
    "start": ("parachute", 4, lambda m: may(m, Lay), {}),
    "fork": ("parachute", 4, lambda m: _heads(m) == 6 and _may_fork(m) and len(m.state.hands[0]) == 5, {}),
    "waiting": ("parachute", 5, lambda m: _heads(m) > 3 and not legal(m) and _just(m, "cards_laid"), {}),
    "stuck": ("parachute", 3, lambda m: m.state.hands[0] and may(m, Ask) and not may(m, Lay), {}),
    "asked": ("parachute", 3, lambda m: _heads(m) > 2 and may(m, Assist) and _just(m, "help_asked"), {}),
    "two can help": ("parachute", 3, _two_can_help_apart, {}),
    "nobody can help": ("parachute", 3, _nobody_can_help, {}),
    "helped": (
        "parachute",
        4,
        lambda m: _heads(m) > 4 and m.state.turn.seat == 0 and _just(m, "assisted"),
        {},
    ),
    "jam": ("parachute", 3, lambda m: may(m, Reserve) and m.state.reserves and m.state.pile, {}),
    "crowd": ("parachute", 8, lambda m: _heads(m) >= 25 and may(m, Lay | Assist), {"deals": [_UNSHUFFLED]}),
    "big hand": ("parachute", 3, lambda m: may(m, Lay), {"deal": "all"}),
    "together": (
        "parachute",
        4,
        lambda m: _heads(m) > 4 and may(m, Lay),
        {"hands": "open", "scoring": "shared"},
    ),
    "all open": (
        "parachute",
        8,
        lambda m: _heads(m) > 8 and may(m, Assist),
        {"hands": "open", "deal": "all"},
    ),
    "open crowd": (
        "parachute",
        8,
        lambda m: len({head.card[0] for head in m.state.heads}) >= 11 and may(m, Lay | Assist),
        {"hands": "open", "deal": "all", "scoring": "shared"},
    ),
    "open big hands": (
        "parachute",
        6,
        lambda m: _heads(m) > 9 and len(m.state.hands[0]) > 11 and may(m, Lay | Assist),
        {"hands": "open", "deal": "all", "scoring": "shared"},
    ),
    "landed": ("parachute", 4, lambda m: m.state.rounds and m.state.rounds[0].reserves, {}),
    "parachute over": ("parachute", 8, lambda m: m.result.finished, {"rounds": 1}),
    "initiative": ("battle-lines", 2, lambda m: m.state.hand == 2 and legal(m), {}),
    "battle": ("battle-lines", 2, lambda m: _clashes(m) > 1 and legal(m) and m.state.fight.slots, {}),
    "long battle": ("battle-lines", 2, lambda m: _clashes(m) > 5, {"deals": [_FIVE_TIES]}),
    "forced": ("battle-lines", 2, lambda m: len(legal(m)) == 1, {}),
    "arranging": ("battle-lines", 2, lambda m: m.state.hand == 3, EVERY_VARIANT),
    "spying": (
        "battle-lines",
        2,
        lambda m: len(may(m, Spy)) == 2 and m.state.sides[0].ace_in_hole,
        EVERY_VARIANT,
    ),
    "spied": (
        "battle-lines",
        2,
        lambda m: _just(m, "spy_reported") and m.state.kings_seen[0] and m.state.hand < 5,
        EVERY_VARIANT,
    ),
    "flanking": ("battle-lines", 2, _may_flank, {"flanking": True}),
    "ace": ("battle-lines", 2, lambda m: m.state.phase == "answering" and legal(m), EVERY_VARIANT),
    "battle lines over": ("battle-lines", 2, lambda m: m.result.finished, {}),
}
POSITIONS = tuple(_POSITIONS)


@cache
def position(name):
    """Shared, so not to be played on. It is in the first round, where no pause can hide the table."""
    game_id, players, wanted, options = _POSITIONS[name]
    return first(game_id, players, wanted, first_round_only=True, **options)
