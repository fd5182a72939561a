"""The guide at a lesson's table: what it says, and what it lets the learner do."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from app.features.lessons import actions
from app.features.lessons.kit import LEARNER, Courses
from app.features.lessons.progress import Progress, Script, progress_in
from app.rooms.actions.draft import Draft
from app.rooms.actions.play import MatchCursor
from app.rooms.roster import Visitor
from app.rooms.state import RoomState
from app.web.language.words import _
from app.web.rendering.regions import Region, shared_region
from app.web.room.guide import Deed
from app.web.site import Site
from app.web.table.controls import Only
from app.web.table.scene import LogLine, Presenter, Scene
from engine.entries import Json, Seat
from engine.events import Event
from engine.game import AnyGame
from engine.refusals import Phrase


class Speech(NamedTuple):
    title: Phrase
    number: int
    lessons: int
    sentence: Phrase
    way_on: Literal["", "next", "by itself", "done"]
    hints: str


class LessonGuide:
    def __init__(self, site: Site) -> None:
        self._courses, self._root = site.extras(Courses), site.settings.root

    def presenter(self, state: RoomState, usual: Presenter) -> Presenter:
        return _GuidedPresenter(state, usual, self._courses[state.game.id], self._root)

    def act(self, draft: Draft, visitor: Visitor, seen: MatchCursor, deed: Deed) -> None:
        draft.require_player(visitor)
        progress = progress_in(draft.saved, self._courses[draft.game.id])
        if deed == "go_on":
            actions.go_on(draft, progress, seen)
        elif deed == "skip":
            actions.skip(draft, progress, seen)
        else:
            actions.make_move(draft, progress, seen, deed)


class _GuidedPresenter:
    def __init__(self, state: RoomState, usual: Presenter, courses: Courses, root: str) -> None:
        self._state, self._usual, self._courses, self._root = state, usual, courses, root
        self.stage = usual.stage

    def regions(self, scene: Scene[Any]) -> list[Region]:
        if scene.seat != LEARNER:
            return self._usual.regions(scene)
        progress = progress_in(self._state, self._courses)
        step, why = progress.step, _(progress.why)
        only = Only(why, waits_for_reader=_way_on(progress) != "by itself")
        if step and progress.is_learners_move:
            only = self._courses.taps(step.move, why)
        scene = scene._replace(only=only, is_only_match=True)
        return [*self._usual.regions(scene), self._speech(progress, self._state.game)]

    def _speech(self, progress: Progress, game: AnyGame) -> Region:
        lesson, script = progress.lesson, Script.read(self._state.room.policy.script)
        hints = lesson.hints if progress.step is None else ""
        speech = Speech(
            lesson.title,
            progress.number,
            len(progress.course.lessons),
            progress.sentence,
            _way_on(progress),
            hints,
        )
        return shared_region(
            "guide", "features/lessons/guide.html", "guide", speech, game, script, self._root
        )

    def narrate(
        self, event: Event, names: Sequence[str], viewer: Seat | None, timed_out: bool = False
    ) -> LogLine | None:
        return self._usual.narrate(event, names, viewer, timed_out)

    def read_form(self, seat: Seat, form: Mapping[str, object]) -> Json:
        return self._usual.read_form(seat, form)


def _way_on(progress: Progress) -> Literal["", "next", "by itself", "done"]:
    if progress.step is None:
        return "done" if progress.is_last_lesson else "next"
    if progress.is_learners_move:
        return ""
    return "next" if progress.step.say else "by itself"
