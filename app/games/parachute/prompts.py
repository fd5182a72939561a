"""The sentence and the buttons for each moment of Parachute."""

from collections.abc import Sequence

from app.games.parachute.holding import cost_of_ending
from app.games.parachute.narration import asked, turn_of
from app.games.parachute.offers import offers
from app.games.parachute.phrases import open_wishes
from app.web.language.words import _, counted, sentences
from app.web.table.controls import Button, Controls, Offer, Preference, Prompt, messages
from app.web.table.scene import Scene
from app.web.table.words import Voice
from engine.entries import Seat
from engine.parachute.moves import EndTurn
from engine.parachute.options import Options
from engine.parachute.view import View
from engine.refusals import Phrase
from engine.talk import is_asked_to_wait

_STALLING = Phrase("Everyone has passed in a row, so you must lay a card.")
_MOST_NAMED = 2

# Milliseconds before a button presses itself. After cards go down, there must be time to thank or take back.
_GLANCE, _TIME_TO_THANK = 300, 3000


def unanswered(scene: Scene[View]) -> list[Seat]:
    return [seat for seat in scene.invited if seat not in scene.declined]


def may_keep(scene: Scene[View]) -> bool:
    """Whether a tap on a card marks it to keep, since none could be played."""
    is_called = scene.seat in scene.awaited or bool(scene.legal)
    return scene.keep is not None and not (is_called or scene.result.finished)


def controls(scene: Scene[View], voice: Voice) -> Controls:
    of_play = _of_play(scene, voice)
    if scene.seat is None or not scene.may_talk or scene.result.finished or scene.between_rounds:
        return of_play
    say = Button("open-say", _("Say…"), opens="phrases")
    prompt = of_play.prompt
    if "goal" in prompt.topics:
        prompt = prompt._replace(topics=f"{prompt.topics} {'wish' if _can_grant(scene) else 'talk'}")
    return of_play._replace(prompt=prompt, buttons=(say, *of_play.buttons, *_thanks_for_wish(scene, of_play)))


def _can_grant(scene: Scene[View]) -> bool:
    hand = scene.view.seats[scene.seat or 0].hand or ()
    return any(card[0] in open_wishes(scene) for card in hand)


def _thanks_for_wish(scene: Scene[View], of_play: Controls) -> tuple[Button, ...]:
    """It has the last slot, when no other button needs that or does the same."""
    if any(button.id in ("take-back", "sorry", "thank") for button in of_play.buttons):
        return ()
    granters = (
        each.granted_by for each in scene.talk if each.seat == scene.seat and each.granted_by is not None
    )
    return tuple(
        Button("thank-for-wish", _("Thank you"), messages({"do": "thank", "seat": seat})) for seat in granters
    )


def _of_play(scene: Scene[View], voice: Voice) -> Controls:
    view, seat = scene.view, scene.seat
    if scene.result.finished:
        return Controls(Prompt(_("The match is over.")))
    if scene.between_rounds:
        reopen = Button("see-results", _("See the results"), reopens=True)
        return Controls(_between_rounds(scene, voice), () if scene.replay else (reopen,))
    if seat is None or scene.replay:
        return Controls(_watching(scene, voice))
    offered = offers(view.seats[seat].hand or (), scene.legal, view.options.wrap)
    if seat == view.turn.seat:
        return _with_take_back(scene, _own_turn(scene, voice, offered))
    if seat in scene.invited and not view.jammed:
        return _asked_for_help(scene, voice, offered)
    return _waiting(scene, voice)


def _between_rounds(scene: Scene[View], voice: Voice) -> Prompt:
    over, unready = _("Round %(round)s is over.", round=len(scene.view.rounds)), scene.unready
    if scene.replay:
        return Prompt(over)
    if scene.seat in unready or not unready:
        return Prompt(
            over, _("The next starts when all are ready, or in %(clock)s."), starts_at=scene.next_round_at
        )
    waiting = _waiting_for(unready, voice)
    if len(unready) > _MOST_NAMED:
        waiting = counted("Waiting for %(num)s player.", "Waiting for %(num)s players.", len(unready))
    return Prompt(
        waiting,
        _("The next round starts in %(clock)s."),
        why=_("The next round has not begun."),
        starts_at=scene.next_round_at,
    )


