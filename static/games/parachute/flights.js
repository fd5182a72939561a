// Cards travel: from the pile to a hand, and from whoever laid them to their place among the heads.

import { EASE, flourish, flyFrom, STEP } from "../../js/table/motion.js";
import { all, isShown, one, sound } from "../../js/table/page.js";

const SPARKS = 12;
const BETWEEN_CARDS_MS = 70;

/** @type {Map<string, DOMRect>} where each card was, before the page changed */
let before = new Map();

/** @type {Map<string, HTMLElement>} a picture of each head, in its place then */
let headsBefore = new Map();

/** @param {HTMLElement} spot */
const cardName = (spot) => one(".card", spot).getAttribute("aria-label");

/** @param {HTMLElement} spot */
const identity = (spot) => `${spot.id} ${cardName(spot)}`;

const spots = () => all("#heads .spot, #hand .spot");

document.addEventListener("htmx:before:swap", () => {
  before = new Map(spots().map((spot) => [identity(spot), spot.getBoundingClientRect()]));
  headsBefore = new Map(
    all("#heads [data-place]:not([hidden])").map((head) => [identity(head), pictureOf(head)]),
  );
});

/** @param {HTMLElement} head */
function pictureOf(head) {
  const picture = Object.assign(document.createElement("span"), { className: "covered" });
  picture.style.cssText = head.style.cssText;
  picture.append(one(".card", head).cloneNode(true));
  return picture;
}

/** A head stays in sight until the card that covers it has arrived. @param {HTMLElement} picture */
function linger(picture) {
  flourish(one("#covered"), picture, { opacity: [1, 1, 0] }, { duration: STEP * 1.3 });
}
/** @param {boolean} withMotion */
export function showChanges(withMotion) {
  if (all("#heads [data-place]").some((head) => !before.has(identity(head)))) sound("lay");
  const here = new Set(spots().map(identity));
  const played = [...before].filter(([name]) => name.startsWith("card-") && !here.has(name));
  for (const [name, picture] of withMotion ? headsBefore : []) if (!here.has(name)) linger(picture);
  let arrivals = 0;
  for (const spot of withMotion ? spots().filter(isShown) : []) {
    const was = before.get(identity(spot));
    if (was) {
      slide(spot, was);
      continue;
    }
    const fromHand = played.find(([name]) => name.endsWith(` ${cardName(spot)}`))?.[1];
    const source = one(`#${spot.dataset.from ?? "remaining"}`).getBoundingClientRect();
    flyFrom(spot, fromHand ?? source, { delay: BETWEEN_CARDS_MS * arrivals++, opacity: fromHand ? 1 : 0 });
    if (spot.dataset.cheer) celebrate(spot, spot.dataset.cheer);
  }
}

/** @param {HTMLElement} spot @param {DOMRect} was */
function slide(spot, was) {
  const now = spot.getBoundingClientRect();
  if (was.width && Math.hypot(now.x - was.x, now.y - was.y) > 1) flyFrom(spot, was, { scale: 1 });
}

/** @param {HTMLElement} head @param {string} cheer */
function celebrate(head, cheer) {
  /** @param {string} className */
  function ornament(className, textContent = "") {
    const element = Object.assign(document.createElement("span"), { className, textContent });
    element.style.left = `${head.offsetLeft + head.offsetWidth / 2}px`;
    element.style.top = `${head.offsetTop + head.offsetHeight / 2}px`;
    return element;
  }
  const reach = head.offsetWidth * 1.3;
  for (let spark = 0; spark < SPARKS; spark++) {
    const angle = (spark / SPARKS) * 2 * Math.PI;
    const away = `${reach * Math.cos(angle)}px ${reach * Math.sin(angle)}px`;
    const frames = { translate: ["0 0", away], opacity: [0, 1, 1, 0] };
    flourish(one("#air"), ornament(`spark seat-${spark % 7}`), frames, {
      duration: 800,
      delay: STEP / 2,
      easing: EASE,
    });
  }
  const frames = { translate: [`0 ${reach * 0.3}px`, `0 ${reach}px`], opacity: [0, 1, 1, 1, 0] };
  flourish(one("#air"), ornament("shout", cheer), frames, { duration: 1500, delay: STEP / 2 });
}
