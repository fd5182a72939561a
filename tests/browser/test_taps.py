"""A tap does one thing, the one that was meant, and shows at once."""

import json
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.playing import PICKED, PLAYABLE, TARGET, Staged
from tests.support.links import FreezableLink
from tests.support.pages import DESKTOP, PHONE, press, wait_for_seq, wait_until_live
from tests.support.sweeps import swept
from tests.support.tables import Table, command, stranger
from tests.support.waiting import wait_until

SENT = '[data-pick][data-state="sent"]'
CONTROLS = "a, button, summary, label:has([type=checkbox])"

# Counts the taps that get past the guard, and keeps them from acting, so that every control stays put.
_COUNT_TAPS = """() => {
  window.taken = 0;
  addEventListener("click", (event) => {
    taken += 1;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);
}"""


def middle(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Finger:
    """Its taps carry times of the test's choosing, so a busy machine cannot stretch a double tap."""

    def __init__(self, page):
        self._page, self._input, self._time = page, page.context.new_cdp_session(page), 0

    def tap(self, point, after):
        self._time = self._time + after if self._time else self._page.evaluate("() => Date.now() / 1000")
        for kind in ("mousePressed", "mouseReleased"):
            place = {"x": point[0], "y": point[1], "button": "left", "clickCount": 1}
            self._input.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": self._time, **place})

    def double_tap(self, control, between=lambda: None):
        point = middle(control)
        self.tap(point, after=1)
        between()
        self.tap(point, after=0.25)


def assert_each_takes_one(page, within="body"):
    finger = Finger(page)
    page.evaluate(_COUNT_TAPS)
    # A replay's steps are meant to be tapped quickly.
    controls = page.locator(f"{within} :is({CONTROLS}):not([data-repeats]):visible").all()
    for count, control in enumerate(controls, 1):
        finger.double_tap(control)
        assert page.evaluate("() => taken") == count, control.evaluate("(each) => each.outerHTML")
    assert controls


@pytest.mark.sweep
def test_a_double_tap_on_any_button_of_any_page_counts_once(visitor, server):
    lobby, over = Table(server, "parachute", start=False), Table(server)
    over.play()
    page = visitor(over.url, token=over.host, expected=["404"])
    replay = page.get_attribute("#replay-link", "href")
    site = ["/", "/watch", "/new/parachute", "/rules/parachute", "/replays", "/lab", "/r/222222222"]
    for path in (*site, f"/r/{over.id}", f"/r/{over.id}/device", replay, f"{replay}/again"):
        page.goto(server.url + path)
        assert_each_takes_one(page)
    page = visitor(lobby.url, token=lobby.host)
    assert_each_takes_one(page)
    page.reload()
    press(page, "#open-menu")
    assert_each_takes_one(page, within="#menu")


@pytest.mark.parametrize("name", swept(["helped", "asked", "landed", "ace", "arranging"], keep=["helped"]))
def test_and_so_does_one_on_any_button_of_a_table(visitor, server, name):
    page = Staged(server, name).open(visitor, size=DESKTOP)
    page.reload()
    wait_until_live(page)
    assert_each_takes_one(page)


def test_and_one_on_any_button_of_the_home_page(visitor, server):
    assert_each_takes_one(visitor(server.url))


def test_a_double_tap_never_answers_its_own_question_or_ticks_what_takes_its_place(visitor, server):
    table = Staged(server, "start")
    page = table.open(visitor)
    finger = Finger(page)
    finger.double_tap(page.locator("#end-turn"))
    expect(page.locator("#end-turn")).to_have_text("End anyway")
    finger.double_tap(page.locator("#ask"), between=lambda: wait_for_seq(page, table.match.seq + 1))
    expect(page.locator("#end-when-answered")).not_to_be_checked()
    finger.double_tap(page.locator(PLAYABLE).first)
    expect(page.locator(PICKED)).to_have_count(1)
    assert table.state()["seq"] == table.match.seq + 1


def test_a_form_is_sent_once_however_long_its_answer_takes(visitor, server):
    page, posts = visitor(server.url, PHONE), []
    page.route("**/rooms", lambda route: (posts.append(route), route.fulfill(status=204)))
    for _ in range(3):
        press(page, "#make-parachute")
    expect(page.locator("#make-parachute")).to_have_attribute("data-state", "sent")
    assert len(posts) == 1


def test_a_late_tap_does_not_hit_what_has_just_taken_its_place(visitor, server):
    table = Table(server, "parachute", start=False)
    page = visitor(table.url, token=table.host)
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    point = middle(page.get_by_role("button", name="Remove Ann"))
    command(table, table.tokens[0], "stand", seat=0)
    expect(page.get_by_role("button", name="Remove Ann")).to_have_count(0)
    assert middle(page.get_by_role("button", name="Remove Ben")) == point
    page.mouse.click(*point)
    assert page.evaluate("() => tapFell")
    page.clock.run_for(600)
    page.mouse.click(*point)
    assert not page.evaluate("() => tapFell")


def test_sorry_and_end_turn_never_share_a_place(visitor, server):
    sorry = Staged(server, "asked").open(visitor).locator("#sorry").bounding_box()
    end_turn = Staged(server, "start").open(visitor).locator("#end-turn").bounding_box()
    assert end_turn["x"] + end_turn["width"] < sorry["x"]


@pytest.mark.parametrize("by", ["mouse", "finger"])
@pytest.mark.parametrize("name", ["start", "initiative"])
def test_a_card_can_be_dragged_to_its_target(visitor, server, name, by):
    table = Staged(server, name)
    page = table.open(visitor)
    start, end = (middle(page.locator(each).first) for each in (PLAYABLE, "[data-target]"))
    path = [
        [one + (other - one) * step / 5 for one, other in zip(start, end, strict=True)] for step in range(6)
    ]
    page.reload()
    wait_until_live(page)
    wait_until(lambda: page.evaluate("() => performance.now() > 1000"))
    if by == "mouse":
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=5)
        page.mouse.up()
    else:
        touch = page.context.new_cdp_session(page)
        for step, (x, y) in enumerate(path):
            kind = "touchMove" if step else "touchStart"
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    wait_for_seq(page, table.match.seq + 1)
    expect(page.locator("#notice")).to_be_empty()


