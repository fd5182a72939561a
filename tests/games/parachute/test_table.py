from random import Random

import pytest

from app.games.parachute.prompts import controls
from app.games.parachute.results import results
from app.games.parachute.spread import Train, canopy, trains
from app.web.table.words import Voice
from engine.parachute.state import Laid
from tests.engine.parachute.tables import dealt, table
from tests.support.matches import play_randomly
from tests.support.positions import first, position, scene_of


def buttons(name, seat=0, **changes):
    scene = scene_of(position(name), seat, **changes)
    return {button.id: button for button in controls(scene, Voice.of(scene)).buttons}


def results_of(match, **changes):
    scene = scene_of(match, 0, **changes)
    return results(scene, Voice.of(scene))


def test_a_fork_branches_and_a_reserve_starts_a_train_of_its_own():
    spread = [Laid("7H", None), Laid("8S", 0), Laid("9C", 1), Laid("9D", 1), Laid("2C", None), Laid("TD", 2)]
    assert trains(spread) == (
        Train(("7H", "8S"), (Train(("9C", "TD"), ()), Train(("9D",), ()))),
        Train(("2C",), ()),
    )


def test_sorry_presses_itself_only_when_nothing_fits():
    assert not buttons("asked")["sorry"].auto
    assert buttons("nobody can help", seat=1)["sorry"].auto


def test_a_turn_ends_itself_only_once_all_have_answered():
    waiting = buttons("nobody can help", declined=(1,))["end-turn"]
    answered = buttons("nobody can help", declined=(1, 2))["end-turn"]
    assert (waiting.auto, waiting.confirm) == (False, "Not everyone has answered yet.")
    assert (answered.auto, answered.confirm) == (True, "")


def test_a_jam_neither_invites_asking_nor_waits_for_answers():
    assert list(buttons("jam")) == ["end-turn", "no-take-back"]
    scene = scene_of(position("nobody can help"), 0)
    scene = scene._replace(view=scene.view._replace(jammed=True))
    (end,) = controls(scene, Voice.of(scene)).buttons
    assert (end.confirm, end.primary) == ("", True)


def test_a_helper_is_thanked_once():
    assert "thank" in buttons("helped")
    assert "thank" not in buttons("helped", thanked=position("helped").state.turn.helpers)


@pytest.mark.parametrize(
    "options",
    [
        {"rounds": 1},
        {"rounds": 3, "helper_points": 5, "asker_points": 1},
        {"rounds": 2, "scoring": "shared"},
        {"rounds": 1, "clock": "turn", "tick_cost": 50},
        {"rounds": 1, "jam": "crash", "wrap": False},
    ],
)
def test_the_results_add_up_to_each_score(options):
    match = first("parachute", 4, lambda match: match.result.finished, **options)
    shown = results_of(match)
    *parts, (_, for_everyone) = shown.sums
    for_giving, for_receiving = shown.points or (0, 0)
    assert sum(points for _, points in parts) == for_everyone
    for row in shown.rows:
        added = for_everyone + row.given * for_giving + row.received * for_receiving
        assert added == row.total == match.result.scores[row.seat]


def test_the_results_take_off_what_holding_back_cost():
    match = play_randomly(dealt(rounds=2, holding_cost=1, tick_cost=2), Random(0))
    shown = results_of(match)
    assert all(row.paid for row in shown.rows)
    for row in shown.rows:
        added = shown.sums[-1][1] + 2 * row.given + 2 * row.received - row.paid
        assert added == row.total == match.result.scores[row.seat]


@pytest.mark.parametrize(
    ("options", "label", "question"),
    [
        ({"holding_cost": 6}, "End turn (−12)", "Holding back costs you 12 points."),
        ({"holding_cost": 6, "scoring": "shared"}, "End turn", "You can still play a card."),
    ],
)
def test_a_player_sees_what_ending_the_turn_will_cost(options, label, question):
    scene = scene_of(table("7H", "6C 8C 9C", **options), 0)
    [end] = [each for each in controls(scene, Voice.of(scene)).buttons if each.id == "end-turn"]
    assert (end.label, end.confirm) == (label, question)


def test_the_most_helpful_player_need_not_be_the_winner():
    shown = results_of(first("parachute", 8, lambda match: match.result.finished))
    assert shown.outcome == "Ben and Eve share the win!"
    assert shown.most_helpful == "Gus, with 18 cards."


def test_a_shared_score_is_set_against_the_rooms_best():
    match = first("parachute", 3, lambda match: match.result.finished, rounds=1, scoring="shared")
    score = match.result.scores[0]
    assert results_of(match).outcome.startswith(f"Together you scored {score} in all.")
    assert results_of(match, best=score - 1).outcome.endswith(
        f"A new best for this room, up from {score - 1}!"
    )
    assert results_of(match, best=score).outcome.endswith(f"The best is {score}.")


@pytest.mark.parametrize(
    ("base", "grade", "mood"),
    [
        (100, "perfect", "won"),
        (60, "soft", "won"),
        (50, "bumpy", ""),
        (30, "hard", "lost"),
        (0, "hard", "lost"),
    ],
)
def test_a_landing_is_graded_by_its_base_whoever_wins(base, grade, mood):
    scene = scene_of(position("parachute over"), position("parachute over").result.winners[0])
    view = scene.view._replace(rounds=(scene.view.rounds[0]._replace(base=base),))
    shown = results(scene._replace(view=view), Voice.of(scene))
    assert (shown.landing.grade, shown.mood, shown.subtitle) == (grade, mood, f"{base} points each.")


def test_a_match_of_one_round_that_crashes_says_so_first():
    shown = results_of(first("parachute", 3, lambda match: match.result.finished, rounds=1, jam="crash"))
    assert (shown.title, shown.landing.grade, shown.caption) == ("Crashed!", "crashed", "Round 1 of 1")


def test_a_rounds_results_have_its_own_canopy_and_name_while_the_next_is_dealt():
    shown = results_of(position("landed"))
    assert shown.caption == "Round 1 of 3"
    assert [len(panels) for _, panels in shown.landing.canopy.gores] == [4] * 13


def test_each_panel_has_the_seat_that_laid_it():
    match = position("helped")
    by_events = {
        card: event.seat
        for _, event in match.events_for(None)
        if event.kind in ("cards_laid", "assisted", "reserve_pulled")
        for card in getattr(event, "cards", None) or [event.card]
    }
    gores = canopy(scene_of(match, None).view).gores
    assert {card: by for _, panels in gores for card, by in panels} == by_events | {
        match.state.spread[0].card: None
    }
