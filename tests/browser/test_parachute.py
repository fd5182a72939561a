import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from engine.parachute.moves import Assist
from tests.browser.playing import (
    PICKED,
    PLAYABLE,
    TARGET,
    Staged,
    gather,
    play_out,
    set_option,
    totals,
)
from tests.support.deals import EVERYONE_FITS, parachute_deal
from tests.support.pages import PHONE, press, seq_shown, start_match, wait_for_seq, wait_until_live
from tests.support.positions import NAMES, may
from tests.support.tables import Table


@pytest.mark.timeout(400)  # four browsers draw every move, which is slow on a busy machine
@pytest.mark.sweep
def test_three_people_play_a_round_by_taps_while_a_fourth_watches(visitor, server):
    pages, spectator = gather(visitor, server, "parachute", 3)
    set_option(pages[0], "rounds", 1)
    expect(spectator.locator("#house-rules")).to_contain_text("Rounds: 1")
    start_match(pages[0])
    done = Counter()

    def make_move(page, seen):
        if seen["playable"]:
            press(page, PLAYABLE)
            press(page, TARGET)
            done["assist" if seen["call"] == "request" else "lay"] += 1
        elif seen["call"] == "request":
            press(page, "#sorry")
            expect(page.locator("#position")).not_to_have_attribute("data-call", "request")
            return False
        elif "ask" in seen["buttons"]:
            press(page, "#ask")
        else:
            # Without a question, which shows that this page has heard every answer.
            press(page, "#end-turn:not([data-confirm])")
        return True

    play_out(pages, make_move)

    assert done.total() == 51
    scores = totals(spectator)
    assert [totals(page)["You"] for page in pages] == [scores[name] for name in NAMES[:3]]
    given = spectator.locator("#results tbody td:nth-last-of-type(3)").all_text_contents()
    assert sum(map(int, given)) == 2 * done["assist"] > 0
    expect(spectator.locator("#results")).to_contain_text("Most helpful")


def test_cards_of_one_rank_are_picked_together_and_fork(visitor, server):
    page = Staged(server, "fork").open(visitor)
    press(page, "#card-4S")
    press(page, "#card-QD")
    press(page, "#card-QH")
    expect(page.locator(PICKED)).to_have_count(2)
    expect(page.locator("#prompt")).to_contain_text("fork with two queens")
    press(page, TARGET)
    expect(page.locator("#canopy .spot")).to_have_count(7)
    expect(page.locator("#news")).to_have_text("You forked with two queens on a king.")


def test_a_tap_on_anything_else_says_why_not(visitor, server):
    table = Staged(server, "fork")
    page, waiting = table.open(visitor), table.open(visitor, seat=1)
    notice = page.locator("#notice")
    press(page, "#canopy .spot")
    expect(notice).to_have_text("You pointed at that card. To play on it, first tap one of your own.")
    press(page, "#card-5H")
    expect(notice).to_have_text("A 5 needs a 4 or a 6 to lie on.")
    press(page, "#card-4S")
    press(page, '#canopy [data-state="idle"]')
    expect(notice).to_have_text("A 4 needs a 3 or a 5 to lie on.")
    press(waiting, "#hand .spot")
    expect(waiting.locator("#notice")).to_contain_text("It is Ann’s turn.")
    assert table.state()["seq"] == table.match.seq


def test_ending_a_turn_with_a_playable_card_asks_once(visitor, server):
    table = Staged(server, "start")
    page = table.open(visitor)
    press(page, "#end-turn")
    expect(page.locator("#prompt")).to_contain_text("You can still play a card.")
    assert table.state()["awaited"] == [0]
    press(page, "#end-turn")
    expect(page.locator("#prompt")).to_contain_text("Waiting for Ben")


def test_a_request_survives_a_reload_and_an_assist_after_a_sorry_is_thanked(visitor, server):
    table = Staged(server, "asked")
    helper, asker = table.open(visitor), table.open(visitor, seat=2)
    helper.reload()
    wait_until_live(helper)
    expect(helper.locator("#prompt")).to_contain_text("Cy asks for help!")
    press(helper, "#sorry")
    expect(asker.locator("#score-0")).to_contain_text("sorry")
    press(helper, PLAYABLE)
    press(helper, TARGET)
    expect(asker.locator("#score-0")).to_contain_text("helped")
    press(asker, "#thank")
    expect(helper.locator("#log")).to_contain_text("Thank you")
    expect(asker.locator("#thank")).to_have_count(0)


