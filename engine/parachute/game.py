"""Parachute as a `Game`."""

from random import Random

from engine.cards import shuffled
from engine.entries import Move, Seat
from engine.options import OptionSet, Preset
from engine.parachute import legality, moves, rules, scoring, talk
from engine.parachute.options import PRESETS, Options
from engine.parachute.standing_answer import standing_answer
from engine.parachute.state import State, pack, start
from engine.parachute.view import View, view
from engine.teams import TeamRecord


class Parachute:
    id = "parachute"
    title = "Parachute"
    players = range(3, 9)
    options = OptionSet(Options)
    presets: tuple[Preset, ...] = PRESETS

    start = staticmethod(start)
    read_entry = staticmethod(moves.read_entry)
    invited = staticmethod(legality.invited)
    legal_moves = staticmethod(legality.legal_moves)
    apply = staticmethod(rules.apply)
    result = staticmethod(scoring.result)
    hear = staticmethod(talk.hear)
    subject = staticmethod(talk.subject)
    talk_after = staticmethod(talk.talk_after)
    standing_answer = staticmethod(standing_answer)

    def chance(self, state: State, rng: Random) -> moves.Deal | None:
        return moves.Deal(shuffled(pack(state.players), rng)) if state.phase == "dealing" else None

    def awaited(self, state: State) -> tuple[Seat, ...]:
        return (state.turn.seat,) if state.phase == "playing" else ()

    def view(self, state: State, seat: Seat | None) -> View:
        return view(state, seat)

    def open_view(self, state: State, seat: Seat | None) -> View:
        return view(state, seat, all_open=True)

    def turn(self, state: State) -> int:
        return state.turns_begun

    def team_record(self, state: State) -> TeamRecord:
        helped = map(sum, zip(*(each.given for each in state.rounds), strict=True))
        return TeamRecord(max(each.base for each in state.rounds), tuple(helped))

    def is_empty_handed(self, state: State, seat: Seat) -> bool:
        return not state.hands[seat]

    def is_revocable(self, move: Move, after: State) -> bool:
        """A jam is announced to all, and so tells the player something about the other hands."""
        return isinstance(move, moves.Lay | moves.Reserve) and after.phase == "playing" and not after.jammed
