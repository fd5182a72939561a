// Focus is never lost when a card leaves, and the arrow keys go from card to card.

import { all, byId, isShown } from "./page.js";

let held = null; // what had the focus before the page changed

document.addEventListener("htmx:before:swap", () => {
  held = document.activeElement;
});

export function keepFocus() {
  const was = held;
  held = null;
  if (!was || was === document.body || !byId("stage")) return;
  if (isShown(was)) {
    if (document.activeElement === document.body) was.focus({ preventScroll: true });
    return;
  }
  if (![was, document.body].includes(document.activeElement)) return;
  const havens = ["#results", '#stage [data-state="playable"]', "#prompt"];
  havens.flatMap((selector) => all(selector)).find(isShown)?.focus({ preventScroll: true });
}

function neighbour(from, key) {
  const picks = all("#stage [data-pick]");
  const targets = all("#stage [data-target]").filter(isShown);
  const first = (row, ...states) => row.find((each) => states.includes(each.dataset.state)) ?? row[0];
  if (key === "ArrowUp") return first(targets, "target");
  if (key === "ArrowDown") return first(picks, "picked", "playable");
  const row = targets.includes(from) ? targets : picks;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  return step && row.at((row.indexOf(from) + step) % row.length);
}

document.addEventListener("keydown", (event) => {
  if (!event.target.matches?.("#stage :is([data-pick], [data-target]), #prompt") || event.altKey) return;
  const next = neighbour(event.target, event.key);
  if (!next) return;
  event.preventDefault();
  next.focus();
});
