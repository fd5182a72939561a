// The lobby's forms: the remembered name, options that follow the server, and focus when a form goes.

import { offerName, rememberName } from "../site.js";

let typed = null;

document.addEventListener("htmx:ws:after:message:outgoing", ({ target, detail }) => {
  if (detail.message.values.name) typed = { form: target, name: detail.message.values.name };
});

document.addEventListener("cardtable:pushed", () => {
  if (typed && !typed.form.isConnected) {
    rememberName(typed.name.trim());
    typed = null;
  }
  offerName();
  // A morph leaves alone what the user has touched, and a preset must override that too.
  for (const form of document.querySelectorAll("[data-follows-server]")) {
    if (!form.contains(document.activeElement)) form.reset();
  }
});

// When a push takes away the control that had the focus, the focus goes to the nearest heading.
let focused = null;
document.addEventListener("focusin", ({ target }) => (focused = target));
document.addEventListener("cardtable:pushed", () => {
  if (!focused || focused.isConnected || document.activeElement !== document.body) return;
  (document.querySelector("dialog[open] button") ?? document.getElementById("seats-title"))?.focus({ preventScroll: true });
});

document.getElementById("sit-name")?.focus({ preventScroll: true });
