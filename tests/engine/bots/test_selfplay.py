from engine.bots import at_random, bot_for
from engine.catalog import GAMES
from engine.entries import Chance
from engine.parachute.moves import Ask, Assist, EndTurn
from engine.parachute.options import Options
from engine.selfplay import play_match

PARACHUTE = GAMES["parachute"]
EASY = bot_for("parachute", "easy")


def deals(match):
    return [entry for entry in match.log if isinstance(entry, Chance)]


def test_a_seed_deals_the_same_whoever_plays_by_whichever_rules():
    first = play_match(PARACHUTE, Options(), [at_random] * 3, seed=1)
    assert deals(first) == deals(play_match(PARACHUTE, Options(wrap=False), [EASY] * 3, seed=1))
    assert deals(first) != deals(play_match(PARACHUTE, Options(), [at_random] * 3, seed=2))


def test_the_random_bot_plays_the_same_when_it_is_shown_the_table():
    def looking(sight, rng):
        return at_random(sight, rng)

    logs = [play_match(PARACHUTE, Options(rounds=1), [bot] * 4, seed=1).log for bot in (at_random, looking)]
    assert logs[0] == logs[1]


def test_a_request_goes_round_from_the_askers_left_and_each_may_pass():
    offers = {}

    def unhelpful(sight, rng):
        if not sight.may_pass:
            return EASY(sight, rng)
        turn = sight.view.turn
        offers.setdefault((turn.number, len(sight.view.spread)), []).append((sight.seat - turn.seat) % 5)
        return None

    match = play_match(PARACHUTE, Options(rounds=1), [unhelpful] * 5, seed=1)
    assert not any(isinstance(entry, Assist) for entry in match.log)
    assert any(len(steps) > 1 for steps in offers.values())
    assert all(steps == sorted(set(steps)) for steps in offers.values())


def test_a_turn_does_not_end_while_someone_is_willing_to_help():
    state = PARACHUTE.start(Options(rounds=1), 5)
    log = play_match(PARACHUTE, state.options, [EASY] * 5, seed=1).log
    for entry in log:
        if isinstance(entry, EndTurn):
            assert state.turn.asked
            assert not any(PARACHUTE.legal_moves(state, seat) for seat in PARACHUTE.invited(state))
        state, _ = PARACHUTE.apply(state, entry)
    assert {Ask, Assist, EndTurn} <= set(map(type, log))