def _waiting_for(seats: Sequence[Seat], voice: Voice) -> str:
    return _("Waiting for %(names)s.", names=voice.named(seats))


def _jammed(way_out: str) -> Prompt:
    return Prompt(_("Jammed!"), sentences(_("No card in any hand fits."), way_out), "jam")


def _watching(scene: Scene[View], voice: Voice) -> Prompt:
    view, active = scene.view, scene.view.turn.seat
    if view.jammed:
        has_cards = view.seats[active].hand_size
        way_out = (
            _("%(name)s may lay any card on its own.") if has_cards else _("%(name)s has no cards left.")
        )
        return _jammed(way_out % {"name": voice.names[active]})
    topics = "" if scene.replay else "goal"
    if view.turn.asked:
        return Prompt(asked(active, voice), _answers(scene, voice), topics=topics)
    return Prompt(turn_of(active, voice), topics=topics)


def _answers(scene: Scene[View], voice: Voice) -> str:
    silent = unanswered(scene)
    if not silent or scene.replay:
        return "" if scene.replay else _("Everyone has answered.")
    if len(silent) > _MOST_NAMED:
        return counted("Waiting for %(num)s answer.", "Waiting for %(num)s answers.", len(silent))
    return _waiting_for(silent, voice)


def _waiting(scene: Scene[View], voice: Voice) -> Controls:
    turn = scene.view.turn
    waiting = _waiting_for([turn.seat], voice)
    if scene.view.jammed:
        prompt = _watching(scene, voice)._replace(
            why=_("No card fits until someone lays one on its own."), topics="jam"
        )
    elif scene.seat in turn.helpers:
        prompt = Prompt(_("You helped!"), waiting, why=_("You can help once in each turn."))
    else:
        why = _(
            "It is %(name)s’s turn. You can play a card if they ask for help.", name=voice.names[turn.seat]
        )
        keeping = _("If help is asked, yours are given. Tap a card to keep it.") if may_keep(scene) else ""
        prompt = Prompt(waiting, keeping, why=why, topics="goal")
    return Controls(prompt, *_sorry(scene, fits=False))


def _sorry(scene: Scene[View], fits: bool) -> tuple[tuple[Button, ...], Preference | None]:
    is_alone = sum(not player.bot for player in scene.players) == 1  # and so is only asked when a card fits
    preference = (
        None
        if is_alone or scene.keep is not None
        else Preference("say-sorry", _("Say sorry for me when nothing fits"))
    )
    if scene.seat not in unanswered(scene):
        return (), preference
    sorry = Button("sorry", _("Sorry, not now"), messages({"do": "decline"}))
    if not fits:
        sorry = sorry._replace(primary=True, auto=True, wait=_GLANCE, unasked=scene.view.jammed)
    return (sorry,), preference


def _with_take_back(scene: Scene[View], controls: Controls) -> Controls:
    if not scene.can_take_back:
        why = (
            _("You can take cards back just after you lay them, unless that jams the game.")
            if scene.has_take_backs
            else _("This table plays without take-backs.")
        )
        not_now = () if controls.preference else (Button("no-take-back", _("Take back"), why=why),)
        return controls._replace(buttons=(*controls.buttons, *not_now))
    patient = (button._replace(wait=_TIME_TO_THANK) for button in controls.buttons)
    take_back = Button("take-back", _("Take back"), messages({"do": "take_back"}))
    return controls._replace(buttons=(*patient, take_back))


def _reward(options: Options) -> str:
    if options.scoring == "shared":
        return _("Tap a marked card: +%(points)s for the table.", points=options.helper_points)
    if options.helper_points == options.asker_points:
        return _("Tap a marked card: +%(points)s each.", points=options.helper_points)
    return _("Tap a marked card: +%(points)s for you.", points=options.helper_points)


