"""What a page can ask for besides a move: each `do`, and the action that it stands for."""

from collections.abc import Callable

from app.rooms.actions import absence, gallery, lifecycle, over_days, remarks, seating, stepping_up, talk
from app.rooms.actions.draft import Draft
from app.rooms.roster import Visitor
from app.web.api.schemas import KeptRank, Said
from app.web.http.bodies import as_model, whole_number
from app.web.room.option_forms import optional_number, read_options, read_take_backs, read_timer
from engine.entries import Json
from engine.refusals import Malformed, quoted

Command = Callable[[Draft, Visitor, Json], object]


def _plain(action: Callable[[Draft, Visitor], object]) -> Command:
    return lambda draft, visitor, _: action(draft, visitor)


def _with(action: Callable[[Draft, Visitor, bool], object], value: bool) -> Command:
    return lambda draft, visitor, _: action(draft, visitor, value)


def _with_text(action: Callable[[Draft, Visitor, object], object], name: str) -> Command:
    return lambda draft, visitor, form: action(draft, visitor, form.get(name))


def _with_numbers(action: Callable[..., object], *names: str) -> Command:
    return lambda draft, visitor, form: action(draft, visitor, *(whole_number(form, name) for name in names))


def _with_number_or_none(action: Callable[[Draft, Visitor, int | None], object], name: str) -> Command:
    return lambda draft, visitor, form: action(draft, visitor, optional_number(form, name))


def _keep(is_kept: bool) -> Command:
    return lambda draft, visitor, form: over_days.keep_rank(
        draft, visitor, as_model(form, KeptRank).rank, is_kept
    )


def _set_rules(draft: Draft, visitor: Visitor, form: Json) -> None:
    timer = read_timer(form) if "move_seconds" in form else draft.room.move_seconds
    lifecycle.set_rules(draft, visitor, read_options(draft.game, form), timer)
    if "every_option" in form:
        lifecycle.set_take_backs(draft, visitor, read_take_backs(form))


def _set_listings(draft: Draft, visitor: Visitor, form: Json) -> None:
    lifecycle.set_listed(draft, visitor, "listed" in form)
    lifecycle.set_wants_players(draft, visitor, "wants_players" in form)


COMMANDS: dict[str, Command] = {
    "sit": _with_text(seating.sit, "name"),
    "rename": _with_text(seating.rename, "name"),
    "stand": _with_numbers(seating.stand, "seat"),
    "add_bot": _with_text(seating.add_bot, "level"),
    "ask_to_play": _with_text(seating.ask_to_play, "name"),
    "stop_waiting": _plain(seating.stop_waiting),
    "hand_over": _with_numbers(seating.hand_over, "seat", "member"),
    "stand_in": _with_numbers(seating.let_bot_stand_in, "seat"),
    "come_back": _plain(absence.take_over),
    "set_rules": _set_rules,
    "set_days": _with_number_or_none(over_days.choose_pace, "move_days"),
    "set_start": _with_number_or_none(lifecycle.set_starts_with, "starts_with"),
    "keep": _keep(True),
    "give": _keep(False),
    "set_listings": _set_listings,
    "list": _with(lifecycle.set_listed, True),
    "unlist": _with(lifecycle.set_listed, False),
    "allow_take_backs": _with(lifecycle.set_take_backs, True),
    "forbid_take_backs": _with(lifecycle.set_take_backs, False),
    "aids_on": _with(lifecycle.set_aids, True),
    "aids_off": _with(lifecycle.set_aids, False),
    "step_up": _plain(stepping_up.step_up),
    "chat_on": _with(talk.set_chat, True),
    "chat_off": _with(talk.set_chat, False),
    "start": _plain(lifecycle.start),
    "abandon": _plain(lifecycle.abandon),
    "forfeit": _plain(lifecycle.forfeit),
    "rematch": _plain(lifecycle.offer_rematch),
    "lobby": _plain(lifecycle.back_to_lobby),
    "delete": _plain(lifecycle.delete),
    "say": _with_text(talk.say, "text"),
    "remark": lambda draft, visitor, form: remarks.make_remark(draft, visitor, as_model(form, Said).remark()),
    "talk_on": _with(remarks.set_table_talk, True),
    "talk_off": _with(remarks.set_table_talk, False),
    "decline": _plain(talk.decline),
    "thank": _with_numbers(talk.thank, "seat"),
    "ready": _plain(talk.ready),
    "mute": lambda draft, visitor, form: talk.mute(draft, visitor, whole_number(form, "member"), True),
    "unmute": lambda draft, visitor, form: talk.mute(draft, visitor, whole_number(form, "member"), False),
    "report": _with_numbers(gallery.report, "line"),
    "readmit": _with_numbers(talk.readmit, "member"),
    "remove": _with_numbers(talk.remove, "member"),
}


def find_command(name: object) -> Command:
    if not isinstance(name, str) or name not in COMMANDS:
        raise Malformed("malformed", "A page cannot ask for %(asked)s.", asked=quoted(name))
    return COMMANDS[name]