def test_a_selection_survives_a_push(visitor, server):
    table = Staged(server, "two can help")
    page = table.open(visitor)
    press(page, PLAYABLE)
    picked = page.get_attribute(PICKED, "id")
    mine = {move.on for move in may(table.match, Assist)}
    table.move(next(move for move in may(table.match, Assist, seat=2) if move.on not in mine).to_json())
    wait_for_seq(page, table.match.seq + 1)
    assert page.get_attribute(PICKED, "id") == picked
    press(page, TARGET)
    expect(page.locator("#prompt")).to_contain_text("You helped!")


def test_sorries_and_the_end_of_a_turn_can_be_left_to_the_page(visitor, server):
    table = Staged(server, "nobody can help")
    asker, *others = (table.open(visitor, seat) for seat in range(3))
    press(asker, "#end-when-answered")
    for page in others:
        assert seq_shown(asker) == table.match.seq
        press(page, "#say-sorry")
    expect(asker.locator("#prompt")).to_contain_text("Waiting for Ben")
    expect(others[0].locator("#prompt")).to_contain_text("Your turn")

    table.move({"seat": 1, "move": "ask"})
    others[1].reload()
    expect(others[1].locator("#say-sorry")).to_be_checked()


def test_a_jam_is_explained_and_the_reserve_starts_a_cord_of_its_own(visitor, server):
    table = Staged(server, "jam")
    page = table.open(visitor)
    expect(page.locator("#prompt")).to_contain_text("No card in any hand fits.")
    press(page, PLAYABLE)
    press(page, "#reserve")
    expect(page.locator("#rigging .cord.reserve")).to_have_count(table.match.state.reserves + 1)
    press(page, "#open-spread")
    expect(page.locator("#spread .chip")).to_have_count(len(table.match.state.spread) + 1)
    expect(page.locator("#spread")).to_be_visible()


def test_a_rounds_scores_stay_up_until_next_round_is_pressed(visitor, server):
    table = Staged(server, "landed")
    page, slower = table.open(visitor), table.open(visitor, seat=1)
    assert totals(page)["You"] == table.match.result.scores[0]
    press(page, "#next-round")
    expect(page.locator("#caption")).to_contain_text("Round 2 of 3")
    expect(page.locator("#hand .spot")).to_have_count(5)
    expect(slower.locator("#results")).to_contain_text("A bumpy landing.")
    expect(page.locator("#prompt")).to_contain_text(re.compile(r"Waiting for .* starts in 0:\d\d"))
    press(page, "#see-results")
    expect(page.locator("#results")).to_be_visible()
    expect(page.locator("#caption")).to_contain_text("Round 1 of 3")
    expect(page.locator("#how-good")).to_contain_text("Bots average")


def test_results_outlast_the_countdown_add_up_and_can_be_opened_again(visitor, start_server):
    table = Table(start_server(round_pause=60), "parachute", options={"deal": "all", "tick_cost": 1})
    table.play(until=lambda state: len(state["view"]["rounds"]) == 2)
    page = visitor(table.url, PHONE, token=table.tokens[0])
    for row in page.locator("#results tbody tr").all():
        *parts, total = map(int, row.locator("td").all_text_contents())
        assert (len(parts), sum(parts)) == (4, total)
        assert total > 0
    wait_for_seq(page, table.play(moves=2)["seq"])
    expect(page.locator("#next-round")).to_have_text("Back to the table")
    press(page, "#next-round")
    expect(page.locator("#hand")).to_be_visible()
    press(page, "#open-menu")
    press(page, "#menu-results")
    expect(page.locator("#results")).to_be_focused()


def test_a_lay_can_be_taken_back(visitor, server):
    page = Staged(server, "start", take_backs=True).open(visitor)
    held = page.locator("#hand .spot").count()
    for tap in (PLAYABLE, TARGET, "#take-back"):
        press(page, tap)
    expect(page.locator("#news")).to_contain_text("You took back")
    expect(page.locator("#hand .spot")).to_have_count(held)


def test_a_good_landing_is_a_moment(visitor, server):
    page = Staged(server, "parachute over").open(visitor, reduced_motion="no-preference")
    expect(page.locator(".confetti").first).to_be_attached()
    expect(page.locator("#canopy [data-laid]")).to_have_count(104)


def test_alone_with_bots_a_player_with_nothing_that_fits_is_not_asked(visitor, server):
    deal = parachute_deal("7H", "2C 2D 2H 2S 3C", "QC QD QH QS JC", "TC TD TH TS 8C")
    table = Table(server, "parachute", players=1, start=False, deals=[deal])
    table.add_bots("easy", "easy")
    table.start()
    page = visitor(table.url, PHONE, token=table.tokens[0])
    page.evaluate(
        """() => {
          window.calls = [];
          document.addEventListener("cardtable:pushed", () => calls.push(position.dataset.call));
        }"""
    )
    table.move({"seat": 0, "move": "end_turn"})
    expect(page.locator("#log")).to_contain_text("Cog asked for help.")
    expect(page.locator("#log")).to_contain_text("Bolt’s turn.")
    calls = page.evaluate("() => calls")
    assert calls
    assert "request" not in calls[:3]


