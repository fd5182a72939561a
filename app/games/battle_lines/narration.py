"""Battle Lines' events as sentences."""

from app.web.language.cards import card_name, rank_name
from app.web.language.words import _, cached_by_language, ngettext, sentences
from app.web.table.scene import LogLine
from app.web.table.words import Voice
from engine.battle_lines import events
from engine.battle_lines.state import Clash, Fight, other
from engine.cards import Card, Cards
from engine.entries import Seat
from engine.events import Event

_SHOWN_BY_THE_TABLE = (events.LineDealt, events.LinesShown, events.FirstTurnGiven)
_PLACES = ("\0", "\1")  # for the seats' names, which hold no control characters


@cached_by_language(4096)
def force(cards: Cards) -> str:
    """What one side put into a clash: "king", "3 + 5"."""
    return " + ".join(map(rank_name, cards))


def spoils(clashes: tuple[Clash, ...]) -> int:
    return sum([len(first) + len(second) for _kind, (first, second) in clashes])


def narrate(event: Event, voice: Voice) -> LogLine | None:
    # Every viewer hears of these with every hand, and a `match` tries its patterns slowly.
    if isinstance(event, events.Fought):
        return _fought(event.fight, voice)
    if isinstance(event, _SHOWN_BY_THE_TABLE):
        return None
    match event:
        case events.HandBegan(hand):
            return LogLine(_("Hand %(hand)s.", hand=hand))
        case events.LeftoversKept(seat, cards):
            count = len(cards)
            yours = ngettext("You kept %(num)s unfought card.", "You kept %(num)s unfought cards.", count)
            theirs = ngettext(
                "%(name)s kept %(num)s unfought card.", "%(name)s kept %(num)s unfought cards.", count
            )
            return LogLine(voice.say(seat, yours, theirs, num=count))
        case events.MatchEnded(ending, scores, winners):
            how = _("The score is %(most)s to %(least)s.", most=max(scores), least=min(scores))
            if ending == "four_kings":
                how = all_four_kings(winners[0], voice)
            return LogLine(sentences(voice.victory(winners), how), notable=True)
    return _of_a_variant(event, voice)


def _fought(fight: Fight, voice: Voice) -> LogLine:
    if len(fight.clashes) > 1 or len(fight.slots) > 1:
        return LogLine(sentences(*_story(fight, voice), _outcome(fight, voice)), len(fight.clashes) > 1)
    (first,), (second,) = fight.clashes[0].cards
    told = _duel(fight.attacker, first[0], second[0], fight.winner, voice.viewer)
    return LogLine(told.replace(_PLACES[0], voice.names[0]).replace(_PLACES[1], voice.names[1]))


@cached_by_language(4096)
def _duel(attacker: Seat | None, first: str, second: str, winner: Seat | None, viewer: Seat | None) -> str:
    """Most fights are one rank against another. The sentence has a place for each seat's name."""
    fight = Fight(attacker, (), None, (Clash("opening", ((first,), (second,))),), winner)
    voice = Voice(_PLACES, viewer)
    return sentences(*_story(fight, voice), _outcome(fight, voice))


def all_four_kings(seat: Seat, voice: Voice) -> str:
    return voice.say(seat, _("You own all four kings."), _("%(name)s owns all four kings."))


def _of_a_variant(event: Event, voice: Voice) -> LogLine | None:
    match event:
        case events.Arranged(seat) if voice.timed_out:
            yours = _("The timer, for you, chose which cards to show.")
            return LogLine(voice.say(seat, yours, _("The timer, for %(name)s, chose which cards to show.")))
        case events.Arranged(seat):
            return LogLine(
                voice.say(seat, _("You chose which cards to show."), _("%(name)s chose which cards to show."))
            )
        case events.Spied(seat, _slot, spy, at):
            return LogLine(_spied(seat, spy, at + 1, voice), notable=True)
        case events.SpyReported(_seat, _at, card):
            return LogLine(_("It is the %(card)s.", card=card_name(card)))
        case events.AceOffered(seat, fight):
            story = [] if fight.clashes[-1].kind == "ace" else _story(fight, voice)
            return LogLine(sentences(*story, may_answer(seat, voice)))
        case events.AceAnswered(seat, played):
            return LogLine(_answered(seat, played, voice), played)
        case events.Recycled(seat, count):
            yours = ngettext(
                "You shuffled %(num)s won card back under the deck.",
                "You shuffled %(num)s won cards back under the deck.",
                count,
            )
            theirs = ngettext(
                "%(name)s shuffled %(num)s won card back under the deck.",
                "%(name)s shuffled %(num)s won cards back under the deck.",
                count,
            )
            return LogLine(voice.say(seat, yours, theirs, num=count))
    return None


