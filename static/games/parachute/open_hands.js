// On a phone, a tap on the scores shows the open hands larger, over the table. Any tap or Escape puts them back.

import { one } from "../../js/table/page.js";

const page = document.documentElement;

/** @param {boolean} isLarge */
function show(isLarge) {
  // The list leaves its place, which keeps its height so that the table does not move.
  const scores = one(".scores");
  scores.style.minHeight = isLarge ? `${scores.offsetHeight}px` : "";
  page.toggleAttribute("data-hands-large", isLarge);
}

/** @param {Event} event */
function toggle({ target }) {
  const isOnHands =
    target instanceof Element && target.matches(".scores:has(.open-hand), #scoreboard:has(.open-hand) *");
  if (page.hasAttribute("data-hands-large")) show(false);
  else if (isOnHands) show(true);
}

document.addEventListener("click", toggle);
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" || (event.key === "Escape" && page.hasAttribute("data-hands-large")))
    toggle(event);
});
