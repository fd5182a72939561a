import re

import pytest
from playwright.sync_api import expect

from engine.cards import DECK
from tests.browser.playing import (
    PICKED,
    PLAYABLE,
    TARGET,
    Staged,
    gather,
    glance,
    play_out,
    set_option,
    totals,
)
from tests.support.pages import (
    PHONE,
    PROJECTOR,
    choose_preset,
    press,
    start_match,
    wait_for_seq,
    wait_until_live,
)
from tests.support.tables import Table, command

# Each fight that gets its verdict in the theatre, with the score beside it.
_RECORD_FIGHTS = """() => {
  window.shown = new Map();
  new MutationObserver(() => {
    const fight = document.querySelector("#theatre .fight:not(.undecided)");
    const score = [...document.querySelectorAll(".race b")].map((count) => Number(count.textContent));
    if (fight) shown.set(fight, [fight.querySelector("p span").textContent, score]);
  }).observe(document.body, { childList: true, subtree: true, attributes: true });
}"""
# All that a fight changes, and how it stood whenever one was undecided.
_RECORD_MOMENTS = """() => {
  const parts = ["#scoreboard", "#odds", "#log", "#near-deck", "#far-pile", ".line"];
  window.moment = () => [
    ...[...document.querySelectorAll(parts)].map((each) => each.textContent),
    position.dataset.seq,
    document.getElementById("prompt").textContent.includes("Your turn"),
  ].join();
  window.undecided = new Set();
  new MutationObserver(() => document.querySelector(".undecided") && undecided.add(moment()))
    .observe(document.body, { childList: true, subtree: true, attributes: true });
}"""
_TAP_AND_LOOK = """() => new Promise((seen) => {
  document.querySelector("[data-pick]").dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
  setTimeout(() => seen([position.dataset.seq, theatre.childElementCount]), 50);
})"""
EVERY_CONTROL = {"arrange", "attack", "spy", "flank", "ace", "yield"}


def attack(page, seen):
    if not seen["picked"]:
        press(page, f"{PLAYABLE}, {PICKED}")  # a last card picks itself, perhaps just now
    press(page, TARGET)
    return True


def assert_all_agree(pages, spectator):
    scores = totals(spectator)
    assert sum(scores.values()) == 52
    assert [totals(page)["You"] for page in pages] == [scores["Ann"], scores["Ben"]]


def test_two_people_play_the_plain_game_by_taps_while_a_third_watches(visitor, server):
    pages, spectator = gather(visitor, server, "battle-lines", 2)
    start_match(pages[0])
    expect(pages[1].locator(".near .band")).to_have_text(["hidden", "hidden"])
    expect(spectator.locator(".line .back")).to_have_count(4)
    play_out(pages, attack)
    assert_all_agree(pages, spectator)


@pytest.mark.sweep
def test_every_variant_is_played_by_taps(visitor, server):
    pages, spectator = gather(visitor, server, "battle-lines", 2)
    choose_preset(pages[0], "everything")
    set_option(pages[0], "max_hands", 5)
    expect(spectator.locator("#house-rules")).to_contain_text("Most hands: 5")
    start_match(pages[0])
    used = set()

    def make_move(page, seen):
        low = [page.locator(".near .spot", has=page.locator(f'[aria-label^="{rank} "]')) for rank in "234567"]
        if "show-line" in seen["buttons"]:
            while page.get_attribute("#show-line", "aria-disabled") == "true":
                press(page, PLAYABLE)
            control, last = "arrange", "#show-line"
        elif "yield" in seen["buttons"]:
            control, last = ("ace", "#play-ace") if "yield" in used else ("yield", "#yield")
        elif "spy" in seen["buttons"]:
            press(page, "#spy")
            used.add("spy")
            return attack(page, glance(page))
        elif "flank" not in used and len(flankers := [card for rank in low for card in rank.all()]) > 1:
            for card in flankers[:2]:
                card.tap()
            control, last = "flank", TARGET
        else:
            used.add("attack")
            return attack(page, seen)
        press(page, last)
        used.add(control)
        return True

    play_out(pages, make_move)
    # The deal is random, and now and then it never brings one of the chances.
    while used != EVERY_CONTROL:
        press(pages[0], "#rematch")
        for page in pages:
            expect(page.locator("#results")).to_be_hidden()
        play_out(pages, make_move)

    assert_all_agree(pages, spectator)


