// Winning, losing and landing are marked once, when the results come into sight.

import { flourish, mayMove } from "./motion.js";
import { byId, sound } from "./page.js";

const CONFETTI = 48;

const moment = () => byId("results")?.dataset.moment;
let marked = moment();

export function markMoment() {
  if (moment() === marked) return;
  marked = moment();
  const mood = byId("results")?.dataset.mood;
  if (!mood || byId("results").hidden) return;
  sound(mood);
  if (mood === "won" && mayMove()) throwConfetti(byId("stage"));
}

function throwConfetti(stage) {
  for (let piece = 0; piece < CONFETTI; piece++) {
    const scrap = Object.assign(document.createElement("span"), { className: `confetti seat-${piece % 7}` });
    scrap.style.left = `${100 * Math.random()}%`;
    const fallen = `${120 * (Math.random() - 0.5)}px ${stage.clientHeight}px`;
    const frames = { translate: ["0 0", fallen], rotate: ["0deg", `1 1 0 ${900 * Math.random()}deg`], opacity: [0, 1, 1, 1, 0] };
    flourish(stage, scrap, frames, { duration: 1600 + 1200 * Math.random(), delay: 500 * Math.random(), easing: "ease-in" });
  }
}

