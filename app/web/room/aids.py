"""The card counting on a viewer's page."""

from dataclasses import dataclass

from app.rooms.state import RoomState
from app.web.game_kit import Aid, GameKit
from app.web.rendering.regions import ReadyRegion, Region
from engine.entries import Seat

NO_AID = ReadyRegion("aid", '<i id="aid" hidden></i>')


@dataclass(slots=True)
class _Following:
    aid: Aid
    events: int = 0  # how many of the match's it has been through
    region: Region = NO_AID


def aid_region(state: RoomState, kit: GameKit, seat: Seat | None) -> Region:
    match = state.playing
    if match is None or kit.aid is None or not state.room.policy.aids:
        return NO_AID
    following: _Following | None = state.per_match.get(("aid", seat))
    if following is None:
        following = state.per_match["aid", seat] = _Following(kit.aid(match.options, seat))
    aid, events = following.aid, match.events
    if following.events < len(events):
        for _, event in events[following.events :]:
            if event.visible_to(seat):
                aid.follow(event)
        following.events = len(events)
        following.region = ReadyRegion("aid", f'<i id="aid" data-mark="{aid.mark()}" hidden></i>')
    return following.region
