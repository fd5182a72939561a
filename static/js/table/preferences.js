// A ticked preference presses, for the player, the button that the server marked for it.

import { recall, remember } from "../site/storage.js";
import { byId, isOffline } from "./page.js";

let timer;
let pressedAt; // so that a refused press is not tried over and over

const checkbox = () => document.querySelector("#actions [data-preference]");
const position = () => byId("position")?.dataset ?? {};

/** What is stored while it is on. A preference with a scope lapses because this changes. */
function whenOn({ dataset: { preference: scope } }) {
  return scope ? `${location.pathname}:${position().match}:${scope}` : "on";
}

export function refreshPreferences() {
  const box = checkbox();
  if (box) box.checked = recall(box.id) === whenOn(box);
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
  remember(target.id, target.checked ? whenOn(target) : "off");
  schedule();
});

