"""What a table might try next: stronger bots for someone who has beaten them, or else the next preset."""

from typing import NamedTuple

from app.rooms.actions import lifecycle
from app.rooms.actions.draft import Draft
from app.rooms.roster import Visitor
from app.rooms.state import RoomState
from engine.options import Preset, Value
from engine.sight import LEVELS, Level


class Suggestion(NamedTuple):
    options: dict[str, Value]
    level: Level | None = None
    preset: Preset | None = None


def suggestion(state: RoomState) -> Suggestion | None:
    room, people = state.room, state.roster.people
    if state.ending != "played" or not room.policy.rules_change:
        return None
    levels = [LEVELS.index(member.bot) for member in state.roster.seats.values() if member.bot]
    has_beaten_them = len(people) == 1 and list(room.matches[-1].winners) == [people[0].seat]
    if has_beaten_them and (stronger := LEVELS[min(levels) + 1 :]):
        return Suggestion(dict(room.options), level=stronger[0])
    presets = state.game.presets
    played = [at for at, each in enumerate(presets) if each.options.items() <= room.options.items()]
    if not (later := presets[max(played, default=0) + 1 :]):
        return None
    # What no preset speaks of, such as the number of rounds, stays as the table has it.
    kept = {
        name: value
        for name, value in room.options.items()
        if all(name not in each.options for each in presets)
    }
    return Suggestion(kept | dict(later[0].options), preset=later[0])


def step_up(draft: Draft, visitor: Visitor) -> None:
    """Friends get the lobby first, to read the new rules."""
    draft.require_host(visitor)
    if (suggested := suggestion(draft.saved)) is None:
        return  # a second tap, or someone else's rematch came first
    lifecycle.open_lobby(draft)
    draft.update(options=draft.game.options.changed(draft.game.options.read(suggested.options)))
    for member in draft.roster.seats.values():
        if member.bot and suggested.level:
            draft.amend(member, bot=max(member.bot, suggested.level, key=LEVELS.index))
    if len(draft.roster.people) == 1 and len(draft.roster.seats) in draft.saved.sizes:
        lifecycle.begin_match(draft)
