"""Battle Lines' lessons: the basics, and one for each variant that adds a move."""

from pathlib import Path

from app.features.lessons.kit import BASICS, Course, Courses, Lesson, Step
from app.web.table.controls import Only
from engine.battle_lines.moves import Arrange, Attack, PlayAce, Spy, Yield
from engine.entries import Move
from engine.refusals import Phrase
from engine.talk import Remark

OPENINGS = Path(__file__).parent / "openings"

HIGHER = Lesson(
    Phrase("Your first fight"),
    OPENINGS / "higher.json",
    (
        Step(
            Attack(0, (0,), 0),
            Phrase(
                "<b>The higher card takes both.</b> Your cards are at the bottom. Attack the queen with "
                "your king!"
            ),
            Phrase("The king against the queen is a sure win, and takes their best card."),
        ),
        Step(
            Attack(1, (2,), 2),
            Phrase("<b>Both cards went to your pile.</b> You take turns, so now your rival picks a fight."),
        ),
    ),
    Phrase(
        "<b>A jack beats a 9,</b> so those two are theirs. The ace is the highest card, and the 2 the lowest."
    ),
    hints="goal",
)
HIDDEN = Lesson(
    Phrase("Hidden cards"),
    OPENINGS / "hidden.json",
    (
        Step(
            Attack(0, (1,), 1),
            Phrase(
                "<b>Half of each line is hidden from the other side.</b> Your queen loses to both cards "
                "on show, so try a hidden one."
            ),
            Phrase(
                "Their ace and king beat all that you have. Your queen has the best chance against a "
                "hidden card."
            ),
        ),
    ),
    Phrase("<b>It was an 8!</b> Between fights, bars show what a hidden card could be."),
    hints="hidden",
    aids=True,
)
BATTLE = Lesson(
    Phrase("A battle"),
    OPENINGS / "battle.json",
    (
        Step(
            Attack(0, (0,), 0),
            Phrase("<b>What if two cards are equal?</b> Find out: attack their 10 with yours."),
            Phrase("Just this once, try a tie: your 10 against their 10."),
        ),
    ),
    Phrase("<b>A tie starts a battle.</b> Each deck turns up a card, and the higher takes them all."),
    hints="battle",
)
GIVING_UP = Lesson(
    Phrase("Giving up a card"),
    OPENINGS / "giving_up.json",
    (
        Step(
            Attack(0, (0,), 0),
            Phrase(
                "<b>Their ace will beat one of your cards.</b> Let it be your worst: attack it with your 2."
            ),
            Phrase("Your rival would take your 2 anyway. Spent on the ace, it keeps your good cards safe."),
        ),
        Step(
            Attack(1, (3,), 3),
            Phrase("<b>Their best card is gone, for your worst.</b> Now they try a hidden card."),
        ),
        Step(
            Attack(0, (1,), 2),
            Phrase("<b>That went your way.</b> And your queen is safe to take their jack."),
            Phrase("Your queen against their jack is a sure win."),
        ),
    ),
    Phrase(
        "<b>One fight lost, and two won.</b> When you must give up a card, pick a low one that is showing."
    ),
)
INITIATIVE = Lesson(
    Phrase("The initiative"),
    OPENINGS / "initiative.json",
    (
        Step(
            Attack(0, (3,), 3),
            Phrase("<b>This is the last fight of the hand.</b> Attack, and watch how the next hand begins."),
            Phrase("One card is left on each side. Tap yours, and then theirs."),
        ),
    ),
    Phrase(
        "<b>That was the initiative:</b> each deck turns up a card. The higher takes both, and attacks first."
    ),
    hints="initiative",
)
WIN = Lesson(
    Phrase("Winning"),
    OPENINGS / "win.json",
    (
        Step(
            Attack(0, (1,), 0),
            Phrase(
                "<b>Whoever takes more than half of the 52 cards wins.</b> It is 25 all, with one fight left!"
            ),
            Phrase("One card is left on each side. Tap yours, and then theirs."),
        ),
    ),
    Phrase("<b>27 cards: you win!</b> That is the whole game. Now play it for real."),
)

ARRANGE = Lesson(
    Phrase("Setting your line"),
    OPENINGS / "arrange.json",
    (
        Step(
            Arrange(0, (0, 2)),
            Phrase(
                "<b>Here you choose which cards are face up.</b> Show the 3 and the 5, and keep your "
                "best ones hidden."
            ),
            Phrase("Your rival would dodge a high card that they can see. Show the 3 and the 5."),
        ),
    ),
    Phrase("<b>Your king and queen lie in wait.</b> Show your low cards, and keep the high ones hidden."),
    hints="arrange",
)
SPY = Lesson(
    Phrase("Spies"),
    OPENINGS / "spy.json",
    (
        Step(
            Spy(0, (0,), 1),
            Phrase("<b>A jack can look at a hidden card,</b> before you attack. Send your spy."),
            Phrase("Spy first: it costs no turn, and tells you what is hidden."),
        ),
        Step(
            Attack(0, (1,), 1),
            Phrase(
                "<b>It is a 7, and only you can see it.</b> It is still your turn, so take it with your 9."
            ),
            Phrase("Your 9 is enough for the 7, which keeps your jack for later."),
        ),
    ),
    Phrase("<b>Spying costs no turn,</b> but your spy stays face up. Each can look once in a hand."),
    hints="spy",
)
FLANK = Lesson(
    Phrase("Flanking"),
    OPENINGS / "flank.json",
    (
        Step(
            Attack(0, (0, 2), 0),
            Phrase(
                "<b>Two low cards can attack together, and add up.</b> 6 and 7 make 13, and a queen is 12."
            ),
            Phrase("Alone they would lose. Tap the 6 and the 7, and then the queen."),
        ),
    ),
    Phrase("<b>That is a flank.</b> A jack counts as 11, a queen as 12, a king as 13 and an ace as 14."),
    hints="flank",
)
ACE = Lesson(
    Phrase("Ace in the Hole"),
    OPENINGS / "ace.json",
    (
        Step(
            Attack(1, (0,), 0),
            Phrase("<b>An ace waits under your deck,</b> to turn one lost fight. Here comes an attack."),
        ),
        Step(
            PlayAce(0),
            Phrase("<b>You are losing a battle for four cards.</b> That is worth your ace."),
            Phrase("Yielding saves the ace for later, but a bigger fight may never come."),
        ),
        Step(Yield(1)),
    ),
    Phrase("<b>They could have answered with their own ace,</b> for one more battle. Yours is now spent."),
    hints="ace",
)


def taps(move: Move | Remark, why: str) -> Only:
    match move:
        case Attack(_, slots, at) | Spy(_, slots, at):
            return Only(why, move.to_json()["move"], tuple(f"near-{slot}" for slot in slots), f"far-{at}")
        case Arrange(_, up):
            return Only(why, "arrange", tuple(f"near-{slot}" for slot in up), "show-line")
    return Only(why, target="play-ace" if isinstance(move, PlayAce) else "yield")


COURSES = Courses(
    {
        BASICS: Course((HIGHER, HIDDEN, BATTLE, GIVING_UP, INITIATIVE, WIN)),
        "arrange": Course((ARRANGE,), lambda options: options.line != "fixed"),
        "spy": Course((SPY,), lambda options: options.spies),
        "flank": Course((FLANK,), lambda options: options.flanking),
        "ace": Course((ACE,), lambda options: options.ace_in_the_hole),
    },
    taps,
)
