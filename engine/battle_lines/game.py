"""Battle Lines as a `Game`."""

from engine.battle_lines import dealing, moves, rules
from engine.battle_lines.options import PRESETS, Options
from engine.battle_lines.state import State
from engine.battle_lines.view import View, view
from engine.entries import Seat
from engine.game import Result
from engine.options import OptionSet, Preset


class BattleLines:
    id = "battle-lines"
    title = "War: Battle Lines"
    players = range(2, 3)
    options = OptionSet(Options)
    presets: tuple[Preset, ...] = PRESETS

    read_entry = staticmethod(moves.read_entry)
    chance = staticmethod(dealing.chance)
    awaited = staticmethod(rules.awaited)
    legal_moves = staticmethod(rules.legal_moves)
    apply = staticmethod(rules.apply)

    def start(self, options: Options, players: int) -> State:
        return State(options)

    def invited(self, state: State) -> tuple[Seat, ...]:
        return ()

    def view(self, state: State, seat: Seat | None) -> View:
        return view(state, seat)

    def open_view(self, state: State, seat: Seat | None) -> View:
        return view(state, seat, all_open=True)

    def result(self, state: State) -> Result:
        scores = (len(state.sides[0].pile), len(state.sides[1].pile))
        return Result(state.phase == "finished", scores, state.winners)

    def turn(self, state: State) -> int:
        return state.turns_begun
