// A round's results stay up until their reader closes them, whatever the table does, and can be opened again.

import { byId, isBigScreen, reword } from "./page.js";

let seen = null; // the round whose results were last shown
let isReading = false;
let wasSeated = null;

// A final result is never closed, and nobody is at a big screen to close one.
const closable = () => (isBigScreen() ? null : document.querySelector("#results[data-round]"));

export function refreshResults() {
  const results = closable();
  if (!results) return void (seen = isReading = null);
  const { round, fresh } = results.dataset;
  const isSeated = "seated" in byId("facts").dataset;
  if (isSeated && wasSeated === false && fresh === undefined) isReading = false; // there is a hand to play now
  wasSeated = isSeated;
  if (fresh !== undefined && round !== seen) [seen, isReading] = [round, true];
  results.hidden = !isReading;
  // The next round may have begun behind them.
  reword(byId("caption").firstElementChild, isReading ? results.dataset.caption : undefined);
}

function show(wanted) {
  isReading = wanted;
  refreshResults();
  byId(wanted ? "results" : "prompt").focus({ preventScroll: true });
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-reopens]")) show(true);
  if (target.closest("#next-round")) show(false);
});
