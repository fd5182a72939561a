// On a phone the chat ends above the cards, and the table shrinks to what a keyboard leaves of the screen.

import { all, isShown } from "../table/page.js";

const LOWEST_TABLE = 448;
const LOWEST_WITH_COURTESIES = 130;
const CLEARANCE = 6;

const page = document.documentElement;

const visibleHeight = () => (visualViewport?.scale === 1 ? visualViewport.height : innerHeight);

export function fitSheet() {
  const isOpen = page.hasAttribute("data-talk-open") && document.querySelector(".table") !== null;
  if (!isOpen) page.removeAttribute("data-talk-large");
  const visible = isOpen ? visibleHeight() : Infinity; // measuring would lay the page out again
  const isTyping = isOpen && visible < LOWEST_TABLE && (innerWidth < 520 || visible < innerHeight - 1);
  page.toggleAttribute("data-typing", isTyping);
  page.style.setProperty("--visible", isTyping ? `${visible}px` : null);
  if (!isOpen) return;
  if (isTyping) scrollTo(0, 0);
  // The cards take their new places in the next frame.
  requestAnimationFrame(() => requestAnimationFrame(measure));
  measure();
}

function measure() {
  const cards = all("#stage .spot").filter(isShown);
  const above = Math.min(
    innerHeight * 0.4,
    ...cards.map((card) => card.getBoundingClientRect().top - CLEARANCE),
  );
  page.style.setProperty("--above-cards", `${above}px`);
  const isSideways = innerWidth >= 520 && innerHeight < 568;
  page.toggleAttribute(
    "data-talk-low",
    isSideways ? page.hasAttribute("data-typing") : above < LOWEST_WITH_COURTESIES,
  );
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("#enlarge-talk")) page.toggleAttribute("data-talk-large");
});
document.addEventListener("cardtable:pushed", fitSheet);
visualViewport?.addEventListener("resize", fitSheet);
