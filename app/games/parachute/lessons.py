"""Parachute's lessons."""

from pathlib import Path

from app.features.lessons.kit import BASICS, Course, Courses, Lesson, Step
from app.web.language.cards import a_rank
from app.web.language.words import _
from app.web.table.controls import Button, Only, messages
from engine.entries import Move
from engine.parachute.moves import Ask, Assist, EndTurn, Lay, Reserve
from engine.refusals import Phrase
from engine.talk import Remark

OPENINGS = Path(__file__).parent / "openings"

TRAIN = Lesson(
    Phrase("Your first jump"),
    OPENINGS / "train.json",
    (
        Step(
            Lay(0, ("7H",), 0),
            Phrase(
                "<b>Every card we lay opens the parachute a little.</b> Your 7 is one above the 6. Lay it!"
            ),
            Phrase("Nearly! A card must be one higher or one lower, and only your 7 is."),
        ),
        Step(
            Lay(0, ("8D",), 1),
            Phrase("<b>Keep going!</b> Suits never matter, so your 8 fits."),
            Phrase("Your 8 fits, and the sooner it is down, the better for everyone."),
        ),
        Step(
            EndTurn(0),
            Phrase("<b>Nothing else fits.</b> End your turn. Next turn, you draw new cards."),
            Phrase("An 8 needs a 7 or a 9, and you have neither. End your turn."),
        ),
        Step(Lay(1, ("7S",), 2)),
        Step(Lay(1, ("6D",), 3)),
    ),
    Phrase("<b>One lower fits too,</b> and aces join kings. Together, we must lay all 52 cards."),
    hints="goal",
)
FORK = Lesson(
    Phrase("Forks"),
    OPENINGS / "fork.json",
    (
        Step(
            Lay(0, ("TC", "TD"), 0),
            Phrase("<b>Matching cards go down together, as a fork.</b> Tap both 10s, then the 9."),
            Phrase("Tap both 10s first. Together they make two places to play, and one makes only one."),
        ),
        Step(
            Lay(0, ("JC",), 1),
            Phrase("<b>Now there are two heads</b> to play on. Lay your jack."),
            Phrase("That may work too, but try the jack on the marked 10 first."),
        ),
        Step(
            Lay(0, ("9S",), 2),
            Phrase("<b>The other 10 is still free.</b> Without the fork, your 9 would be stuck."),
            Phrase("Your 9 fits the 10 that is still free."),
        ),
    ),
    Phrase("<b>Fork whenever you can.</b> More heads help everyone."),
    hints="fork",
)
ASK = Lesson(
    Phrase("Asking for help"),
    OPENINGS / "ask.json",
    (
        Step(
            Ask(0),
            Phrase("<b>Stuck?</b> Nothing of yours fits the 4. Ask for help."),
            Phrase("Ask first! It costs nothing, and someone may open a way for you."),
        ),
        Step(Assist(1, "5D", 0)),
        Step(
            Lay(0, ("6H",), 1),
            Phrase("<b>Help earns you both 2 points!</b> And now your 6 fits."),
            Phrase("The 5 has opened a way for your 6."),
        ),
    ),
    Phrase("<b>Ask whenever you are stuck.</b> Each friend may lay one card in your turn."),
    hints="ask",
)
HELP = Lesson(
    Phrase("Giving help"),
    OPENINGS / "help.json",
    (
        Step(
            Assist(0, "9H", 1),
            Phrase("<b>Now a friend asks you.</b> Your 9 fits the 10. Help them!"),
            Phrase("You can help here: your 9 fits, and earns you 2 points."),
        ),
    ),
    Phrase("<b>Well done!</b> Everyone gets the same for landing, so help decides who wins."),
    hints="assist",
)
TALK = Lesson(
    Phrase("Talking"),
    OPENINGS / "talk.json",
    (
        Step(
            Remark(1, "want", rank="T"),
            Phrase("<b>Good teams talk.</b> Your 8 or your 10? Listen."),
        ),
        Step(
            Lay(0, ("TC",), 0),
            Phrase("<b>A friend wants a 10,</b> so yours has a star. Lay it!"),
            Phrase("The 8 fits too, but the 10 is the one that your friend can use."),
        ),
        Step(
            Remark(0, "want", rank="5"),
            Phrase("<b>Now make a wish.</b> Your two 4s need a 5."),
            Phrase("Tell the others what you need first."),
        ),
    ),
    Phrase("<b>In a match, that is under “Say…”.</b> And a tap on a head points at it."),
    hints="talk wish",
    talk=True,
)
FALL = Lesson(
    Phrase("The fall"),
    OPENINGS / "fall.json",
    (
        Step(
            EndTurn(2),
            Phrase("<b>We are falling!</b> Once everyone has had a turn, our 80 points drop. Watch!"),
        ),
        Step(
            Reserve(0, "2H"),
            Phrase("<b>A jam: nobody has a card that fits.</b> Pull the reserve: lay your 2 alone."),
            Phrase("Any card can open the reserve, but the 2 makes room for your ace and your 3s."),
        ),
    ),
    Phrase("<b>That cost 10 points too.</b> Forks keep jams away."),
    hints="clock jam",
)
LAND = Lesson(
    Phrase("Landing"),
    OPENINGS / "land.json",
    (
        Step(
            Lay(0, ("9D",), 49),
            Phrase("<b>The parachute is nearly whole.</b> Lay your 9."),
            Phrase("Start with the 9, on the marked card."),
        ),
        Step(
            Lay(0, ("4H",), 41),
            Phrase("<b>One gap is left.</b> Bring us down!"),
            Phrase("Lay your last card on the marked one, and we land."),
        ),
    ),
    Phrase("<b>We landed!</b> The sooner we land, the softer. Now jump for real."),
)


def taps(move: Move | Remark, why: str) -> Only:
    match move:
        case Remark(say=say, rank=str(rank)):
            said = messages({"do": "remark", "say": say, "rank": rank})
            return Only(
                why, target="remark", button=Button("remark", _("Leave me %(card)s", card=a_rank(rank)), said)
            )
        case Lay(_, cards, on):
            return Only(why, "lay", tuple(f"card-{card}" for card in cards), f"head-{on}")
        case Assist(_, card, on):
            return Only(why, "assist", (f"card-{card}",), f"head-{on}")
        case Reserve(_, card):
            return Only(why, "reserve", (f"card-{card}",), "reserve")
    return Only(why, target="ask" if isinstance(move, Ask) else "end-turn")


COURSES = Courses({BASICS: Course((TRAIN, FORK, ASK, HELP, TALK, FALL, LAND))}, taps)
