// This device's switches, and the remembered name.

import { recall, remember } from "./storage.js";

const page = document.documentElement;
const offered = new WeakSet();

export const isOn = (setting) => recall(setting) === "true";

export function offerName() {
  for (const field of document.querySelectorAll('input[name="name"]')) {
    if (!offered.has(field)) field.value ||= recall("name") ?? "";
    offered.add(field);
  }
}

function applySettings() {
  page.toggleAttribute("data-four-colour", isOn("four-colour"));
  for (const box of document.querySelectorAll("[data-setting]")) box.checked = isOn(box.dataset.setting);
}

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.setting) return;
  remember(target.dataset.setting, target.checked);
  applySettings();
});

// Another tab has found that this device was signed out or forgotten.
addEventListener("storage", ({ key }) => {
  if (key !== "cardtable:afresh") return;
  for (const field of document.querySelectorAll('input[name="name"]')) if (offered.has(field)) field.value = "";
});

// Desktop Chrome has `vibrate`, and nothing to shake.
page.toggleAttribute("data-can-buzz", "vibrate" in navigator && matchMedia("(pointer: coarse)").matches);
// A device that has just been linked learns its player's name.
const knownAs = document.querySelector("[data-known-as]")?.dataset.knownAs;
if (knownAs && !recall("name")) remember("name", knownAs);

applySettings();
offerName();
