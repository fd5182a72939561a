"""Makes the icons and the link preview in static/ again, from icon.svg and the home page's drawings.

Usage: python -m scripts.site_pictures
"""

from playwright.sync_api import sync_playwright

from app.paths import STATIC
from app.web.rendering.templates import templates
from tests.support.chromium import find_chromium

ICON = '<body style="margin: 0; background: #12304f">{icon}'
# A launcher may crop its icon to a circle, so the drawing keeps to the middle.
LAUNCHER_ICON = '<body style="margin: 14%; overflow: hidden; background: #12304f">{icon}'
PREVIEW = """
{% from "shared/cards.html" import sprite %}
{% import "games/parachute/intro.html" as parachute %}
{% import "games/battle_lines/intro.html" as battle_lines %}
<style>{{ css|safe }}</style>{{ sprite() }}
<div style="display: grid; grid-template-columns: 1fr 1fr">
{{ parachute.picture() }}{{ battle_lines.picture() }}</div>
<h1 style="margin-top: 56px; font-size: 104px; text-align: center">Cardtable</h1>
<p style="color: var(--muted); font-size: 40px; text-align: center">Pull up a chair. No account needed.</p>
"""


def main() -> None:
    sheets = [
        *(STATIC / f"css/{name}.css" for name in ("base", "cards", "site")),
        *STATIC.glob("games/*/pictures.css"),
    ]
    css = "".join(sheet.read_text() for sheet in sheets)
    icon = (STATIC / "icon.svg").read_text()
    pictures = {
        "icon.png": (180, 180, ICON.format(icon=icon)),
        **{f"icon-{size}.png": (size, size, LAUNCHER_ICON.format(icon=icon)) for size in (192, 512)},
        "preview.png": (1200, 630, templates.from_string(PREVIEW).render(css=css)),
    }
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        for name, (width, height, html) in pictures.items():
            page = browser.new_page(viewport={"width": width, "height": height})
            page.set_content(f"<!doctype html>{html}")
            page.screenshot(path=STATIC / name)


if __name__ == "__main__":
    main()
