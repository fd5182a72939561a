"""What happens in a room of lessons. Its other seats move only when the learner's page says to go on."""

from app.features.lessons.kit import LEARNER, Course, Lesson, Step
from app.features.lessons.progress import Progress, Script
from app.rooms.actions import lifecycle, play, remarks, seating
from app.rooms.actions.draft import Draft
from app.rooms.actions.play import MatchCursor
from app.rooms.live import LiveRoom
from app.rooms.registry import RoomRegistry
from app.store.policy import ARRANGED
from app.store.values import PlayerId
from engine.entries import Move
from engine.game import AnyGame
from engine.match import Match
from engine.refusals import Refusal
from engine.talk import Remark

LESSON = "lesson"  # its kind of room
POLICY = ARRANGED._replace(admits_people=False, may_forfeit=False, counts=False)


async def open_course(
    rooms: RoomRegistry, game: AnyGame, course: Course, script: Script, player: PlayerId, name: str
) -> LiveRoom:
    def set_up(draft: Draft) -> None:
        draft.add_member(name=name, seat=LEARNER, player=player)
        for _ in range(1, course.lessons[0].opening.players):
            seating.seat_bot(draft, "easy")
        _begin(draft, course.lessons[0])

    room = lifecycle.new_room(game, game.options.read({}), None, policy=POLICY._replace(script=str(script)))
    return await rooms.create(room._replace(kind=LESSON), set_up)


def _begin(draft: Draft, lesson: Lesson) -> None:
    draft.update(
        options=lesson.opening.options,
        policy=draft.room.policy._replace(aids=lesson.aids, table_talk=lesson.talk),
    )
    lifecycle.begin_midway(draft, lesson.opening.log)


def make_move(draft: Draft, progress: Progress, seen: MatchCursor, move: Move | Remark) -> None:
    match, step = play.fresh_match(draft, LEARNER, seen), progress.step
    if step is None or not progress.is_learners_move or not _is_same(move, step.move):
        raise Refusal("not_this_move", progress.why)
    _take_step(draft, match, step)


def _take_step(draft: Draft, match: Match, step: Step) -> None:
    if isinstance(step.move, Remark):
        remarks.speak(draft, step.move)
    else:
        lifecycle.play_on(draft, match, step.move)


def _is_same(move: Move | Remark, wanted: Move | Remark) -> bool:
    """Cards and slots may be picked in any order."""

    def fields(each: Move | Remark) -> dict[str, object]:
        return {
            name: sorted(value) if isinstance(value, list) else value
            for name, value in each.to_json().items()
        }

    return fields(move) == fields(wanted)


def go_on(draft: Draft, progress: Progress, seen: MatchCursor) -> None:
    """A second tap, or a second device, has seen an earlier position and so does nothing."""
    if (
        draft.match is None
        or seen != MatchCursor(draft.match.seq, draft.room.match)
        or progress.is_learners_move
    ):
        return
    if progress.step:
        _take_step(draft, draft.match, progress.step)
    else:
        skip(draft, progress, seen)


def skip(draft: Draft, progress: Progress, seen: MatchCursor) -> None:
    """The lesson's match is dropped, since nothing keeps it."""
    if seen.match == draft.room.match and not progress.is_last_lesson:
        draft.update(matches=())
        lifecycle.open_lobby(draft)
        _begin(draft, progress.course.lessons[progress.number])
