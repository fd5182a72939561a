"""How far a learner has got. It all follows from their room: a match is a lesson, and an entry a step."""

from typing import NamedTuple

from app.features.lessons.kit import LEARNER, Course, Courses, Lesson, Step
from app.rooms.state import RoomState
from engine.refusals import Phrase


class Script(NamedTuple):
    """What a room's policy keeps."""

    course: str
    came_from: str = ""  # the room to go back to

    def __str__(self) -> str:
        return f"{self.course} {self.came_from}".strip()

    @classmethod
    def read(cls, text: str | None) -> "Script":
        return cls(*(text or "").split())


class Progress(NamedTuple):
    course: Course
    number: int  # of the lesson, from 1
    steps_made: int

    @property
    def lesson(self) -> Lesson:
        return self.course.lessons[self.number - 1]

    @property
    def step(self) -> Step | None:
        """The one that is due."""
        return next(iter(self.lesson.steps[self.steps_made :]), None)

    @property
    def is_learners_move(self) -> bool:
        return self.step is not None and self.step.move.seat == LEARNER

    @property
    def is_last_lesson(self) -> bool:
        return self.number == len(self.course.lessons)

    @property
    def why(self) -> Phrase:
        """The answer to a move that is not wanted."""
        if self.step and self.step.why:
            return self.step.why
        return Phrase("Not just yet. See what your guide says first.")

    @property
    def sentence(self) -> Phrase:
        if self.step is None:
            return self.lesson.closing
        return next(each.say for each in reversed(self.lesson.steps[: self.steps_made + 1]) if each.say)


def progress_in(state: RoomState, courses: Courses) -> Progress:
    """A lesson that has been rewritten since its room was made counts as over."""
    course = courses.by_name[Script.read(state.room.policy.script).course]
    number = min(state.room.match, len(course.lessons))
    lesson, log = course.lessons[number - 1], state.match.log if state.match else []
    planned = [*lesson.opening.log, *(step.move for step in lesson.steps)]
    steps_made = len(log) - len(lesson.opening.log)
    is_on_course = steps_made >= 0 and log == planned[: len(log)]
    return Progress(course, number, steps_made if is_on_course else len(lesson.steps))
