from collections import Counter
from itertools import islice

import numpy as np
import pytest

from app.environments import env, layout, move_for, observe
from app.environments.battle_lines.whereabouts import Whereabouts
from engine.cards import DECK, RANKS
from engine.record import read_record
from tests.support.environments import PRESETS, allowed, as_lists, random_turns

FIELDS = layout("battle-lines")
# Each seat has a line of four and then its initiative, which seat 0 wins.
TOPS = (["2C", "3C", "JC", "9C", "AC"], ["5D", "6D", "7D", "8D", "4D"])
REST = [card for card in DECK if card not in TOPS[0] + TOPS[1]]
DECKS = [TOPS[0] + REST[:21], TOPS[1] + REST[21:]]


def dealt(decks=DECKS, **options):
    table = env("battle-lines", render_mode="ansi", **options)
    log = [{"move": "deal", "decks": decks}]
    record = {"format": 1, "game": "battle-lines", "options": options, "players": ["", ""], "log": log}
    table.reset(options={"record": record})
    return table


def field(table, agent, name):
    return table.observe(agent)["observation"][FIELDS[name]]


def ranks_in(counts):
    return "".join(rank * round(count * 4) for rank, count in zip(RANKS, counts, strict=True))


@pytest.mark.parametrize(
    ("options", "action", "move"),
    [
        ({}, 4 * 3 + 1, {"move": "attack", "with": [3], "at": 1}),
        ({"flanking": True}, 16 + 4 * 0 + 2, {"move": "attack", "with": [0, 1], "at": 2}),
        ({"flanking": True, "flank_limit": 9}, 16 + 4 * 4, {"move": "attack", "with": [1, 3], "at": 0}),
        ({"spies": True}, 40 + 4 * 2 + 3, {"move": "spy", "with": [2], "at": 3}),
        ({"line": "free"}, 56 + 0b1101, {"move": "arrange", "up": [0, 2, 3]}),
    ],
)
def test_actions_are_numbered_as_the_manual_says(options, action, move):
    table = dealt(**options)
    table.step(action)
    assert table.record()["log"][1] == {"seat": 0, **move}


def test_a_seat_sees_its_own_side_first_and_a_spys_report_alone():
    table = dealt(spies=True)
    table.step(40 + 4 * 2 + 3)
    spy, rival = (field(table, agent, "lines").reshape(2, 4, 18) for agent in table.agents)
    assert (spy[:, :, 13] * 14).round().tolist() == [[2, 3, 11, 9], [5, 0, 7, 8]]
    assert (rival[:, :, 13] * 14).round().tolist() == [[5, 6, 7, 8], [2, 0, 11, 0]]
    assert spy[0, 2].nonzero()[0].tolist() == [RANKS.index("J"), 13, 14, 15, 17]
    assert spy[1, 3].nonzero()[0].tolist() == [RANKS.index("8"), 13, 14, 16]
    piles = [list(map(ranks_in, field(table, agent, "piles").reshape(2, 13))) for agent in table.agents]
    assert piles == [["4A", ""], ["", "4A"]]
    assert ranks_in(field(table, "player_0", "unseen")).startswith("2223334445556666777888")
    assert table.render() == (
        "As player_0 sees it:\n"
        "Hand 1: attacking (player_0)\n"
        "player_0   2C  [3C]  JC  [9C]  deck 21, pile 2\n"
        "player_1   5D  [??]  7D  [8D]  deck 21, pile 0\n"
        "Latest fight: AC against 4D, for player_0\n"
    )


def test_with_the_decks_exchanged_the_other_seat_observes_the_same():
    table, mirror = dealt(flanking=True), dealt(DECKS[::-1], flanking=True)
    for agent in table.agent_iter(10):
        observation = table.last()[0]
        assert mirror.agent_selection != agent
        assert as_lists(mirror.last()[0]) == as_lists(observation)
        for each in (table, mirror):
            each.step(allowed(observation)[-1])


@pytest.mark.parametrize("seed", range(3))
def test_the_count_of_cards_is_true_through_shuffles_spies_and_aces(seed):
    game, options = PRESETS["battle-lines/everything"]
    table = env(game, **options)
    table.reset(seed=seed)
    for agent, observation in islice(random_turns(table, seed), 0, None, 7):
        state, seat = read_record(table.record()).replay().state, int(agent[-1])
        values = {name: observation["observation"][place] for name, place in FIELDS.items()}
        decks, piles = values["decks"].reshape(2, 13), values["piles"].reshape(2, 13)
        in_lines = values["lines"].reshape(2, 4, 18)[:, :, :13].sum(axis=1) / 4
        assert not values["unseen"].any()  # with equal decks, every card's owner is known
        for number, side in enumerate(state.sides[seat:] + state.sides[:seat]):
            owned = [*side.deck, *side.pile, *(posted.card for posted in side.line if posted)]
            counted = ranks_in(decks[number] + piles[number] + in_lines[number])
            assert Counter(counted) == Counter(card[0] for card in owned)
            assert Counter(ranks_in(piles[number])) <= Counter(card[0] for card in side.pile)
        assert values["at_stake"].any() == (state.phase == "answering")


def test_observing_a_growing_list_of_events_reads_each_once(monkeypatch):
    table = env("battle-lines")
    table.reset(seed=0)
    states = [table.bot_state(agent) for agent, _ in random_turns(table) if agent == "player_0"]
    followed, events = [], []
    monkeypatch.setattr(Whereabouts, "follow", lambda _, event: followed.append(event))
    for state in states:
        events += state["events"][len(events) :]
        observe(state | {"events": events})
    assert len(followed) == len(set(followed)) > len(states)


def test_an_action_that_the_mask_forbids_is_no_move():
    table = dealt()
    state = table.bot_state("player_0")
    assert move_for(state, np.int64(allowed(observe(state))[0])) == state["legal"][0]
    with pytest.raises(ValueError, match="Action 72 is not legal here"):
        move_for(state, 72)