def test_a_forced_attack_takes_one_tap(visitor, server):
    table = Staged(server, "forced")
    page = table.open(visitor)
    expect(page.locator(PICKED)).to_have_count(1)
    press(page, TARGET)
    wait_for_seq(page, table.match.seq + 1)


def test_two_low_cards_flank(visitor, server):
    page = Staged(server, "flanking").open(visitor)
    press(page, "#near-0")
    press(page, "#near-1")
    expect(page.locator("#prompt")).to_contain_text("your 3 and 3 to flank")
    press(page, TARGET)
    expect(page.locator("#fights")).to_contain_text("Queen beats 3 + 3")


def test_only_the_spys_owner_sees_the_card(visitor, server):
    table = Staged(server, "spying")
    spy, victim, spectator = (table.open(visitor, seat) for seat in (0, 1, None))
    press(spy, "#spy")
    expect(spy.locator(TARGET)).to_have_count(2)
    press(spy, TARGET)
    seen = spy.locator(".far .spot", has_text="spied on").locator(".card")
    own = victim.locator(".near .spot", has_text="spied on").locator(".card")
    expect(seen).to_have_attribute("aria-label", own.get_attribute("aria-label"))
    expect(spectator.locator(".far .spot", has_text="spied on").locator(".back")).to_be_visible()
    expect(spy.locator("#prompt")).to_contain_text("Your turn")


def test_an_arrangement_survives_a_reload_and_the_rivals_choice(visitor, server):
    table = Staged(server, "arranging")
    page = table.open(visitor)
    page.reload()
    wait_until_live(page)
    press(page, "#near-1")
    press(page, "#show-line")
    expect(page.locator("#notice")).to_have_text("Tap 1 more.")
    table.move({"seat": 1, "move": "arrange", "up": [0, 1]})
    wait_for_seq(page, table.match.seq + 1)
    press(page, "#near-3")
    press(page, "#show-line")
    expect(page.locator(".far .back")).to_have_count(2)
    assert [spot.get_attribute("id") for spot in page.locator(".near .spot:has(.band)").all()] == [
        "near-0",
        "near-2",
    ]


def test_the_aces_question_survives_a_reload_and_can_be_answered_for_the_hand(visitor, server):
    page = Staged(server, "ace").open(visitor)
    page.reload()
    wait_until_live(page)
    expect(page.locator("#play-ace")).to_be_visible()
    press(page, "#keep-ace")
    expect(page.locator("#log")).to_contain_text("You yielded.")
    expect(page.locator("#near-deck .hole")).to_be_visible()


def test_a_battle_is_acted_out_in_order_and_a_tap_skips_it(visitor, server):
    table = Staged(server, "battle")
    record = """() => {
      window.steps = new Set();
      new MutationObserver(() => steps.add(document.querySelector("#theatre p b")?.textContent))
        .observe(document.getElementById("theatre"), { childList: true, subtree: true });
    }"""
    page = table.open(visitor, before=lambda page: page.evaluate(record), reduced_motion="no-preference")
    page.wait_for_function("() => steps.has(undefined)")
    assert page.evaluate("() => [...steps]")[:3] == ["\u00a0", "A tie: battle!", "Battle!\nKing beats 5"]

    attack(page, glance(page))
    page.wait_for_selector("#theatre .undecided")
    assert page.evaluate(_TAP_AND_LOOK) == [str(table.match.seq + 1), 0]


