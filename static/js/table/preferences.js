// A ticked preference presses, for the player, the button that the server marked for it.

import { recall, remember } from "../site/storage.js";
import { filled, words } from "../site/words.js";
import { byId, isOffline, notify, onClick } from "./page.js";

let timer;
let pressedAt; // so that a refused press is not tried over and over

const checkbox = () => document.querySelector("#actions [data-preference]");
const position = () => byId("position")?.dataset ?? {};

/** What is stored while it is on. A preference with a scope lapses because this changes. */
function whenOn({ dataset: { preference: scope } }) {
  return scope ? `${location.pathname}:${position().match}:${scope}` : "on";
}

// What is chosen among bots is kept apart, because among people a quick answer says something about a hand.
const isAmongBots = (box) => "amongBots" in box.dataset;
const name = (box) => (isAmongBots(box) ? `${box.id}:among-bots` : box.id);
const chosen = (box) => recall(name(box)) ?? recall(box.id);

export function refreshPreferences() {
  const box = checkbox();
  if (box) box.checked = chosen(box) === whenOn(box);
}

function schedule() {
  clearTimeout(timer);
  const button = document.querySelector("#actions [data-auto]");
  const now = `${position().match}:${position().seq}`;
  if (!button || !(checkbox()?.checked || "unasked" in button.dataset) || pressedAt === now) return;
  timer = setTimeout(() => {
    if (isOffline()) return;
    pressedAt = now;
    button.click();
  }, Number(button.dataset.auto));
}

document.addEventListener("cardtable:pushed", schedule);
document.addEventListener("change", ({ target }) => {
  if (target !== checkbox()) return;
  remember(name(target), target.checked ? whenOn(target) : "off");
  schedule();
});

onClick("[data-auto]", (_, { isTrusted }) => {
  const box = checkbox();
  if (!isTrusted || !box || !isAmongBots(box) || chosen(box)) return;
  remember(name(box), whenOn(box));
  refreshPreferences();
  notify(filled(words.nowTicked, { label: box.labels[0].textContent }));
});
