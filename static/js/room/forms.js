// The lobby's forms: the remembered name, options that follow the server, and focus when a form goes.

import { offerName } from "../site/settings.js";
import { remember } from "../site/storage.js";
import { isWaitingFor } from "./messages.js";

const followers = () => [...document.querySelectorAll("[data-follows-server]")];
let unsettled = []; // the options that the server has not answered yet, as they stood before a push

document.addEventListener("cardtable:pushing", () => {
  const isBeingTyped = (field) => field === document.activeElement && field.type === "number";
  unsettled = followers().flatMap((form) => [...form.elements])
    .filter((field) => isWaitingFor(field.form) || isBeingTyped(field))
    .map((field) => [field, { value: field.value, checked: field.checked }]);
});

document.addEventListener("cardtable:pushed", () => {
  offerName();
  for (const form of followers()) form.reset(); // to what is in force: a morph leaves alone what the user has touched
  for (const [field, state] of unsettled) Object.assign(field, state);
});

document.addEventListener("cardtable:answered", ({ detail: { sender, values, outcome } }) => {
  // A name that was refused is not offered again.
  if (values.name && outcome === "done") remember("name", values.name.trim());
  if (followers().includes(sender) && outcome !== "done" && !isWaitingFor(sender)) sender.reset();
});

// When a push takes away the control that had the focus, the focus goes to the nearest heading.
let focused = null;
document.addEventListener("focusin", ({ target }) => (focused = target));
document.addEventListener("cardtable:pushed", () => {
  if (!focused || focused.isConnected || document.activeElement !== document.body) return;
  (document.querySelector("dialog[open] button") ?? document.getElementById("seats-title"))?.focus({ preventScroll: true });
});

document.getElementById("sit-name")?.focus({ preventScroll: true });
