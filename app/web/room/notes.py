"""A room's notes in words."""

from markupsafe import Markup, escape

from app.rooms.state import RoomState
from app.store.values import Called, Note, Topic
from app.web.language.cards import a_rank
from app.web.language.terms import as_name, name_of
from app.web.language.words import _
from app.web.rendering.slots import NO_SLOTS, Slots
from app.web.rendering.templates import macro
from engine.entries import Seat
from engine.refusals import Phrase

SENTENCES: dict[Topic, Phrase] = {
    "abandoned": Phrase("The host ended the match."),
    "aids_off": Phrase("The host turned the card counting off."),
    "aids_on": Phrase("The host turned the card counting on."),
    "asked_to_play": Phrase("%(name)s would like to play."),
    "back": Phrase("%(name)s is back."),
    "chat_off": Phrase("The host turned the chat off."),
    "chat_on": Phrase("The host turned the chat on."),
    "deserted": Phrase("Nobody has been here for a while, so the match was ended."),
    "nobody_came": Phrase("Neither player came, so neither scores."),
    "stayed_away": Phrase("%(name)s is away and ran out of time, and so forfeits the match."),
    "forfeited": Phrase("%(name)s left the match, and forfeits it."),
    "granted": Phrase("%(name)s granted %(wisher)s’s wish."),
    "handed_over": Phrase("%(host)s handed %(name)s's seat to %(newcomer)s."),
    "hour_more": Phrase("The site was down at the deadline, so there is an hour more."),
    "missed_turns": Phrase("%(name)s missed three turns in a row, and so forfeits the match."),
    "new_host": Phrase("The host has gone for good, so %(name)s is the host now."),
    "removed": Phrase("The host removed %(name)s."),
    "says_go": Phrase("Go ahead"),
    "says_good_luck": Phrase("Good luck!"),
    "says_have": Phrase("I have %(card)s"),
    "says_oops": Phrase("Oops!"),
    "says_point": Phrase("Here, on %(card)s"),
    "says_thanks": Phrase("Thanks!"),
    "says_wait": Phrase("Wait"),
    "says_want": Phrase("Leave me %(card)s"),
    "says_well_played": Phrase("Well played!"),
    "seat_freed": Phrase("%(host)s freed %(name)s's seat."),
    "sits_unnamed": Phrase("%(name)s cannot choose a name in a listed room, since their network is barred."),
    "stand_in": Phrase("A bot stands in for %(name)s."),
    "struck": Phrase("A line was removed by whoever runs this site."),
    "take_backs_off": Phrase("The host turned take-backs off."),
    "take_backs_on": Phrase("The host turned take-backs on."),
    "talk_off": Phrase("The host turned table talk off."),
    "talk_on": Phrase("The host turned table talk on."),
    "thanks": Phrase("Thank you, %(name)s!"),
}


def note_item(
    note: Note,
    is_own: bool,
    tell_host: bool = False,
    tell_site: str = "",
    slots: Slots = NO_SLOTS,
    seat: Seat | None = None,
) -> str:
    """The two `tell`s are the ways in which its reader can report it."""
    sentence = note.topic and _sentence(note.topic, note, slots)
    if note.topic and not sentence:
        return ""  # a timer that goes on with its turn, or news from a feature that the site no longer has
    return macro("room/talk.html", "said")(note, is_own, _speaker(note), sentence, tell_host, tell_site, seat)


def closing_news(state: RoomState, slots: Slots) -> str:
    """The news that came with the end of a match that was cut short, as plain text."""
    at_the_end = (state.room.match, state.match.seq if state.match else 0)
    for note in reversed(state.notes):
        if (note.match, note.seq) == at_the_end and note.topic and note.facts.get("ends_match"):
            return _sentence(note.topic, note, slots).striptags()
    return ""


def report_item(note: Note) -> str:
    """Without its text, it says when that can be read."""
    return macro("room/talk.html", "reported")(note, _speaker(note))


def _speaker(note: Note) -> Markup:
    return _person(note.name or note.member) if note.member else as_name(note.name)


def _sentence(topic: Topic, note: Note, slots: Slots) -> Markup:
    values = {place: _in_words(place, fact) for place, fact in note.facts.items()}
    return escape(_(SENTENCES[topic])) % values if topic in SENTENCES else slots("news", topic, values)


def _in_words(place: str, fact: Called) -> object:
    if place == "card":
        return a_rank(str(fact))
    return fact if place in ("num", "ends_match") else _person(fact)


def _person(person: Called) -> Markup:
    return as_name(person) if isinstance(person, str) else escape(name_of(person))
