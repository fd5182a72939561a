"""The sentence and the buttons for each moment of Battle Lines."""

from collections.abc import Iterable

from app.games.battle_lines.narration import may_answer, spoils
from app.web.language.cards import a_rank
from app.web.language.words import _, cached_by_language, capital, counted
from app.web.table.controls import Button, Controls, Offer, Preference, Prompt, messages
from app.web.table.scene import Scene
from app.web.table.words import Voice
from engine.battle_lines.moves import Arrange, Attack, Spy
from engine.battle_lines.state import other
from engine.battle_lines.view import View
from engine.cards import rank_of
from engine.entries import Move, Seat

_SPY, _SHOW = "spy", "show-line"
_PICKED = "{cards}"


def controls(scene: Scene[View], voice: Voice) -> Controls:
    view, seat = scene.view, scene.seat
    if scene.result.finished or not scene.awaited:
        return Controls(Prompt(_("The match is over.") if scene.result.finished else _("Dealing.")))
    if seat is None or scene.replay:
        return Controls(_watching(scene, voice))
    keep_ace = None
    if view.sides[seat].ace_in_hole and view.phase != "arranging":
        keep_ace = Preference("keep-ace", _("Keep my ace for this hand (stop asking)"), scope=str(view.hand))
    if seat not in scene.awaited:
        return Controls(_waiting(view, voice, seat), (), keep_ace)
    if view.phase == "arranging":
        moves = [move for move in scene.legal if isinstance(move, Arrange)]
        return Controls(_arranging(moves, _goal(view)), (Button(_SHOW, _("Confirm my line"), primary=True),))
    if view.phase == "answering":
        play = Button("play-ace", _("Play my ace"), messages({"move": "ace"}), primary=True)
        give_way = Button("yield", _("Yield"), messages({"move": "yield"}), auto=True, wait=1200)
        return Controls(_answering(view, seat), (play, give_way), keep_ace)
    deuces, spy_rank = view.options.deuces_over_aces, view.options.spy_rank
    return Controls(*_attacking(tuple(scene.legal), _first_topics(view), deuces, spy_rank), keep_ace)


def _goal(view: View) -> str:
    return "kings" if view.options.recycle == "kings" else "goal"


def _first_topics(view: View) -> tuple[str, ...]:
    """The goal, and then the hint for the latest fight."""
    fight, goal = view.fight, _goal(view)
    if fight and fight.attacker is None:
        initiative = "low-initiative" if view.options.low_initiative else "initiative"
        return (goal, initiative, "battle") if len(fight.clashes) > 1 else (goal, initiative)
    return (goal, "battle") if fight and fight.clashes[-1].kind == "battle" else (goal,)


def _watching(scene: Scene[View], voice: Voice) -> Prompt:
    phase, seat = scene.view.phase, scene.awaited[0]
    if phase == "arranging" and len(scene.awaited) > 1:
        return Prompt(_("Both must choose which cards to show."))
    if phase == "arranging":
        return Prompt(
            voice.say(
                seat,
                _("You must choose which cards to show."),
                _("%(name)s must choose which cards to show."),
            )
        )
    if phase == "answering":
        return Prompt(may_answer(seat, voice))
    turn = voice.say(seat, _("Your turn to attack."), _("%(name)s’s turn to attack."))
    return Prompt(turn, topics="" if scene.replay else _goal(scene.view))


def _waiting(view: View, voice: Voice, seat: Seat) -> Prompt:
    rival = voice.names[other(seat)]
    if view.phase == "arranging":
        return Prompt(
            _("Waiting for %(name)s to choose which cards to show.", name=rival),
            why=_("Your line is chosen."),
        )
    if view.phase == "answering":
        waiting = _("Waiting for %(name)s to play the ace or yield.", name=rival)
    else:
        waiting = _("Waiting for %(name)s to attack.", name=rival)
    topics = " ".join(_first_topics(view)) if view.hand == 1 else _goal(view)
    return Prompt(waiting, why=_("It is not your turn yet."), topics=topics)


def _arranging(moves: list[Arrange], goal: str) -> Prompt:
    least, most = len(moves[0].up), len(moves[-1].up)
    ready = _("Your %(cards)s will be face up. Confirm when ready.", cards=_PICKED)
    say = tuple(
        ready if count >= least else counted("Tap %(num)s more.", "Tap %(num)s more.", least - count)
        for count in range(1, most + 1)
    )
    wanted = _("Tap any cards, or none, to turn face up.")
    if least == most:
        wanted = counted("Tap %(num)s card to turn face up.", "Tap %(num)s cards to turn face up.", most)
    picks = _ids("near", (slot for move in moves for slot in move.up))
    why = _("First choose which of your own cards to show.")
    offer = Offer("arrange", "up", picks, (_SHOW,), say, least, most, why)
    return Prompt(_("Set your line."), wanted, "turn", (offer,), topics=f"{goal} arrange")


def _answering(view: View, seat: Seat) -> Prompt:
    assert view.fight is not None
    lead = _("You are losing this fight.")
    if view.fight.clashes[-1].kind == "ace":
        lead, rest = _("Their ace turned the fight."), _("Play yours to force a battle, or yield.")
    elif view.sides[other(seat)].ace_in_hole:
        rest = _("Play your ace, or yield. They may answer with theirs.")
    else:
        rest = counted(
            "Play your ace to take the %(num)s card, or yield.",
            "Play your ace to take the %(num)s cards, or yield.",
            spoils(view.fight.clashes),
        )
    return Prompt(lead, rest, "turn", why=_("First play your ace, or yield."), topics="ace")


def _ids(side: str, slots: Iterable[int]) -> tuple[str, ...]:
    return tuple(f"{side}-{slot}" for slot in sorted(set(slots)))


def _offer(name: str, moves: list[Attack] | list[Spy], *say: str) -> Offer:
    picks = _ids("near", (slot for move in moves for slot in move.slots))
    targets = _ids("far", (move.at for move in moves))
    return Offer(name, "with", picks, targets, say, most=len(say), forced=len(picks) == 1)


@cached_by_language(2048)
def _attacking(
    legal: tuple[Move, ...], first_topics: tuple[str, ...], deuces: bool, spy_rank: int
) -> tuple[Prompt, tuple[Button, ...]]:
    attacks = [move for move in legal if isinstance(move, Attack)]
    offers = [_offer("attack", attacks, _("Tap a card above for your %(cards)s to attack.", cards=_PICKED))]
    topics = [*first_topics, "hidden"]
    if flanks := [move for move in attacks if len(move.slots) > 1]:
        alone = _("Tap a card above to attack, or another low card to flank.")
        offers.insert(
            0,
            _offer(
                "attack", flanks, alone, _("Tap a card above for your %(cards)s to flank.", cards=_PICKED)
            ),
        )
        topics.append("flank")
    buttons: tuple[Button, ...] = ()
    if missions := [move for move in legal if isinstance(move, Spy)]:
        spy = a_rank(rank_of(spy_rank))
        offer = _offer("spy", missions, _("Tap a marked card above to spy on it."))
        why = _("%(card)s spies on a face-down card that you have not seen.", card=capital(spy))
        offers.append(offer._replace(mode=_SPY, why=why))
        buttons = (Button(_SPY, _("Spy with %(card)s", card=spy)),)
        topics.insert(len(first_topics), "spy")
    topics += ["deuces"] * deuces
    prompt = Prompt(
        _("Your turn."), _("Tap one of your cards."), "turn", tuple(offers), topics=" ".join(topics)
    )
    return prompt, buttons