def _asked_for_help(scene: Scene[View], voice: Voice, offered: tuple[Offer, ...]) -> Controls:
    asker = scene.view.turn.seat
    if scene.seat in scene.declined:
        rest = _("You can still help: tap a marked card.") if offered else _waiting_for([asker], voice)
        prompt = Prompt(_("You said sorry."), rest, offers=offered)
    else:
        rest = _reward(scene.view.options) if offered else _("None of your cards fits.")
        prompt = Prompt(
            _("%(name)s asks for help!", name=voice.names[asker]),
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
        # Any move ends a "Wait", and someone who said it just before asking means it for the answers.
        still_waiting = [{"do": "remark", "say": "wait"}] if is_asked_to_wait(scene.talk) else []
        ask = Button("ask", _("Ask for help"), messages({"move": "ask"}, *still_waiting), primary=not offered)
        return Controls(prompt, (ask, end))
    preference = Preference("end-when-answered", _("End turn once all answer"))
    if is_asked_to_wait(scene.talk):
        go = Button("go-ahead", _("Go ahead"), messages({"do": "remark", "say": "go"}), primary=not offered)
        return Controls(prompt, (go, end), preference)
    if not (helpers := [helper for helper in turn.helpers if helper not in scene.thanked]):
        return Controls(prompt, (end,), preference)
    thanks = Button(
        "thank", _("Thank you"), messages(*({"do": "thank", "seat": helper} for helper in helpers))
    )
    return Controls(prompt, (thanks, end._replace(wait=_TIME_TO_THANK)), preference)


def _own_prompt(scene: Scene[View], voice: Voice, offered: tuple[Offer, ...]) -> Prompt:
    view = scene.view
    if view.jammed:
        way_out = (
            _("Tap any card to lay it on its own.") if offered else _("Your hand is empty, so end your turn.")
        )
        return _jammed(way_out)._replace(offers=offered, topics="jam")
    if offered:
        topics = "goal fork" if any(offer.most > 1 for offer in offered) else "goal"
        rest = _("Tap a marked card.") if _may_end(scene) else _(_STALLING)
        return Prompt(_("Your turn."), rest, "turn", offered, topics=topics)
    if not view.turn.asked:
        rest = _("Nothing fits: ask for help, or end your turn.")
        if not view.seats[view.turn.seat].hand_size:
            rest = _("Your hand is empty: ask for help, or end your turn.")
        return Prompt(_("Your turn."), rest, "turn", topics="goal ask clock")
    if unanswered(scene) and is_asked_to_wait(scene.talk):
        return Prompt(
            _("You asked the others to wait."), _("Tap “%(button)s”.", button=_("Go ahead")), "turn"
        )
    if unanswered(scene):
        return Prompt(_("Help has been asked for."), _answers(scene, voice), "turn")
    return Prompt(_("Everyone has answered."), _("End your turn."), "turn", topics="clock")


def _may_end(scene: Scene[View]) -> bool:
    return EndTurn(scene.view.turn.seat) in scene.legal


def _end_turn(scene: Scene[View], can_play: bool) -> Button:
    button = Button("end-turn", _("End turn"), messages({"move": "end_turn"}))
    if not _may_end(scene):
        return button._replace(why=_(_STALLING))
    has_asked = scene.view.turn.asked
    if scene.view.jammed:  # no answer is worth waiting for, and the reserve has a price
        return button._replace(primary=not can_play, auto=has_asked and not can_play, wait=_GLANCE)
    if cost := cost_of_ending(scene.view):
        warning = counted(
            "Holding back costs you %(num)s point.", "Holding back costs you %(num)s points.", cost
        )
        return button._replace(label=_("End turn (−%(points)s)", points=cost), confirm=warning)
    if can_play:
        return button._replace(confirm=_("You can still play a card."))
    if unanswered(scene):
        return button._replace(confirm=_("Not everyone has answered yet."))
    return button._replace(primary=has_asked, auto=has_asked, wait=_GLANCE)