def test_a_move_by_the_timer_is_announced_on_a_phone(visitor, start_server):
    table = Table(
        start_server(timer_scale=0.1, bot_pace=60), "parachute", move_seconds=30, deals=[EVERYONE_FITS]
    )
    page = visitor(table.url, PHONE, token=table.tokens[0])
    expect(page.locator("#notice")).to_have_text("You ran out of time, so a bot plays this turn.")
    expect(page.locator("#holdups")).to_contain_text("A bot is playing for you.")
    press(page, "#come-back")
    expect(page.locator("#holdups")).to_be_empty()
    assert table.state()["awaited"] == [0]


def test_holding_back_shows_its_price_and_then_a_debt_that_nobody_else_sees(visitor, server):
    table = Table(server, "parachute", options={"holding_cost": 6}, deals=[EVERYONE_FITS])
    holder, other = (visitor(table.url, PHONE, token=token) for token in table.tokens[:2])
    expect(holder.locator("#end-turn")).to_have_text("End turn (−12)")
    press(holder, "#end-turn")
    expect(holder.locator("#prompt")).to_contain_text("Holding back costs you 12 points.")
    press(holder, "#end-turn")
    expect(holder.locator("#score-0 .debt")).to_be_visible()
    expect(holder.locator("#score-0")).to_contain_text("−12 owed")
    wait_for_seq(other, 2)
    expect(other.locator("body")).not_to_contain_text(re.compile("owed|held back"))


def test_the_canopy_has_a_panel_for_each_card_and_the_ground_comes_nearer(visitor, server):
    table = Table(server, "parachute", options={"tick_cost": 40, "clock": "turn"}, deals=[EVERYONE_FITS])
    page = visitor(table.url, PHONE, token=table.tokens[0])
    table.move({"seat": 0, "move": "lay", "cards": ["8C", "8D"], "on": 0})
    expect(page.locator("#canopy .seat-0[data-laid]")).to_have_count(2)
    assert [each.get_attribute("data-laid") for each in page.locator("#canopy [data-laid]").all()] == [
        "7H",
        "8C",
        "8D",
    ]
    ground, peril, tops = (
        page.locator("#stage > .scenery .ground"),
        page.locator("#stage > .scenery .peril"),
        [],
    )
    expect(ground).to_have_css("opacity", "0")
    for seat in (0, 1):
        expect(peril).to_have_css("opacity", "0")
        wait_for_seq(page, table.move({"seat": seat, "move": "end_turn"})["seq"])
        tops.append(ground.bounding_box()["y"])
    assert tops[1] < tops[0]
    expect(peril).to_have_css("opacity", "0.65")


@pytest.mark.parametrize(
    ("players", "deal", "taps"), [(4, "five", 0), (4, "all", 0), (3, "all", 0), (8, "all", 1)]
)
def test_open_cards_can_be_read(visitor, server, players, deal, taps):
    table = Table(server, "parachute", players, options={"hands": "open", "deal": deal})
    page = visitor(table.url, PHONE, token=table.tokens[0])
    hand = page.locator("#hand").bounding_box()
    for _ in range(taps):
        press(page, "[data-open-card]")
    cards = page.eval_on_selector_all(
        "[data-open-card]",
        "(cards) => cards.map((card) => [card.dataset.openCard, card.getBoundingClientRect()])",
    )
    held = [card for seat in table.state()["view"]["seats"][1:] for card in seat["hand"]]
    assert [code for code, _ in cards] == held
    assert all(box["width"] >= 20 and box["height"] >= 26 and box["bottom"] <= 667 for _, box in cards)
    assert page.locator("#hand").bounding_box() == hand


def test_the_timer_stays_on_show_while_a_request_is_answered(visitor, server):
    table = Table(
        server, "parachute", deals=[parachute_deal("7H", "2H 2S 3H 3S 4H", "8C", "6C")], move_seconds=60
    )
    asker, _helper = (visitor(table.url, PHONE, token=token) for token in table.tokens[:2])
    press(asker, "#ask")
    expect(asker.locator("#prompt")).to_contain_text("Waiting for")
    expect(asker.locator("#countdown")).to_have_text(re.compile(r"[01]:\d\d"))
