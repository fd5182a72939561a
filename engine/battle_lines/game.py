"""Battle Lines as a `Game`."""

from engine.battle_lines import dealing, moves, rules
from engine.battle_lines.fights import margin
from engine.battle_lines.options import PRESETS, Options
from engine.battle_lines.state import State, other
from engine.battle_lines.view import View, view
from engine.cards import VALUE
from engine.entries import Move, Seat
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

    def timeout_move(self, state: State, seat: Seat) -> Move:
        """Keep the ace, show as little as allowed, and spend the cheapest card, on a sure win if any."""
        if state.phase == "answering":
            return moves.Yield(seat)
        if state.phase == "arranging":
            return rules.legal_moves(state, seat)[0]
        own = {slot: posted.card for slot, posted in enumerate(state.sides[seat].line) if posted}
        targets = {at: seen.card for at, seen in enumerate(view(state, seat).sides[other(seat)].line) if seen}

        def harm(pairing: tuple[int, int]) -> tuple[bool, int, int]:
            card, target = own[pairing[0]], targets[pairing[1]]
            wins = target is not None and margin(card, target, state.options) > 0
            return not wins, VALUE[card], -VALUE[target] if target else 0

        slot, at = min(((slot, at) for slot in own for at in targets), key=harm)
        return moves.Attack(seat, (slot,), at)
