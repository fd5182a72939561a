// What a player says or types appears by their name for a few seconds, wherever it covers nothing that is needed.

import { all, isShown, one } from "../table/page.js";

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

const SHOWN_MS = 4500;
const MS_A_LETTER = 40;
const LONGEST_MS = 9000;
const GAP = 6;
const NEEDED =
  ".table :is(.spot:not(.vacant), button, a, #prompt, #lesson, [data-open-card], [data-speaker]), .bubble";

/** @param {string} seat @param {string} text */
export function showBubble(seat, text) {
  document.querySelector(`[data-said="${seat}"]`)?.remove();
  const bubble = Object.assign(document.createElement("p"), { className: `bubble seat-${seat}` });
  bubble.append(Object.assign(document.createElement("bdi"), { textContent: text }));
  bubble.dataset.said = seat;
  bubble.setAttribute("aria-hidden", "true"); // the log's line is read out
  one("#room").append(bubble);
  setTimeout(() => bubble.remove(), Math.min(LONGEST_MS, SHOWN_MS + MS_A_LETTER * text.length));
  place(bubble);
}

/** @type {(one: Box, other: Box) => number} */
const overlap = (one, other) =>
  Math.max(0, Math.min(one.right, other.right) - Math.max(one.left, other.left)) *
  Math.max(0, Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top));

/**
 * The places round a name, the best first.
 * @param {DOMRect} name
 * @param {number} width
 * @param {number} height
 */
function placesBy(name, width, height) {
  const [centred, level] = [name.left + (name.width - width) / 2, name.top + (name.height - height) / 2];
  const scores = one(".scores").getBoundingClientRect();
  const stage = one("#stage").getBoundingClientRect();
  const underScores = Math.max(name.bottom, scores.bottom) + GAP;
  /** @type {[string, number, number][]} */
  const places = [
    ["below", centred, name.bottom + GAP],
    ["right", name.right + GAP, level],
    ["left", name.left - GAP - width, level],
    ["above", centred, name.top - GAP - height],
    ["below", centred, underScores],
    ["below", name.right - width, underScores],
    ["below", name.left, underScores],
    ["below", centred, underScores + height + GAP],
    ["over", centred, level],
    ["over", stage.left + GAP, stage.top],
    ["over", stage.right - GAP - width, stage.top],
  ];
  return places.map(([side, x, y]) => {
    const left = Math.max(2, Math.min(x, innerWidth - width - 2));
    const top = Math.max(2, Math.min(y, innerHeight - height - 2));
    return { side, left, top, right: left + width, bottom: top + height };
  });
}

/** @param {HTMLElement} bubble */
function place(bubble) {
  const speaker =
    all(`[data-speaker="${bubble.dataset.said}"]`).find(isShown) ?? document.querySelector(".titles");
  if (!(speaker && document.getElementById("stage"))) return bubble.remove();
  const name = speaker.getBoundingClientRect();
  const needed = all(NEEDED).filter((each) => each !== bubble);
  // A name that is covered is a smaller loss than a card or a button.
  const weighed = needed.map((each) => ({
    box: each.getBoundingClientRect(),
    weight: each.dataset.speaker ? 1 : 100,
  }));
  function bestPlace(/** @type {boolean} */ isOneLine) {
    bubble.classList.toggle("one-line-only", isOneLine);
    const priced = placesBy(name, bubble.offsetWidth, bubble.offsetHeight).map((place) => ({
      ...place,
      cost: weighed.reduce((sum, { box, weight }) => sum + weight * overlap(box, place), 0),
    }));
    return priced.reduce((best, each) => (each.cost < best.cost ? each : best));
  }
  const { side, left, top } = bestPlace(bestPlace(true).cost < bestPlace(false).cost);
  const tail = Math.max(
    10,
    Math.min(name.left + Math.min(name.width / 2, 24) - left, bubble.offsetWidth - 20),
  );
  Object.assign(bubble.style, { left: `${left}px`, top: `${top}px` });
  bubble.style.setProperty("--tail", `${tail}px`);
  bubble.dataset.side = side;
}

const placeAll = () => all("[data-said]").forEach(place);
document.addEventListener("cardtable:pushed", placeAll);
addEventListener("resize", () => requestAnimationFrame(placeAll));
