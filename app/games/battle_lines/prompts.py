"""The sentence and the buttons for each moment of Battle Lines."""

from collections.abc import Iterable
from functools import lru_cache

from app.games.battle_lines.narration import spoils
from app.web.table.controls import Button, Controls, Offer, Preference, Prompt, messages
from app.web.table.scene import Scene
from app.web.table.words import Voice, counted
from engine.battle_lines.moves import Arrange, Attack, Spy
from engine.battle_lines.state import other
from engine.battle_lines.view import View
from engine.entries import Move, Seat

_SPY = Button("spy", "Spy with a jack")
_SHOW = Button("show-line", "Confirm my line", primary=True)
_PLAY_ACE = Button("play-ace", "Play my ace", messages({"move": "ace"}), primary=True)
_YIELD = Button("yield", "Yield", messages({"move": "yield"}), auto=True, wait=1200)


def controls(scene: Scene[View], voice: Voice) -> Controls:
    view, seat = scene.view, scene.seat
    if scene.result.finished or not scene.awaited:
        return Controls(Prompt("The match is over." if scene.result.finished else "Dealing."))
    if seat is None or scene.replay:
        return Controls(_watching(scene, voice))
    keep_ace = None
    if view.sides[seat].ace_in_hole and view.phase != "arranging":
        keep_ace = Preference("keep-ace", "Keep my ace for this hand (stop asking)", scope=str(view.hand))
    if seat not in scene.awaited:
        return Controls(_waiting(view, voice, seat), (), keep_ace)
    if view.phase == "arranging":
        moves = [move for move in scene.legal if isinstance(move, Arrange)]
        return Controls(_arranging(moves, _goal(view)), (_SHOW,))
    if view.phase == "answering":
        return Controls(_answering(view, seat), (_PLAY_ACE, _YIELD), keep_ace)
    return Controls(
        *_attacking(tuple(scene.legal), _first_topics(view), view.options.deuces_over_aces), keep_ace
    )


def _goal(view: View) -> str:
    return "kings" if view.options.recycle == "kings" else "goal"


def _first_topics(view: View) -> tuple[str, ...]:
    """The goal, and the hint for the fight in the middle. An initiative is soon gone, so its hint leads."""
    fight, goal = view.fight, _goal(view)
    if fight and fight.attacker is None:
        initiative = "low-initiative" if view.options.low_initiative else "initiative"
        return (initiative, goal, "battle") if len(fight.clashes) > 1 else (initiative, goal)
    return (goal, "battle") if fight and fight.clashes[-1].kind == "battle" else (goal,)


def _watching(scene: Scene[View], voice: Voice) -> Prompt:
    phase, who = scene.view.phase, voice.group(scene.awaited)
    if phase == "arranging":
        return Prompt(f"{who} must choose which cards to show.")
    if phase == "answering":
        return Prompt(f"{who} may answer with the ace.")
    return Prompt(
        f"{voice.whose(scene.awaited[0], opening=True)} turn to attack.",
        topics="" if scene.replay else _goal(scene.view),
    )


def _waiting(view: View, voice: Voice, seat: Seat) -> Prompt:
    rival = voice.whom(other(seat))
    if view.phase == "arranging":
        return Prompt(f"Waiting for {rival}", "to choose which cards to show.", why="Your line is chosen.")
    rest = "to play the ace or yield." if view.phase == "answering" else "to attack."
    topics = " ".join(_first_topics(view)) if view.hand == 1 else _goal(view)
    return Prompt(f"Waiting for {rival}", rest, why="It is not your turn yet.", topics=topics)


def _arranging(moves: list[Arrange], goal: str) -> Prompt:
    least, most = len(moves[0].up), len(moves[-1].up)
    ready = "Your {cards} will be face up. Confirm when ready."
    say = tuple(ready if count >= least else f"Tap {least - count} more." for count in range(1, most + 1))
    wanted = counted(most, "card") if least == most else "any cards, or none,"
    picks = _ids("near", (slot for move in moves for slot in move.up))
    why = "First choose which of your own cards to show."
    offer = Offer("arrange", "up", picks, (_SHOW.id,), say, least, most, why)
    return Prompt(
        "Set your line.", f"Tap {wanted} to turn face up.", "turn", (offer,), topics=f"{goal} arrange"
    )


def _answering(view: View, seat: Seat) -> Prompt:
    assert view.fight is not None
    if view.fight.clashes[-1].kind == "ace":
        lead, rest = "Their ace turned the fight.", "Play yours to force a battle, or yield."
    elif view.sides[other(seat)].ace_in_hole:
        lead, rest = "You are losing this fight.", "Play your ace, or yield. They may answer with theirs."
    else:
        lead, rest = (
            "You are losing this fight.",
            f"Play your ace to take the {spoils(view.fight.clashes)} cards, or yield.",
        )
    return Prompt(lead, rest, "turn", why="First play your ace, or yield.", topics="ace")


def _ids(side: str, slots: Iterable[int]) -> tuple[str, ...]:
    return tuple(f"{side}-{slot}" for slot in sorted(set(slots)))


def _offer(name: str, moves: list[Attack] | list[Spy], *say: str) -> Offer:
    picks = _ids("near", (slot for move in moves for slot in move.slots))
    targets = _ids("far", (move.at for move in moves))
    return Offer(name, "with", picks, targets, say, most=len(say), forced=len(picks) == 1)


@lru_cache(maxsize=2048)
def _attacking(
    legal: tuple[Move, ...], first_topics: tuple[str, ...], deuces: bool
) -> tuple[Prompt, tuple[Button, ...]]:
    attacks = [move for move in legal if isinstance(move, Attack)]
    offers = [_offer("attack", attacks, "Tap a card above for your {cards} to attack.")]
    topics = [*first_topics, "hidden"]
    if flanks := [move for move in attacks if len(move.slots) > 1]:
        alone = "Tap a card above to attack, or another low card to flank."
        offers.insert(0, _offer("attack", flanks, alone, "Tap a card above for your {cards} to flank."))
        topics.append("flank")
    if missions := [move for move in legal if isinstance(move, Spy)]:
        offer = _offer("spy", missions, "Tap a marked card above to spy on it.")
        offers.append(
            offer._replace(mode=_SPY.id, why="A jack spies on a face-down card that you have not seen.")
        )
        topics.insert(len(first_topics), "spy")
    topics += ["deuces"] * deuces
    prompt = Prompt("Your turn.", "Tap one of your cards.", "turn", tuple(offers), topics=" ".join(topics))
    return prompt, (_SPY,) if missions else ()
