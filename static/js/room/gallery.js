// A spectator's own controls: looking back through the match, and cheering.

import { words } from "../site/words.js";
import { skip } from "../table/clock.js";
import { isConnected, tell } from "./connection.js";
import { notify } from "./notices.js";
import { flash } from "./talk.js";

const ARRIVAL_MS = 8000;
const BIG_SCREEN_LOOK_MS = 8000;
const SLIDING_GAP_MS = 80;
const LOOKS = { "look-back": { step: "back" }, "look-on": { step: "on" }, "look-live": {} };
const KEYS = { ArrowLeft: "look-back", ArrowRight: "look-on", End: "look-live" };

const page = document.documentElement;
const byId = (id) => document.getElementById(id);
let sliding = null; // the timer of a slide that has not been sent yet
let returning;
let isHeld = false;

function look(where) {
  if (!isConnected()) return notify(words.notSent);
  // Only a step forward is a move to act out.
  page.toggleAttribute("data-still", where.step !== "on");
  skip();
  byId("flash")?.replaceChildren();
  tell({ do: "look", ...where });
  // Whoever pressed a key at a big screen may have walked away.
  clearTimeout(returning);
  if ("big" in page.dataset && where !== LOOKS["look-live"]) returning = setTimeout(look, BIG_SCREEN_LOOK_MS, LOOKS["look-live"]);
}

function showPlace() {
  const { seq, present } = byId("position").dataset;
  const hadFocus = document.activeElement.matches("#look-on, #look-live");
  page.toggleAttribute("data-past", Boolean(present));
  if (!present) page.removeAttribute("data-still");
  if (!present && hadFocus) byId("look-back")?.focus();
  const slider = byId("look-slider");
  if (slider && !isHeld) Object.assign(slider, { max: Math.max(2, present ?? seq), value: present ? seq : Math.max(2, seq) });
}

function slide(slider) {
  sliding ??= setTimeout(() => {
    sliding = null;
    look(slider.value === slider.max ? {} : { at: slider.valueAsNumber });
  }, SLIDING_GAP_MS);
}

function onKey(event) {
  const isFree = !event.target.closest("input:not(#look-slider), select, dialog, #talk") && !event.altKey && !event.metaKey;
  if (!(event.key in KEYS && isFree && byId("gallery"))) return;
  event.preventDefault();
  look(LOOKS[KEYS[event.key]]);
}

function greet() {
  const why = document.querySelector("#why-watching span");
  const isUnseen = why?.offsetWidth <= 1 && !("passingThrough" in byId("room").dataset || "big" in page.dataset);
  const line = [isUnseen ? why.textContent : "", byId("arrival").textContent].filter(Boolean).join(" ");
  if (line) flash(line, ARRIVAL_MS);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#gallery button");
  if (button?.id in LOOKS) look(LOOKS[button.id]);
});
document.addEventListener("cardtable:answered", ({ detail: { sender, outcome } }) => {
  if (sender.matches(".cheer") && outcome === "done") sender.classList.add("cheered");
});
document.addEventListener("animationend", ({ target }) => target.classList.remove("cheered"));
document.addEventListener("input", ({ target }) => target.id === "look-slider" && slide(target));
document.addEventListener("pointerdown", ({ target }) => (isHeld = target.id === "look-slider"));
for (const name of ["pointerup", "pointercancel"]) document.addEventListener(name, () => (isHeld = false));
document.addEventListener("keydown", onKey);
document.addEventListener("cardtable:pushed", showPlace);
document.addEventListener("cardtable:pushed", greet, { once: true });
showPlace();
