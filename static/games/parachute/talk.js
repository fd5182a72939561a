// Parachute's talk: the tray of phrases, and pointing, which is a tap on a head with no card picked.

import { all, byId, notify, onClick, one } from "../../js/table/page.js";

const page = document.documentElement;

const isOpen = () => page.hasAttribute("data-saying");
const mayPoint = () =>
  byId("pointing") !== null &&
  !document.querySelector('#hand :is([data-state="picked"], [data-state="sent"])');

/** @param {boolean} open */
function showTray(open) {
  const hadFocus = byId("phrases")?.contains(document.activeElement);
  page.toggleAttribute("data-saying", open && byId("open-say") !== null);
  byId("open-say")?.setAttribute("aria-expanded", String(isOpen()));
  if (hadFocus && !isOpen()) byId("open-say")?.focus();
}

onClick("#open-say:not([aria-disabled])", (/** @type {HTMLElement} */ _, /** @type {MouseEvent} */ event) => {
  showTray(!isOpen());
  if (isOpen() && event.detail === 0) one("#phrases button").focus();
});

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && !target.matches("#open-say, #phrases, #phrases div, #phrases b"))
    showTray(false);
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && showTray(false));

// It takes the place of the table's own answer to the tap.
document.addEventListener(
  "click",
  (event) => {
    const head = event.target instanceof Element && event.target.closest("#heads [data-place]");
    if (!(head instanceof HTMLElement && mayPoint())) return;
    const said = { do: "remark", say: "point", place: Number(head.dataset.place) };
    one("#pointing").setAttribute("hx-vals", JSON.stringify(said));
    one("#pointing").dispatchEvent(new CustomEvent("cardtable:point"));
    showTray(false);
    event.stopPropagation();
    if (one("#prompt").dataset.offers) notify(one("#pointing").dataset.toPlay);
  },
  true,
);

document.addEventListener("cardtable:picked", () => {
  showTray(isOpen());
  for (const head of mayPoint() ? all("#heads [data-place]") : [])
    head.setAttribute("aria-disabled", "false");
});