def may_answer(seat: Seat, voice: Voice) -> str:
    return voice.say(seat, _("You may answer with the ace."), _("%(name)s may answer with the ace."))


def _answered(seat: Seat, played: bool, voice: Voice) -> str:
    if played:
        return voice.say(
            seat, _("You played the ace in the hole!"), _("%(name)s played the ace in the hole!")
        )
    if voice.timed_out:
        return voice.say(seat, _("The timer, for you, yielded."), _("The timer, for %(name)s, yielded."))
    return voice.say(seat, _("You yielded."), _("%(name)s yielded."))


def _spied(seat: Seat, spy: Card, place: int, voice: Voice) -> str:
    if voice.viewer == seat:
        sentence = _("Your %(card)s spied on %(rival)s’s card %(place)s.")
    elif voice.viewer is None:
        sentence = _("%(name)s’s %(card)s spied on %(rival)s’s card %(place)s.")
    else:
        sentence = _("%(name)s’s %(card)s spied on your card %(place)s.")
    names = {"name": voice.names[seat], "rival": voice.names[other(seat)]}
    return sentence % {**names, "card": rank_name(spy), "place": place}


def _outcome(fight: Fight, voice: Voice) -> str:
    if fight.winner is None:
        return _("Each took their own back.")
    count = spoils(fight.clashes)
    name = None if fight.winner == voice.viewer else voice.names[fight.winner]
    return _took(name is None, fight.attacker is None, count) % {"name": name, "num": count}


@cached_by_language(256)
def _took(is_you: bool, is_initiative: bool, count: int) -> str:
    if is_initiative and is_you:
        return ngettext(
            "You took %(num)s card and the first turn.", "You took %(num)s cards and the first turn.", count
        )
    if is_initiative:
        return ngettext(
            "%(name)s took %(num)s card and the first turn.",
            "%(name)s took %(num)s cards and the first turn.",
            count,
        )
    if is_you:
        return ngettext("You took %(num)s card.", "You took %(num)s cards.", count)
    return ngettext("%(name)s took %(num)s card.", "%(name)s took %(num)s cards.", count)


def _story(fight: Fight, voice: Voice) -> list[str]:
    first = fight.attacker if fight.attacker is not None else voice.viewer or 0
    second, opening = other(first), fight.clashes[0].cards
    sides = {
        "name": voice.names[first],
        "card": force(opening[first]),
        "rival": voice.names[second],
        "against": force(opening[second]),
    }
    story = [_opening(fight.attacker, voice.viewer) % sides]
    for kind, cards in fight.clashes[1:]:
        if kind == "battle":
            story.append(
                _(
                    "Battle: %(card)s against %(against)s.",
                    card=force(cards[first]),
                    against=force(cards[second]),
                )
            )
        else:
            story.append(
                voice.say(0 if cards[0] else 1, _("Your ace joined in."), _("%(name)s’s ace joined in."))
            )
    return story


def _opening(attacker: Seat | None, viewer: Seat | None) -> str:
    if attacker is None and viewer is None:
        return _("Initiative: %(name)s’s %(card)s against %(rival)s’s %(against)s.")
    if attacker is None:
        return _("Initiative: your %(card)s against %(rival)s’s %(against)s.")
    if viewer is None:
        return _("%(name)s’s %(card)s attacked %(rival)s’s %(against)s.")
    if viewer == attacker:
        return _("Your %(card)s attacked %(rival)s’s %(against)s.")
    return _("%(name)s’s %(card)s attacked your %(against)s.")
