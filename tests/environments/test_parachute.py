from app.environments import env, layout, move_for
from engine.cards import DECK
from tests.support.environments import allowed

FIELDS = layout("parachute")
LADDER = "A23456789TJQK"
ASK, END_TURN, PASS = 143, 144, 145
CENTRE = "5S"
HANDS = (
    ["4C", "6C", "6D", "9C", "9D"],
    ["TC", "TD", "QC", "QD", "QH"],  # nothing that fits
    ["4D", "7C", "KC", "KD", "KH"],
    ["4H", "3C", "JC", "JD", "JH"],
)


def lay(rank, head_is_above, count):
    return 8 * LADDER.index(rank) + 4 * head_is_above + count - 1


def assist(rank, head_is_above):
    return 104 + 2 * LADDER.index(rank) + head_is_above


def dealt(centre=CENTRE, cards=HANDS, **options):
    top = [centre, *(card for each in zip(*cards, strict=True) for card in each)]
    log = [{"move": "deal", "deck": top + [card for card in DECK if card not in top]}]
    players = [""] * len(cards)
    table = env("parachute", len(cards), render_mode="ansi", **options)
    record = {"format": 1, "game": "parachute", "options": options, "players": players, "log": log}
    table.reset(options={"record": record})
    return table


def asked(table):
    return int(table.agent_selection[-1]), allowed(table.last()[0])


def field(table, agent, name):
    return table.observe(agent)["observation"][FIELDS[name]]


def test_actions_are_numbered_as_the_manual_says():
    table = dealt()
    assert asked(table) == (0, [lay("4", True, 1), lay("6", False, 1), lay("6", False, 2), ASK, END_TURN])
    table.step(lay("6", False, 2))
    assert table.record()["log"][-1] == {"seat": 0, "move": "lay", "cards": ["6C", "6D"], "on": 0}
    assert asked(dealt("AS"))[1] == [ASK, END_TURN]
    assert asked(dealt("AS", (HANDS[2], HANDS[0], HANDS[1])))[1][:3] == [lay("K", True, n) for n in (1, 2, 3)]
    jammed = dealt("AS", (HANDS[0], HANDS[1], HANDS[3]))
    assert asked(jammed)[1] == [*(130 + LADDER.index(rank) for rank in "469"), ASK, END_TURN]


def test_a_request_goes_round_after_each_move_and_every_seat_may_pass():
    table = dealt(helper_points=3, asker_points=1)
    table.step(ASK)
    assert asked(table) == (1, [PASS])
    table.step(PASS)
    assert asked(table) == (2, [assist("4", True), PASS])
    assert move_for(table.bot_state("player_2"), PASS) is None
    table.step(PASS)
    table.step(assist("4", True))
    assert table.rewards == {"player_0": 1, "player_1": 0, "player_2": 0, "player_3": 3}
    for seat in (1, 2):
        assert asked(table) == (seat, [PASS])
        table.step(PASS)
    assert asked(table) == (0, [END_TURN])
    assert [entry["move"] for entry in table.record()["log"]] == ["deal", "ask", "assist"]
    assert table.render() == (
        "As player_0 sees it:\n"
        "Round 1 of 3: player_0's turn, help asked\n"
        "Base 100, pile 31, heads 4H\n"
        "player_0  score 1     4C 6C 6D 9C 9D\n"
        "player_1  score 0     ?? ?? ?? ?? ??\n"
        "player_2  score 0     ?? ?? ?? ?? ??\n"
        "player_3  score 3     ?? ?? ?? ??\n"
    )


def test_seats_are_counted_from_the_observers_own_and_only_open_hands_show():
    def hands(table):
        rows = (field(table, "player_2", "hands").reshape(8, 13) * 8).astype(int)
        return ["".join(map(str.__mul__, LADDER, row.tolist())) for row in rows]

    assert hands(dealt()) == ["47KKK", *[""] * 7]
    table = dealt(hands="open")
    assert hands(table) == ["47KKK", "34JJJ", "46699", "TTQQQ", *[""] * 4]
    table.step(lay("6", False, 2))
    assert field(table, "player_2", "active").tolist() == [0, 0, 1, 0, 0, 0, 0, 0]
    assert (field(table, "player_2", "hand_sizes") * 20).round().tolist() == [5, 5, 3, 5, 0, 0, 0, 0]
    assert (field(table, "player_2", "heads") * 8).tolist() == [0, 0, 0, 0, 0, 2, *[0] * 7]
    assert (field(table, "player_2", "laid") * 8).tolist() == [0, 0, 0, 0, 1, 2, *[0] * 7]
    assert field(table, "player_2", "options.hands").tolist() == [0, 1]
