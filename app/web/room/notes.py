"""A room's notes in words."""

from markupsafe import Markup, escape

from app.store.values import Called, Note, Topic
from app.web.language.terms import as_name, name_of
from app.web.language.words import _
from app.web.rendering.templates import macro
from engine.refusals import Phrase

SENTENCES: dict[Topic, Phrase] = {
    "abandoned": Phrase("The host ended the match."),
    "asked_to_play": Phrase("%(name)s would like to play."),
    "back": Phrase("%(name)s is back."),
    "chat_off": Phrase("The host turned the chat off."),
    "chat_on": Phrase("The host turned the chat on."),
    "ended_by_organiser": Phrase("The organiser ended the match."),
    "forfeited": Phrase("%(name)s left the match, and forfeits it."),
    "handed_over": Phrase("%(host)s handed %(name)s's seat to %(newcomer)s."),
    "play_test": Phrase(
        "The test’s designer gets the moves of your first match and any answers that you give, "
        "with no names and no chat."
    ),
    "removed": Phrase("The host removed %(name)s."),
    "restored": Phrase("The organiser gave %(name)s’s place to a new device."),
    "retry": Phrase("This match is tried again from a replay, and counts in no record of wins."),
    "seat_freed": Phrase("%(host)s freed %(name)s's seat."),
    "set_deal": Phrase("These cards come from a replay. Seat %(num)s players to get the same hands."),
    "stand_in": Phrase("A bot stands in for %(name)s."),
    "take_backs_off": Phrase("The host turned take-backs off."),
    "take_backs_on": Phrase("The host turned take-backs on."),
    "thanks": Phrase("Thank you, %(name)s!"),
}


def note_item(note: Note, is_own: bool, can_report: bool = False) -> str:
    sentence = note.topic and _sentence(note.topic, note)
    return macro("room/talk.html", "said")(note, is_own, _speaker(note), sentence, can_report)


def report_item(note: Note) -> str:
    """Without its text, it says when that can be read."""
    return macro("room/talk.html", "reported")(note, _speaker(note))


def _speaker(note: Note) -> Markup:
    return _person(note.name or note.member) if note.member else as_name(note.name)


def _sentence(topic: Topic, note: Note) -> Markup:
    values = {place: fact if place == "num" else _person(fact) for place, fact in note.facts.items()}
    return escape(_(SENTENCES[topic])) % values


def _person(person: Called) -> Markup:
    return as_name(person) if isinstance(person, str) else escape(name_of(person))
