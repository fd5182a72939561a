"""Parachute's lessons."""

from pathlib import Path

from app.features.lessons.kit import BASICS, Course, Courses, Lesson, Step
from app.web.table.controls import Only
from engine.entries import Move
from engine.parachute.moves import Ask, Assist, EndTurn, Lay, Reserve
from engine.refusals import Phrase

OPENINGS = Path(__file__).parent / "openings"

TRAIN = Lesson(
    Phrase("Your first jump"),
    OPENINGS / "train.json",
    (
        Step(
            Lay(0, ("7H",), 0),
            Phrase(
                "<b>Every card that we lay opens the parachute a little.</b> Your 7 is one higher than "
                "the 6. Lay it!"
            ),
            Phrase("Nearly! A card must be one higher or one lower, and only your 7 is."),
        ),
        Step(
            Lay(0, ("8D",), 1),
            Phrase("<b>Keep going while you can.</b> Suits never matter, so your 8 fits the 7."),
            Phrase("Your 8 fits, and the sooner it is down, the better for everyone."),
        ),
        Step(
            EndTurn(0),
            Phrase("<b>Nothing else fits the 8.</b> End your turn, and watch the next player."),
            Phrase("An 8 needs a 7 or a 9, and you have neither. End your turn."),
        ),
        Step(Lay(1, ("7S",), 2)),
        Step(Lay(1, ("6D",), 3)),
    ),
    Phrase("<b>One lower fits too.</b> We are a team: we land when all 52 cards are down."),
    hints="goal",
)
FORK = Lesson(
    Phrase("Forks"),
    OPENINGS / "fork.json",
    (
        Step(
            Lay(0, ("TC", "TD"), 0),
            Phrase(
                "<b>Cards of one rank can go down together.</b> That is a fork. Tap both 10s, and then the 9."
            ),
            Phrase("Tap both 10s first. Together they make two places to play, and one makes only one."),
        ),
        Step(
            Lay(0, ("JC",), 1),
            Phrase("<b>Now there are two heads:</b> two cards to play on. Lay your jack on one."),
            Phrase("That may work too, but try the jack on the marked 10 first."),
        ),
        Step(
            Lay(0, ("9S",), 2),
            Phrase("<b>The other 10 is still free.</b> Without the fork, your 9 would be stuck."),
            Phrase("Your 9 fits the 10 that is still free."),
        ),
    ),
    Phrase("<b>Fork whenever you can.</b> More heads give everyone more places to play."),
    hints="fork",
)
ASK = Lesson(
    Phrase("Asking for help"),
    OPENINGS / "ask.json",
    (
        Step(
            Ask(0),
            Phrase("<b>Stuck?</b> Nothing of yours fits the 4, but a friend may have a card. Ask for help."),
            Phrase("Ask first! It costs nothing, and someone may open a way for you."),
        ),
        Step(Assist(1, "5D", 0)),
        Step(
            Lay(0, ("6H",), 1),
            Phrase("<b>A 5, and 2 points for each of you!</b> It is still your turn, and now your 6 fits."),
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
            Phrase("<b>Now a friend is stuck, and asks you.</b> Your 9 fits the 10. Help them!"),
            Phrase("You can help here: your 9 fits, and earns you 2 points."),
        ),
    ),
    Phrase("<b>2 points for each of you.</b> The landing pays everyone alike, so help decides who wins."),
    hints="assist",
)
FALL = Lesson(
    Phrase("The fall"),
    OPENINGS / "fall.json",
    (
        Step(
            EndTurn(2),
            Phrase(
                "<b>We are falling!</b> Each lap, or time round the table, costs 10 points. Watch the 80."
            ),
        ),
        Step(
            Reserve(0, "2H"),
            Phrase("<b>A jam: no card in any hand fits.</b> Pull the reserve chute: lay your 2 on its own."),
            Phrase("Any card can open the reserve, but the 2 makes room for your ace and your 3s."),
        ),
    ),
    Phrase("<b>The reserve cost 10 points too,</b> but we can play again. Forks keep jams away."),
    hints="clock jam",
)
LAND = Lesson(
    Phrase("Landing"),
    OPENINGS / "land.json",
    (
        Step(
            Lay(0, ("9D",), 49),
            Phrase("<b>The parachute is nearly whole.</b> You hold the last two cards. Lay the 9."),
            Phrase("Start with the 9, on the marked card."),
        ),
        Step(
            Lay(0, ("4H",), 41),
            Phrase("<b>One gap is left.</b> Bring us down!"),
            Phrase("Lay your last card on the marked one, and we land."),
        ),
    ),
    Phrase("<b>We landed!</b> The fewer laps it takes, the softer. Now jump for real."),
)


def taps(move: Move, why: str) -> Only:
    match move:
        case Lay(_, cards, on):
            return Only(why, "lay", tuple(f"card-{card}" for card in cards), f"head-{on}")
        case Assist(_, card, on):
            return Only(why, "assist", (f"card-{card}",), f"head-{on}")
        case Reserve(_, card):
            return Only(why, "reserve", (f"card-{card}",), "reserve")
    return Only(why, target="ask" if isinstance(move, Ask) else "end-turn")


COURSES = Courses({BASICS: Course((TRAIN, FORK, ASK, HELP, FALL, LAND))}, taps)
