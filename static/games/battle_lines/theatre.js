// Fights, acted out in the middle of the table. The server's #fights is the standing picture of the latest.

import { CHANGE } from "../../js/table/clock.js";
import { EASE, flyFrom, mayMove, offsetTo, STEP } from "../../js/table/motion.js";
import { all, byId, isBigScreen, one, rewordPrompt, sound } from "../../js/table/page.js";

/**
 * @typedef {import("../../js/table/clock.js").Act} Act
 * @typedef {{ fight: HTMLElement, from: number }} Scene `from` is the first clash that has not been shown
 */

const CROSSING_MS = 650;
const TURNING_MS = 300;
const VERDICT_MS = 950;
const BIG_SCREEN_VERDICT_MS = 1400;
const NO_WORDS = "\u00a0"; // keeps the line's height
const ENDS = ["near", "far"];

/** @param {string} id */
export const where = (id) => byId(id)?.getBoundingClientRect();

/** @param {HTMLElement} fight */
const forces = (fight) => all(":scope > div", fight);

/** @param {HTMLElement} fight @param {string} mark */
const listed = (fight, mark) => fight.dataset[mark]?.split(" ") ?? [];

/** @param {HTMLElement} fight */
const identity = (fight) =>
  all("span:first-child > .card", fight)
    .map((card) => card.getAttribute("aria-label"))
    .join();

/** @param {string} html @returns {Act | null} */
export function actOut(html) {
  if (!byId("theatre") || !html.includes('class="fight"')) return null;
  const coming = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const shown = new Map(all("#fights .fight").map((fight) => [identity(fight), fight]));
  const scenes = all(".fight", coming).flatMap((fight) => {
    const was = shown.get(identity(fight));
    const isShown =
      was && was.dataset.kinds === fight.dataset.kinds && was.dataset.open === fight.dataset.open;
    return isShown ? [] : [{ fight, from: was ? listed(was, "kinds").length : 0 }];
  });
  return scenes.length ? perform(scenes, coming.querySelector(".results.final") !== null) : null;
}

/**
 * The page changes as the last fight is decided. A result waits until that fight has been seen.
 * @param {Scene[]} scenes
 * @param {boolean} endsMatch
 * @returns {Act}
 */
function* perform(scenes, endsMatch) {
  const isActed = mayMove() || isBigScreen();
  try {
    if (!isActed) yield CHANGE;
    for (const scene of isActed || !endsMatch ? scenes : []) {
      const { fight } = scene;
      one("#theatre").replaceChildren(fight);
      if (isActed) yield* clashes(scene);
      if (isActed && scene === scenes.at(-1) && !endsMatch) yield* change();
      else if (isActed) showScore(listed(fight, "race").slice(2));
      yield* verdict(fight);
    }
  } finally {
    byId("theatre")?.replaceChildren();
    refillLines();
  }
}

/** @returns {Act} */
function* change() {
  refillLines();
  yield CHANGE;
}

function refillLines() {
  for (const spot of all(".spot.emptied")) spot.classList.remove("emptied");
}

/** @param {string[]} counts near and far */
function showScore(counts) {
  for (const [side, count] of counts.entries()) {
    all(".race b")[side].textContent = count;
    all(".race rect")[side].setAttribute("width", count);
    one(`#${ENDS[side]}-pile b`).textContent = count;
  }
}

/** @param {Scene} scene @returns {Act} */
function* clashes({ fight, from }) {
  const [kinds, reason, labels] = [listed(fight, "kinds"), one("p b", fight), one("#theatre").dataset];
  const decided = reason.textContent;
  const unshown = forces(fight).map((force) => all(":scope > span", force).slice(from));
  for (const cards of unshown.flat()) cards.hidden = true;
  fight.classList.add("undecided");
  rewordPrompt("b", one("p small", fight).textContent);
  rewordPrompt("span", "");
  for (const [index, kind] of kinds.slice(from).entries()) {
    reason.textContent = labels[kind] ?? NO_WORDS;
    fight.classList.toggle("battle", kinds.slice(0, from + index + 1).includes("battle"));
    if (kind === "battle") yield STEP;
    const clash = unshown.map((side) => side[index]);
    for (const cards of clash) cards.hidden = false;
    yield* enter(clash, from + index ? [] : listed(fight, "slots").filter(Boolean));
  }
  reason.textContent = decided;
  fight.classList.remove("undecided");
}

/**
 * The attacker crosses to its target, and both come to the middle. Any other card comes from its deck.
 * @param {HTMLElement[]} clash each side's cards
 * @param {string[]} slots the ids of the attacker's places, and then the target's
 * @returns {Act}
 */
function* enter(clash, slots) {
  const target = where(slots.at(-1) ?? "");
  for (const [side, cards] of clash.entries()) {
    const own = slots.filter((id) => id.startsWith(ENDS[side]));
    for (const [index, card] of all(".card", cards).entries()) {
      const spot = byId(own[index]);
      card.classList.toggle("back", !spot || spot.querySelector(".back") !== null);
      if (spot && mayMove()) {
        const frames = [offsetTo(card, where(spot.id)), { ...offsetTo(card, target), offset: 0.4 }, {}];
        card.animate(
          frames.map((frame) => ({ ...frame, easing: EASE })),
          CROSSING_MS,
        );
      } else flyFrom(card, where(`${ENDS[side]}-deck`));
      spot?.classList.add("emptied");
    }
  }
  sound("lay");
  yield slots.length ? CROSSING_MS : STEP;
  yield* turnOver(clash.flatMap((cards) => all(".back", cards)));
}

/** @param {HTMLElement[]} cards @returns {Act} */
function* turnOver(cards) {
  if (!cards.length) return;
  const edgeOn = { transform: ["none", "scaleX(0)", "none"] };
  for (const card of mayMove() ? cards : []) card.animate(edgeOn, TURNING_MS);
  yield TURNING_MS / 2;
  for (const card of cards) card.classList.remove("back");
  yield TURNING_MS;
}

/** @param {HTMLElement} fight @returns {Act} */
function* verdict(fight) {
  if ("open" in fight.dataset) return;
  const winner = ENDS.find((end) => fight.dataset.winner === end);
  if (winner) sound(winner === "far" && document.querySelector("[data-pick]") ? "yield" : "take");
  yield isBigScreen() ? BIG_SCREEN_VERDICT_MS : VERDICT_MS;
  if (!mayMove()) return;
  for (const [side, force] of forces(fight).entries()) {
    for (const card of all(".card", force)) {
      const away = { ...offsetTo(card, where(`${winner ?? ENDS[side]}-pile`)), opacity: 0.3 };
      card.animate([away], { duration: STEP, easing: EASE, fill: "forwards" });
    }
  }
  yield STEP * 0.8;
}
