"""A notification's words, in the language at hand. They name no card."""

import time

from app.features.notifications.values import Notice
from app.rooms.names import isolated
from app.store.values import Member, Room
from app.web.language.words import _, duration, listed
from engine.catalog import find_game


def title_and_body(notice: Notice, room: Room, reader: Member) -> tuple[str, str]:
    others = [isolated(each.name) for each in room.members if each.seat is not None and each.id != reader.id]
    body = _("%(game)s with %(names)s", game=_(find_game(room.game).title), names=listed(others))
    match notice.occasion:
        case "turn":
            return _("Your turn"), body
        case "reminder":
            return _("They are waiting for your move"), body
        case "deadline":
            left = max(60, (room.deadline or 0) - time.time())
            return _("%(time)s left to move", time=duration(round(left, -1))), body
        case "ended":
            return _("The match is over"), body
        case "table_ready":
            return _("Your next table is ready"), body
        case "table_open":
            return _("A table is open in your group"), body
        case "challenge":
            return _("You are challenged"), body
        case "sat_down":
            [name] = [isolated(each.name) for each in room.members if str(each.id) == notice.about]
            return _("%(name)s has sat down", name=name), body
