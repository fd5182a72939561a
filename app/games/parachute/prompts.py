"""The sentence and the buttons for each moment of Parachute."""

from collections.abc import Sequence

from app.games.parachute.offers import offers
from app.web.table.controls import Button, Controls, Offer, Preference, Prompt, messages
from app.web.table.scene import Scene
from app.web.table.words import Voice, counted, listed
from engine.entries import Seat
from engine.parachute.moves import EndTurn
from engine.parachute.options import Options
from engine.parachute.view import View

_SAY_SORRY = Preference("say-sorry", "Say sorry for me when nothing fits")
_END_WHEN_ANSWERED = Preference("end-when-answered", "End turn once all answer")
_STALLING = "Everyone has passed in a row, so you must lay a card."
_MOST_NAMED = 2

# Milliseconds before a button presses itself. After cards go down, there must be time to thank or take back.
_GLANCE, _TIME_TO_THANK = 300, 3000
_RESULTS = Button("see-results", "See the results", reopens=True)
_TAKE_BACK = Button("take-back", "Take back", messages({"do": "take_back"}))


def unanswered(scene: Scene[View]) -> list[Seat]:
    return [seat for seat in scene.invited if seat not in scene.declined]


def controls(scene: Scene[View], voice: Voice) -> Controls:
    view, seat = scene.view, scene.seat
    if scene.result.finished:
        return Controls(Prompt("The match is over."))
    if scene.between_rounds:
        return Controls(_between_rounds(scene, voice), () if scene.replay else (_RESULTS,))
    if seat is None or scene.replay:
        return Controls(_watching(scene, voice))
    offered = offers(view.seats[seat].hand or (), scene.legal, view.options.wrap)
    if seat == view.turn.seat:
        return _with_take_back(scene, _own_turn(scene, voice, offered))
    if seat in scene.invited and not view.jammed:
        return _asked_for_help(scene, voice, offered)
    return _waiting(scene, voice)


def _between_rounds(scene: Scene[View], voice: Voice) -> Prompt:
    over = f"Round {len(scene.view.rounds)} is over."
    if scene.replay:
        return Prompt(over)
    if scene.seat in scene.unready or not scene.unready:
        return Prompt(over, "The next starts when all are ready, or in", starts_at=scene.next_round_at)
    waiting = _several(scene.unready, voice, "player")
    return Prompt(
        f"Waiting for {waiting}.",
        "The next round starts in",
        why="The next round has not begun.",
        starts_at=scene.next_round_at,
    )


def _several(seats: Sequence[Seat], voice: Voice, noun: str) -> str:
    return listed(map(voice.whom, seats)) if len(seats) <= _MOST_NAMED else counted(len(seats), noun)


def _watching(scene: Scene[View], voice: Voice) -> Prompt:
    view, active = scene.view, scene.view.turn.seat
    if view.jammed:
        way_out = "may lay any card on its own" if view.seats[active].hand_size else "has no cards left"
        return Prompt("Jammed!", f"No card in any hand fits. {voice.names[active]} {way_out}.", "jam")
    topics = "" if scene.replay else "goal"
    if view.turn.asked:
        return Prompt(f"{voice.who(active)} asked for help.", _answers(scene, voice), topics=topics)
    return Prompt(f"{voice.whose(active, opening=True)} turn.", topics=topics)


def _answers(scene: Scene[View], voice: Voice) -> str:
    silent = unanswered(scene)
    if not silent or scene.replay:
        return "" if scene.replay else "Everyone has answered."
    return f"Waiting for {_several(silent, voice, 'answer')}."


def _waiting(scene: Scene[View], voice: Voice) -> Controls:
    turn = scene.view.turn
    active = voice.whom(turn.seat)
    if scene.view.jammed:
        prompt = _watching(scene, voice)._replace(
            why="No card fits until someone lays one on its own.", topics="jam"
        )
    elif scene.seat in turn.helpers:
        prompt = Prompt("You helped!", f"Waiting for {active}.", why="You can help once in each turn.")
    else:
        why = f"It is {voice.whose(turn.seat)} turn. You can play a card if they ask for help."
        prompt = Prompt(f"Waiting for {active}.", why=why, topics="goal")
    return Controls(prompt, *_sorry(scene, fits=False))


