"""Table talk and the chat, on phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import TARGET, Staged
from tests.browser.test_table_layout import FAULTS, PLACES
from tests.support.deals import parachute_deal
from tests.support.pages import (
    DESKTOP,
    NARROW,
    PHONE,
    PROJECTOR,
    SIDEWAYS,
    assert_sound,
    press,
    wait_until_live,
)
from tests.support.sweeps import swept
from tests.support.tables import Table, command

_COVERED_BY = """(selector) => [...document.querySelectorAll(selector)].flatMap((cover) => {
  const over = cover.getBoundingClientRect();
  return [...document.querySelectorAll(".table :is(.spot:not(.vacant), #prompt, #actions button)")]
    .filter((each) => {
      const { left, right, top, bottom } = each.getBoundingClientRect();
      return left < over.right - 1 && over.left < right - 1 && top < over.bottom - 1 && over.top < bottom - 1;
    })
    .map((each) => each.id);
})"""


def bubble(page, seat):
    return page.locator(f'[data-said="{seat}"]')


def test_three_phones_in_three_languages_plan_a_turn_by_talk_alone(visitor, server):
    deal = parachute_deal("7H", "8C 6C 2C 4C KC", "9C 9D QC QD AC", "9H 3C 3D JC JD")
    table = Table(server, "parachute", deals=[deal])
    ann, ben, cy = (
        visitor(table.url, PHONE, token, locale=tag)
        for token, tag in zip(table.tokens, ("en", "es", "zh-CN"), strict=True)
    )

    press(ben, "#open-say")
    expect(ben.locator("#phrases .helpful").first).to_have_text("K")
    assert_sound(ben, (PHONE,))
    press(ben, "#want-8")
    expect(ben.locator("#phrases")).to_be_hidden()
    for page, words in ((ann, "Leave me an 8"), (ben, "Déjame un 8"), (cy, "给我留一张 8")):
        expect(bubble(page, 1)).to_have_text(words)
        for place in ("#log", "#announcer"):
            expect(page.locator(place)).to_contain_text(words)

    ann.reload()
    wait_until_live(ann)
    expect(ann.locator("#score-1 .mark")).to_have_accessible_name("wants an 8")
    expect(ann.locator("#silk .wished")).to_have_text("8")
    expect(ann.locator("#hand .spot:has(.star)")).to_have_id("card-8C")
    press(cy, "#head-0")
    expect(ann.locator("#head-0 .pointer")).to_have_accessible_name("Cy points here")
    press(ann, "#card-8C")
    press(ann, TARGET)
    expect(ann.locator("#log")).to_contain_text("Ann granted Ben’s wish.")
    press(ben, "#thank-for-wish")
    expect(bubble(ann, 1)).to_have_text("Thank you, Ann!")

    press(ann, "#ask")
    press(ben, "#card-9C")
    press(ben, TARGET)
    expect(ann.locator("#score-1 .mark")).to_have_count(0)
    press(ann, "#thank")
    expect(bubble(ben, 0)).to_contain_text("Gracias")


@pytest.mark.parametrize("name", swept(["fork", "open crowd", "ace"], keep=["fork"]))
def test_bubbles_cover_and_move_nothing_that_is_needed(visitor, server, name):
    table = Staged(server, name)
    page = table.open(visitor)
    for size in (NARROW, PHONE, SIDEWAYS, DESKTOP):
        page.set_viewport_size(size)
        assert page.evaluate(FAULTS) == []
        places = page.evaluate(PLACES)
        command(table, table.tokens[1], "say", text=f"{size} " + "and so on " * 20)
        table.post("/say", table.tokens[0], say="well_played")
        expect(bubble(page, 1)).to_contain_text(str(size))
        expect(bubble(page, 0)).to_have_text("Well played!")
        assert page.evaluate(_COVERED_BY, "[data-said]") == []
        assert page.evaluate(PLACES) == places


@pytest.mark.parametrize("size", [NARROW, SIDEWAYS, {"width": 375, "height": 340}])
def test_one_can_type_and_see_the_hand_and_the_heads(visitor, server, size):
    """The last size is what a keyboard leaves of a phone."""
    page = Staged(server, "fork").open(visitor)
    press(page, "#open-talk")
    page.set_viewport_size(size)
    page.fill("#chat-text", "Hello")
    page.evaluate("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    page.wait_for_function(f"() => !({_COVERED_BY})('#talk').length")
    for part in ("#chat-text", "#hand", "#heads .spot >> nth=0", "#close-talk"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_a_key_of_an_input_method_does_nothing(visitor, server):
    page = Staged(server, "start").open(visitor)
    press(page, "#open-talk")
    for mark in ({"isComposing": True}, {"keyCode": 229}):
        page.dispatch_event("#chat-text", "keydown", {"key": "Escape", **mark})
        expect(page.locator("#chat-text")).to_be_visible()
    page.press("#chat-text", "Escape")
    expect(page.locator("#chat-text")).to_be_hidden()


def test_the_big_screen_shows_a_courtesy_and_no_typed_chat(visitor, server):
    table = Table(server)
    screen, phone = visitor(f"{table.url}?big", PROJECTOR), visitor(table.url, PHONE, table.tokens[0])
    command(table, table.tokens[1], "say", text="Psst")
    expect(bubble(phone, 1)).to_have_text("Psst")
    press(phone, "#open-talk")
    assert_sound(phone, (PHONE,))
    press(phone, "#chat-good_luck")
    expect(bubble(screen, 0)).to_have_text("Good luck!")
    expect(bubble(screen, 1)).to_have_count(0)


def test_a_wait_that_is_said_before_asking_holds_the_bots(visitor, start_server):
    deal = parachute_deal("7H", "2H 2S 3H 3S 4H", "8C", "6C")
    table = Table(start_server(bot_pace=1.2), "parachute", players=1, start=False, deals=[deal])
    table.add_bots("normal", "normal")
    table.start()
    page = visitor(table.url, PHONE, table.tokens[0])
    for control in ("#open-say", "#say-wait"):
        press(page, control)
    expect(bubble(page, 0)).to_have_text("Wait")
    press(page, "#ask")
    expect(page.locator("#prompt")).to_contain_text("You asked the others to wait")
    assert table.state()["unanswered"] == [1, 2]
    press(page, "#go-ahead")
    expect(page.locator("#log")).to_contain_text("helped you")
