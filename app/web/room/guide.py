"""A room whose policy has a `script` is played with a guide, which the feature of its kind provides."""

from typing import Literal, Protocol, TypeAlias

from app.rooms.actions.draft import Draft
from app.rooms.actions.play import MatchCursor
from app.rooms.roster import Visitor
from app.rooms.state import RoomState
from app.web.table.scene import Presenter
from engine.entries import Move
from engine.talk import Remark

Deed: TypeAlias = Move | Remark | Literal["go_on", "skip"]


class Guide(Protocol):
    def presenter(self, state: RoomState, usual: Presenter) -> Presenter:
        """One that narrows what can be done, and adds a region with the id `guide`."""

    def act(self, draft: Draft, visitor: Visitor, seen: MatchCursor, deed: Deed) -> None:
        """It takes the place of making a move."""
