"""How far a learner has got. It all follows from their room: a match is a lesson, and an entry a step."""

from typing import NamedTuple

from app.features.lessons.kit import LEARNER, Course, Courses, Lesson, Step
from app.rooms.state import RoomState
from engine.entries import Move
from engine.refusals import Phrase
from engine.talk import Talk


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
    moves = [step.move for step in lesson.steps if isinstance(step.move, Move)]
    moves_made = len(log) - len(lesson.opening.log)
    if moves_made < 0 or log != [*lesson.opening.log, *moves[:moves_made]]:
        return Progress(course, number, len(lesson.steps))
    return Progress(course, number, _steps_made(lesson, moves_made, state.room.talk))


def _steps_made(lesson: Lesson, moves_made: int, talk: Talk) -> int:
    """A remark is in no log. It has been made if it stands, or if a move has followed it."""
    standing = [remark.to_json() for remark in talk]
    for made, step in enumerate(lesson.steps):
        if not moves_made and step.move.to_json() not in standing:
            return made
        moves_made -= isinstance(step.move, Move)
    return len(lesson.steps)
