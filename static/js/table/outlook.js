// The outlook would give away how a fight ends, so it waits while one is acted out.

import { isActing } from "./motion.js";
import { byId } from "./page.js";

let shown = byId("odds")?.cloneNode(true);
let next = null;

export function refreshOutlook() {
  const odds = byId("odds");
  if (!odds) return void (shown = next = null);
  if (odds.dataset.held === undefined) next = odds.cloneNode(true);
  if (isActing() && shown) {
    if (odds.dataset.held === undefined) odds.replaceWith(held(shown));
  } else if (next) {
    if (odds.dataset.held !== undefined) odds.replaceWith(next.cloneNode(true));
    shown = next;
  }
}

function held(odds) {
  const copy = odds.cloneNode(true);
  copy.dataset.held = "";
  copy.querySelector(".swing")?.remove();
  return copy;
}

document.addEventListener("cardtable:acted", refreshOutlook);
