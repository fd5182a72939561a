"""Make the README's pictures of both tables again: `python -m scripts.screenshots`, from the project's root.

Each is a real room on a real server, played to a fixed position and seen on a desktop and on phones.
"""

from base64 import b64encode
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from app.web.http.tokens import COOKIE
from tests.browser.playing import Staged
from tests.support.chromium import find_chromium
from tests.support.pages import wait_until_live
from tests.support.servers import ServerThread

IMAGES = Path(__file__).parents[1] / "docs" / "images"
DESKTOP, PHONE, SIDEWAYS, MARGIN = (1200, 760), (390, 760), (795, 375), 20

# For each picture: the position, the cards that the first seat picks, and what the second says.
PICTURES = {
    "parachute": ("fork", ("#card-QD", "#card-QH"), "Ten to go. Who has a queen?"),
    "battle-lines": ("battle", ("#near-0",), "I was so sure of that jack."),
}


def seat_at(browser: Browser, table: Staged, seat: int, size: tuple[int, int]) -> Page:
    def visit(url: str, _: object, token: str) -> Page:
        page = browser.new_page(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce")
        page.context.add_cookies([{"name": COOKIE, "value": token, "url": table.server.url}])
        page.goto(url)
        wait_until_live(page)
        return page

    page: Page = table.open(visit, seat)
    return page


def photograph(page: Page, picks: tuple[str, ...]) -> str:
    while page.is_visible("#dismiss-hint"):
        page.press("#dismiss-hint", "Enter")
    for pick in picks:
        page.click(pick)
    # The deal is set only to get the same picture each time, so the room's note about that is left out.
    page.evaluate("() => document.getElementById('set-deal').remove()")
    page.evaluate("() => document.activeElement.blur()")
    page.mouse.move(0, 0)
    return f'<img src="data:image/png;base64,{b64encode(page.screenshot()).decode()}">'


def make_picture(browser: Browser, server: ServerThread, name: str) -> None:
    position, picks, remark = PICTURES[name]
    table = Staged(server, position)
    desktop, phone = (seat_at(browser, table, 0, size) for size in (DESKTOP, PHONE))
    others = [seat_at(browser, table, seat, DESKTOP) for seat in range(1, table.match.players)]
    others[0].fill("#chat-text", remark)
    others[0].keyboard.press("Enter")
    desktop.locator("#log").get_by_text(remark).wait_for()

    compose(browser, name, [photograph(page, picks) for page in (desktop, phone)], [DESKTOP, PHONE])
    for page in (desktop, phone, *others):
        page.close()


def make_sideways_picture(browser: Browser, server: ServerThread) -> None:
    pages = [seat_at(browser, Staged(server, position), 0, SIDEWAYS) for position in ("helped", "battle")]
    compose(browser, "sideways", [photograph(page, ()) for page in pages], [SIDEWAYS, SIDEWAYS])


def compose(browser: Browser, name: str, photographs: list[str], sizes: list[tuple[int, int]]) -> None:
    width, height = sum(size[0] + MARGIN for size in sizes) + MARGIN, sizes[0][1] + 2 * MARGIN
    frame = browser.new_page(viewport={"width": width, "height": height})
    style = f"body {{ display: flex; gap: {MARGIN}px; margin: {MARGIN}px }} img {{ border-radius: 14px }}"
    frame.set_content(f"<style>{style}</style>{''.join(photographs)}")
    frame.screenshot(path=IMAGES / f"{name}.png", omit_background=True)
    print(IMAGES / f"{name}.png")


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        closing(ServerThread(f"sqlite:///{folder}/rooms.db")) as server,
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=find_chromium())) as browser,
    ):
        for name in PICTURES:
            make_picture(browser, server, name)
        make_sideways_picture(browser, server)


if __name__ == "__main__":
    main()