def _sorry(scene: Scene[View], fits: bool) -> tuple[tuple[Button, ...], Preference]:
    among_bots = sum(not player.bot for player in scene.players) == 1
    preference = _SAY_SORRY._replace(among_bots=among_bots)
    if scene.seat not in unanswered(scene):
        return (), preference
    sorry = Button("sorry", "Sorry, not now", messages({"do": "decline"}))
    if not fits:
        sorry = sorry._replace(primary=True, auto=True, wait=_GLANCE, unasked=scene.view.jammed)
    return (sorry,), preference


def _with_take_back(scene: Scene[View], controls: Controls) -> Controls:
    if not scene.can_take_back:
        return controls
    patient = (button._replace(wait=_TIME_TO_THANK) for button in controls.buttons)
    return controls._replace(buttons=(_TAKE_BACK, *patient))


def _reward(options: Options) -> str:
    if options.scoring == "shared":
        return f"+{options.helper_points} for the table"
    alike = options.helper_points == options.asker_points
    return f"+{options.helper_points} {'each' if alike else 'for you'}"


def _asked_for_help(scene: Scene[View], voice: Voice, offered: tuple[Offer, ...]) -> Controls:
    asker = scene.view.turn.seat
    if scene.seat in scene.declined:
        rest = "You can still help: tap a marked card." if offered else f"Waiting for {voice.whom(asker)}."
        prompt = Prompt("You said sorry.", rest, offers=offered)
    else:
        rest = f"Tap a marked card: {_reward(scene.view.options)}." if offered else "None of your cards fits."
        prompt = Prompt(
            f"{voice.who(asker)} asks for help!",
            rest,
            "help",
            offered,
            topics="goal assist" if offered else "sorry",
        )
    return Controls(prompt, *_sorry(scene, fits=bool(offered)))


def _own_turn(scene: Scene[View], voice: Voice, offered: tuple[Offer, ...]) -> Controls:
    turn, prompt = scene.view.turn, _own_prompt(scene, voice, offered)
    end = _end_turn(scene, can_play=bool(offered))
    if not turn.asked and scene.view.jammed:  # nobody could help
        return Controls(prompt, (end,))
    if not turn.asked:
        ask = Button("ask", "Ask for help", messages({"move": "ask"}), primary=not offered)
        return Controls(prompt, (ask, end))
    if not (helpers := [helper for helper in turn.helpers if helper not in scene.thanked]):
        return Controls(prompt, (end,), _END_WHEN_ANSWERED)
    thanks = Button("thank", "Thank you", messages(*({"do": "thank", "seat": helper} for helper in helpers)))
    return Controls(prompt, (thanks, end._replace(wait=_TIME_TO_THANK)), _END_WHEN_ANSWERED)


def _own_prompt(scene: Scene[View], voice: Voice, offered: tuple[Offer, ...]) -> Prompt:
    view = scene.view
    if view.jammed:
        way_out = "Tap any card to lay it on its own." if offered else "Your hand is empty, so end your turn."
        return Prompt("Jammed!", f"No card in any hand fits. {way_out}", "jam", offered, topics="jam")
    if offered:
        topics = "goal fork" if any(offer.most > 1 for offer in offered) else "goal"
        rest = "Tap a marked card." if _may_end(scene) else _STALLING
        return Prompt("Your turn.", rest, "turn", offered, topics=topics)
    if not view.turn.asked:
        lack = "Nothing fits" if view.seats[view.turn.seat].hand_size else "Your hand is empty"
        return Prompt(
            "Your turn.", f"{lack}: ask for help, or end your turn.", "turn", topics="goal ask clock"
        )
    if unanswered(scene):
        return Prompt("You asked for help.", _answers(scene, voice), "turn")
    return Prompt("Everyone has answered.", "End your turn.", "turn", topics="clock")


def _may_end(scene: Scene[View]) -> bool:
    return EndTurn(scene.view.turn.seat) in scene.legal


def _end_turn(scene: Scene[View], can_play: bool) -> Button:
    button = Button("end-turn", "End turn", messages({"move": "end_turn"}))
    if not _may_end(scene):
        return button._replace(why=_STALLING)
    asked = scene.view.turn.asked
    if scene.view.jammed:  # no answer is worth waiting for, and the reserve has a price
        return button._replace(primary=not can_play, auto=asked and not can_play, wait=_GLANCE)
    if can_play:
        return button._replace(confirm="You can still play a card.")
    if unanswered(scene):
        return button._replace(confirm="Not everyone has answered yet.")
    return button._replace(primary=asked, auto=asked, wait=_GLANCE)
