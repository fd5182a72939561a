"""The words for what the engine and the rooms hold as facts: options, levels, people and refusals."""

from collections.abc import Iterable

from markupsafe import Markup, escape

from app.rooms.names import isolated
from app.rooms.roster import MAKER
from app.store.values import Called
from app.web.language.cards import a_rank, card_name
from app.web.language.catalogues import ENGLISH
from app.web.language.words import LANGUAGE, _, alternatives, capital, listed, number, pgettext
from engine.cards import AnyOfRank, ThisCard
from engine.options import Option, Value
from engine.refusals import Phrase, Refusal
from engine.sight import Level

_BOTS = {
    "random": Phrase("random bot"),
    "easy": Phrase("easy bot"),
    "normal": Phrase("normal bot"),
    "hard": Phrase("hard bot"),
}


def bot_name(level: Level) -> str:
    return _(_BOTS[level])


def name_of(person: Called) -> str:
    if isinstance(person, str):
        return isolated(person)
    return _("The host") if person == MAKER else _("Guest %(number)s", number=person)


def as_name(name: str) -> Markup:
    """Marked so that a browser's translator leaves it alone, and so that it can be cut short by itself."""
    return Markup('<bdi translate="no">%s</bdi>') % name


def as_names(names: Iterable[str]) -> Markup:
    return Markup(listed(map(as_name, names)))


def value_name(option: Option, value: Value) -> str:
    if isinstance(value, bool):
        return _("on") if value else _("off")
    return number(value) if isinstance(value, int) else pgettext(option.name, option.value_labels[value])


def other_values(option: Option) -> str:
    return alternatives(value_name(option, value) for value in option.values if value != option.default)


def setting_name(option: Option, value: Value) -> str:
    """The setting in a few words: "Flanking", "Rounds: 3"."""
    label = _(option.label)
    if value is True:
        return label
    if option.label.endswith("?"):
        return _("%(question)s %(answer)s", question=label, answer=value_name(option, value))
    return _("%(option)s: %(value)s", option=label, value=value_name(option, value))


def refusal_text(refusal: Refusal) -> str:
    return _(refusal.template, **{place: _value_text(value) for place, value in refusal.values.items()})


def refusal_html(refusal: Refusal) -> Markup:
    """What is meant for programs, and what is wrong inside a record, is told in English alone."""
    if LANGUAGE.get().tag == ENGLISH.tag or _(refusal.template) != refusal.template:
        return escape(refusal_text(refusal))
    reason = Markup('<span lang="en">%s</span>') % refusal.message
    return escape(_("That was not accepted. The reason, in English: %(reason)s")) % {"reason": reason}


def _value_text(value: object) -> str:
    match value:
        case Phrase():
            return _(value)
        case int():
            return number(value)
        case ThisCard(card):
            return card_name(card)
        case AnyOfRank(rank, opens_sentence):
            return capital(a_rank(rank)) if opens_sentence else a_rank(rank)
        case Refusal():
            return refusal_text(value)
    return str(value)
