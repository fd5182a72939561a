// A card can also be dragged to its target. That is the same two taps, made in one gesture.

import { spoilTap } from "../site/taps.js";
import { shift } from "./motion.js";
import { all } from "./page.js";
import { pick, pickAgain, pickedCards } from "./selection.js";

const SLOP_PX = 10; // a tap may slide this far
let grip = null;

function take({ target, pointerId, clientX, clientY, button, isPrimary }) {
  const card = target.closest('#stage [data-pick]:not([data-state="sent"])');
  if (isPrimary) grip = card && button === 0 ? { card, pointerId, x: clientX, y: clientY, isDragging: false } : null;
}

function carry({ pointerId, clientX, clientY }) {
  if (grip?.pointerId !== pointerId) return;
  const [across, down] = [clientX - grip.x, clientY - grip.y];
  if (!grip.isDragging) {
    if (Math.hypot(across, down) < SLOP_PX) return;
    grip.isDragging = true;
    spoilTap();
    grip.before = pickedCards();
    if (grip.card.dataset.state !== "picked") pick(grip.card); // or say why not
    if (grip.card.dataset.state !== "picked") return void (grip = null);
  }
  for (const card of pickedCards()) {
    card.classList.add("dragged");
    shift(card, across, down);
  }
}

/** What is under the finger, or else under the middle of the card. */
function targetAt({ clientX, clientY }, card) {
  const { x, y, width, height } = card.getBoundingClientRect();
  const under = [[clientX, clientY], [x + width / 2, y + height / 2]]
    .flatMap((point) => document.elementsFromPoint(...point))
    .filter((each) => each.matches("[data-target]"));
  return under.find((each) => each.dataset.state === "target") ?? under[0];
}

function drop(event) {
  if (grip?.pointerId !== event.pointerId) return;
  const { card, isDragging, before } = grip;
  grip = null;
  if (!isDragging) return;
  const target = event.type === "pointerup" ? targetAt(event, card) : null;
  for (const each of all(".dragged")) {
    each.classList.remove("dragged");
    shift(each);
  }
  target?.click();
  pickAgain(before);
}

document.addEventListener("pointerdown", take);
document.addEventListener("pointermove", carry);
document.addEventListener("pointerup", drop);
document.addEventListener("pointercancel", drop);