def open_over(link, table, visitor):
    table.open(visitor).close()
    return visitor(f"{link.url}/r/{table.id}", PHONE, token=table.tokens[0], reduced_motion="no-preference")


def test_a_move_shows_as_sent_before_any_answer_and_a_tap_meanwhile_waits_its_turn(visitor, server):
    table = Staged(server, "start")
    with closing(FreezableLink(server)) as link:
        page = open_over(link, table, visitor)
        press(page, PLAYABLE)
        link.freeze()
        press(page, TARGET)
        assert page.locator(SENT).count() == 1
        assert page.eval_on_selector(SENT, "(card) => card.style.translate")
        press(page, "#ask")
        link.thaw()
        wait_for_seq(page, table.match.seq + 2)
        expect(page.locator('[data-state="sent"]')).to_have_count(0)
        expect(page.locator("#notice")).to_be_empty()
        page.close()


def test_a_move_that_is_refused_goes_back_with_the_reason(visitor, server):
    table = Staged(server, "start")
    with closing(FreezableLink(server)) as link:
        page = open_over(link, table, visitor)
        press(page, PLAYABLE)
        card = page.locator(f"#{page.get_attribute(PICKED, 'id')}")
        link.freeze()
        press(page, TARGET)
        table.move({"seat": 0, "move": "end_turn"})
        link.thaw()
        expect(page.locator("#notice [data-error]")).to_be_visible()
        expect(page.locator(SENT)).to_have_count(0)
        assert card.evaluate("(card) => card.style.translate") == ""
        page.close()


def test_options_ticked_on_a_slow_link_stay_ticked(visitor, server):
    table = Table(server, start=False)
    with closing(FreezableLink(server)) as link:
        page = visitor(f"{link.url}/r/{table.id}", token=table.host)
        press(page, "#every-option summary")
        page.evaluate("""() => {
          window.seen = new Set();
          document.addEventListener("cardtable:pushed", () =>
            seen.add(document.querySelectorAll("#options :checked[type=checkbox]").length));
        }""")
        link.freeze()
        for name in ("spies", "flanking", "symmetric"):
            press(page, f"#option-{name}")
        command(table, stranger(server), "say", text="Hello")
        link.thaw()
        expect(page.locator("#chosen-rules li")).to_have_count(3)
        assert page.evaluate("() => [...seen]") == [3]
        page.close()


def test_an_option_that_is_refused_is_named_with_its_range_and_put_back(visitor, server):
    table = Table(server, "parachute", start=False)
    page = visitor(table.url, token=table.host)
    press(page, "#every-option summary")
    page.get_by_label("Points for helping").fill("15")
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text(
        "“Points for helping” must be a whole number from 0 to 10"
    )
    expect(page.get_by_label("Points for helping")).to_have_value("2")


def test_a_chat_message_comes_back_when_the_link_drops(visitor, start_server):
    server = start_server(late_after=2)
    table = Table(server)
    with closing(FreezableLink(server)) as link:
        page = visitor(f"{link.url}/r/{table.id}", token=table.tokens[0], expected=["WebSocket", "ws:error"])
        link.freeze()
        page.fill("#chat-text", "Hello there")
        page.keyboard.press("Enter")
        expect(page.locator("#offline")).to_contain_text("Connection lost")
        expect(page.locator("#chat-text")).to_have_value("Hello there")
        page.close()


def test_a_selection_that_is_let_go_outside_a_dialog_leaves_it_open(visitor, server):
    page = visitor(Table(server).url)
    press(page, "#open-menu")
    page.mouse.move(*middle(page.locator("#settings-title")))
    page.mouse.down()
    page.mouse.move(5, 5, steps=3)
    page.mouse.up()
    expect(page.locator("#menu")).to_be_visible()
    page.mouse.click(5, 300)
    expect(page.locator("#menu")).to_be_hidden()


@pytest.mark.parametrize("key", ["B", "и"])
def test_the_replays_key_works_with_caps_lock_and_on_another_keyboard(visitor, server, key):
    table = Table(server)
    table.play()
    page = visitor(table.url)
    page.goto(f"{server.url}{page.get_attribute('#replay-link', 'href')}?at=1")
    pressed = json.dumps({"key": key, "code": "KeyB", "bubbles": True})
    page.evaluate(f"() => document.body.dispatchEvent(new KeyboardEvent('keydown', {pressed}))")
    expect(page.locator("#advice li").first).to_be_visible()


def drag(page, card, to):
    page.mouse.move(*middle(page.locator(card)))
    page.mouse.down()
    page.mouse.move(*to, steps=4)
    page.mouse.up()


def test_a_drag_that_misses_leaves_nothing_picked_and_one_that_cannot_fit_says_why(visitor, server):
    page = Staged(server, "fork").open(visitor)
    drag(page, "#card-QD", to=(180, 110))
    expect(page.locator(PICKED)).to_have_count(0)
    drag(page, "#card-5H", to=(180, 110))
    expect(page.locator("#notice")).to_have_text("A 5 needs a 4 or a 6 to lie on.")
    drag(page, "#card-QH", to=middle(page.locator("#heads .spot").last))
    expect(page.locator("#news")).to_have_text("You laid a queen on a king.")
