"""Every lesson, played through the engine."""

import re

import pytest

from app.features.lessons.kit import BASICS, LEARNER, Courses
from app.games import load_kits
from engine.match import Match
from engine.talk import Remark
from tests.games.test_every_presenter import forms_offered, page_of
from tests.support.positions import scene_of

COURSES = {game_id: kit.extra(Courses) for game_id, kit in load_kits().items() if kit.extra(Courses)}
LESSONS = [
    pytest.param(game_id, lesson, id=lesson.record.stem)
    for game_id, courses in COURSES.items()
    for course in courses.by_name.values()
    for lesson in course.lessons
]
WORDS_A_SECOND, SECONDS_A_STEP = 3, 3


def opened(game_id, lesson):
    game = load_kits()[game_id].game
    match = Match(game, game.options.read(lesson.opening.options), lesson.opening.players)
    for entry in lesson.opening.log:
        match.apply(entry)
    return match


@pytest.mark.parametrize(("game_id", "lesson"), LESSONS)
def test_each_step_is_legal_and_the_page_offers_the_learner_that_move_alone(game_id, lesson):
    match, presenter = opened(game_id, lesson), load_kits()[game_id].presenter
    assert lesson.steps[0].say
    for step in lesson.steps:
        if isinstance(step.move, Remark):
            assert match.game.hear((), step.move, match.state) == (step.move,)
            continue
        if step.move.seat == LEARNER:
            scene = scene_of(match, LEARNER, only=COURSES[game_id].taps(step.move, step.why))
            [form] = forms_offered(page_of(match, scene))
            assert match.game.read_entry(presenter.read_form(LEARNER, form)) == step.move
            assert step.say
            assert step.why
        match.apply(step.move)
        assert match.game.awaited(match.state) or match.result.finished, "It would need a shuffle or a deal"


@pytest.mark.parametrize("game_id", COURSES)
def test_the_basics_take_under_three_minutes_and_end_in_a_win(game_id):
    lessons = COURSES[game_id].by_name[BASICS].lessons
    said = [text for each in lessons for text in (each.closing, *(step.say for step in each.steps)) if text]
    steps = sum(len(each.steps) + 1 for each in lessons)
    assert len(re.findall(r"\S+", " ".join(said))) / WORDS_A_SECOND + steps * SECONDS_A_STEP < 180
    match = opened(game_id, lessons[-1])
    for step in lessons[-1].steps:
        match.apply(step.move)
    assert match.result.winners == (LEARNER,)


def test_the_fall_is_at_the_heights_that_its_guide_names():
    [lesson] = [each for each in COURSES["parachute"].by_name[BASICS].lessons if each.record.stem == "fall"]
    match, heights = opened("parachute", lesson), []
    for step in lesson.steps:
        heights.append((scene_of(match, 0).view.base, match.state.jammed))
        match.apply(step.move)
    assert [*heights, scene_of(match, 0).view.base] == [(80, False), (70, True), 60]
