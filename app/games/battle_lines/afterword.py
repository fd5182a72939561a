"""After a match of Battle Lines: who had the better cards, and the fight that did most to decide it."""

from collections.abc import Iterator, Sequence

from app.games.battle_lines.fights import reason
from app.web.game_kit import Afterword, TurningPoint, Work
from app.web.language.words import _, sentences
from app.web.table.words import Voice
from engine.battle_lines.events import Fought, HandBegan
from engine.battle_lines.moves import Deal
from engine.battle_lines.state import other
from engine.cards import VALUE
from engine.entries import Seat
from engine.match import Match
from engine.outlook import outlooks_of

ABOUT_EVEN = 10  # between the sums of the decks' values, which differ by about 22 in an average deal


async def afterword(match: Match, voice: Voice, work: Work) -> Afterword:
    deal, (winner, *level) = match.log[0], match.result.winners
    assert isinstance(deal, Deal)
    if level:
        return Afterword(_whose_cards(deal, voice))
    outlooks = await work(outlooks_of, match.game.id, match.options, match.players, match.log)
    _gain, turning_point = max(_fights_won(match, winner, outlooks, voice), default=(0, None))
    return Afterword(_whose_cards(deal, voice), turning_point)


def _whose_cards(deal: Deal, voice: Voice) -> str:
    first, second = (sum(VALUE[card] for card in deck) for deck in deal.decks)
    if abs(first - second) <= ABOUT_EVEN:
        return _("The decks were evenly matched.")
    return voice.say(int(second > first), _("You had the better cards."), _("%(name)s had the better cards."))


def _fights_won(
    match: Match, winner: Seat, outlooks: Sequence[float], voice: Voice
) -> Iterator[tuple[float, TurningPoint]]:
    """Each attack, with how much it added to the winner's chance. The initiative is luck."""
    hand = 0
    for seq, event in match.events:
        if isinstance(event, HandBegan):
            hand = event.hand
        elif isinstance(event, Fought) and event.fight.winner == winner and event.fight.attacker is not None:
            last, gain = event.fight.clashes[-1], outlooks[seq - 1] - outlooks[seq - 2]
            why = sentences(*reason(last, winner, weaker_wins=False).splitlines())
            words = (
                _("Hand %(hand)s", hand=hand),
                _("%(name)s: %(words)s", name=voice.label(winner), words=why),
            )
            yield (
                -gain if winner else gain,
                TurningPoint(seq - 1, last.cards[winner] + last.cards[other(winner)], *words),
            )