def test_nothing_of_the_next_moment_shows_while_a_fight_is_undecided(visitor, server):
    table = Staged(server, "initiative")
    table.open(visitor)
    pages = [
        visitor(table.url, token=token, reduced_motion="no-preference") for token in (table.tokens[1], None)
    ]
    for page in pages:
        page.evaluate(_RECORD_MOMENTS)
    before = [page.evaluate("() => moment()") for page in pages]
    table.play(moves=1)
    for page, was in zip(pages, before, strict=True):
        wait_for_seq(page, table.match.seq + 1)
        assert page.evaluate("() => [...undecided]") == [was]
        assert page.evaluate("() => moment()") != was
    expect(pages[0].locator("#prompt")).to_contain_text("Your turn")


def test_the_big_screen_comes_back_from_the_past_by_itself(visitor, server):
    table = Table(server)
    seq = table.play(moves=3)["seq"]
    screen = visitor(f"{table.url}?big", PROJECTOR)
    expect(screen.locator("#watch-code")).to_be_visible()
    expect(screen.locator("#talk")).to_be_hidden()
    screen.clock.install()
    screen.keyboard.press("ArrowLeft")
    expect(screen.locator("#look-live")).to_be_visible()
    screen.clock.run_for(8000)
    expect(screen.locator("#position")).to_have_attribute("data-seq", str(seq))


def test_a_picked_card_is_measured_against_the_other_line_until_the_host_says_no(visitor, server):
    decks = [["TH", "2H", "2D", "3D", "AH"], ["8S", "4C", "KC", "5C", "3C"]]
    rest = [card for card in DECK if card not in decks[0] + decks[1]]
    table = Table(server, deals=[{"move": "deal", "decks": [decks[0] + rest[:21], decks[1] + rest[21:]]}])
    page = visitor(table.url, PHONE, token=table.tokens[0])
    press(page, "#near-0")
    expect(page.locator(".forecast")).to_have_text(["you win", "you lose"])
    # Of the 32 cards under a 10, two 2s, two 3s and an 8 have been seen.
    expect(page.locator("#tally p")).to_have_text("Your 10 beats 27 of the 44.")
    assert command(table, table.tokens[0], "aids_off") == "not_host"
    command(table, table.host, "aids_off")
    expect(page.locator("#tally")).to_be_hidden()
    expect(page.locator(".forecast")).to_have_count(0)
    expect(page.locator("#aid")).not_to_have_attribute("data-mark", re.compile(""))


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
@pytest.mark.sweep
def test_the_big_screen_shows_every_fight_in_order_with_its_score_however_fast_they_come(
    visitor, server, motion
):
    table = Table(server)
    screen = visitor(f"{table.url}?big", PROJECTOR, reduced_motion=motion)
    screen.evaluate(_RECORD_FIGHTS)
    table.play()
    fights = [
        event["fight"] for event in table.request("GET", "/events").json()["events"] if "fight" in event
    ]
    expect(screen.locator("#results")).to_have_css("opacity", "1", timeout=60_000)
    screen.wait_for_function("() => !theatre.childElementCount")
    shown = screen.evaluate("() => [...shown.values()]")
    assert len(shown) == len(fights) - 1  # the first was over before the screen was opened
    for (_, before), (outcome, after), fight in zip(shown, shown[1:], fights[2:], strict=False):
        if (winner := fight["winner"]) is not None:
            assert outcome == f"{('Ann', 'Ben')[winner]} takes {after[winner] - before[winner]} cards"


def test_a_match_that_is_cut_short_asks_nothing_and_counts_no_deck(visitor, server):
    table = Staged(server, "ace")
    page = table.open(visitor)
    expect(page.locator("#stage")).to_contain_text("Ace or yield?")
    table.post("/forfeit", table.tokens[1])
    expect(page.locator("#results")).to_be_visible()
    for words in ("Ace or yield?", "Left in the deck"):
        expect(page.locator("#stage")).not_to_contain_text(words)
