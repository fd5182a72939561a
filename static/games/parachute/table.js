// Parachute's heads: set out in the sky, and flown in from whoever laid them.

import { layOut, packTight } from "./geometry.js";
import { EASE, STEP, flourish, flyFrom, mayMove } from "../../js/table/motion.js";
import { all, byId, isShown, onRedraw, sound } from "../../js/table/page.js";
import { drawRigging } from "./rigging.js";

const SPARKS = 12;
const RANKS = "A23456789TJQK";

let before = new Map(); // where each card was, before the page changed
let watched = null;
const resizes = new ResizeObserver(() => byId("canopy") && arrange());

const cardName = (spot) => spot.querySelector(".card").getAttribute("aria-label");
const identity = (spot) => `${spot.id} ${cardName(spot)}`;
const spots = () => all("#canopy .spot, #hand .spot");

document.addEventListener("htmx:before:swap", () => {
  before = new Map(spots().map((spot) => [identity(spot), spot.getBoundingClientRect()]));
});

function refreshCanopy(animate) {
  const sky = byId("sky");
  if (sky !== watched) {
    resizes.disconnect();
    if (sky) resizes.observe(sky);
    watched = sky;
  }
  if (!sky) return;
  arrange();
  if (animate && all("#canopy [data-place]").some((head) => !before.has(identity(head)))) sound("lay");
  if (animate && mayMove()) showChanges();
}

function readSpread() {
  return byId("canopy")
    .dataset.cords.split(" ")
    .map((laid) => laid.split(":"))
    .map(([card, on]) => ({ card, on: on && Number(on) }));
}

/** Heads of one rank are alike in play, so they can share a place. The newest lies on top. */
function stacksByRank(heads) {
  const spread = readSpread();
  const rankOf = (head) => spread[head.dataset.place]?.card[0]; // the reserve has none
  const newestFirst = [...heads].sort((one, other) => other.dataset.place - one.dataset.place);
  return [...RANKS, undefined].map((rank) => newestFirst.filter((head) => rankOf(head) === rank)).filter((stack) => stack.length);
}

/** The first that fits: every head under the silk, stacks under the silk, every head in rows, stacks in rows. */
function bestFit(heads, width, height) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const groupings = [heads.map((head) => [head]), stacksByRank(heads)];
  const tries = [layOut, packTight].flatMap((place) =>
    groupings.map((stacks) => ({ stacks, layout: { ...place(stacks.length, width, height, rem), isStacked: stacks.length < heads.length } })),
  );
  return tries.find(({ layout }) => layout.height <= height + 1) ?? tries.at(-1);
}

function arrange() {
  const [sky, canopy] = [byId("sky"), byId("canopy")];
  const heads = all(".spot", canopy);
  if (!sky.clientWidth || !heads.length) return;
  const { stacks, layout } = bestFit(heads, sky.clientWidth, sky.clientHeight);
  const overflows = layout.height > sky.clientHeight + 1; // only in a window smaller than any phone
  sky.classList.toggle("tight", Boolean(layout.isTight));
  sky.classList.toggle("overflowing", overflows);
  sky.tabIndex = overflows ? 0 : -1;
  byId("air").style.height = `${layout.height}px`;
  canopy.style.setProperty("--card-width", `${layout.card}px`);
  canopy.style.setProperty("--card-shape", layout.shape);
  canopy.classList.toggle("squat", layout.shape < 1.3);

  const anchors = new Map();
  const reach = (layout.card * layout.shape) / 2;
  for (const [index, [head, ...beneath]] of stacks.entries()) {
    for (const each of [head, ...beneath]) each.hidden = each !== head;
    head.dataset.stack = beneath.length ? `×${beneath.length + 1}` : "";
    const { x, y, tilt } = layout.heads[index];
    Object.assign(head.style, { left: `${x - layout.card / 2}px`, top: `${y - reach}px`, rotate: `${tilt}deg` });
    const angle = (tilt * Math.PI) / 180;
    anchors.set(Number(head.dataset.place), { x: x - reach * Math.sin(angle), y: y + reach * Math.cos(angle) - 1 });
  }
  // Most pushes lay no card, and the rigging is the costliest thing on the page to paint.
  const [rigging, picture] = [byId("rigging"), JSON.stringify([layout, canopy.dataset.cords])];
  if (rigging.dataset.picture !== picture) drawRigging(rigging, layout, readSpread(), anchors);
  rigging.dataset.picture = picture;
}

function showChanges() {
  const here = new Set(spots().map(identity));
  const played = [...before].filter(([name]) => name.startsWith("card-") && !here.has(name));
  let arrivals = 0;
  for (const spot of spots().filter(isShown)) {
    const was = before.get(identity(spot));
    if (was) {
      slide(spot, was);
      continue;
    }
    const fromHand = played.find(([name]) => name.endsWith(` ${cardName(spot)}`))?.[1];
    const source = byId(spot.dataset.from ?? "remaining").getBoundingClientRect();
    flyFrom(spot, fromHand ?? source, { delay: 70 * arrivals++, opacity: fromHand ? 1 : 0 });
    if (spot.dataset.cheer) celebrate(spot);
  }
}

function slide(spot, was) {
  const now = spot.getBoundingClientRect();
  if (was.width && Math.hypot(now.x - was.x, now.y - was.y) > 1) flyFrom(spot, was, { scale: 1 });
}

function celebrate(head) {
  const ornament = (kind, text = "") => {
    const element = Object.assign(document.createElement("span"), { className: kind, textContent: text });
    element.style.left = `${head.offsetLeft + head.offsetWidth / 2}px`;
    element.style.top = `${head.offsetTop + head.offsetHeight / 2}px`;
    return element;
  };
  const reach = head.offsetWidth * 1.3;
  for (let spark = 0; spark < SPARKS; spark++) {
    const angle = (spark / SPARKS) * 2 * Math.PI;
    const away = `${reach * Math.cos(angle)}px ${reach * Math.sin(angle)}px`;
    const frames = { translate: ["0 0", away], opacity: [0, 1, 1, 0] };
    flourish(byId("air"), ornament(`spark seat-${spark % 7}`), frames, { duration: 800, delay: STEP / 2, easing: EASE });
  }
  const frames = { translate: [`0 ${reach * 0.3}px`, `0 ${reach}px`], opacity: [0, 1, 1, 1, 0] };
  flourish(byId("air"), ornament("shout", head.dataset.cheer), frames, { duration: 1500, delay: STEP / 2 });
}

onRedraw(refreshCanopy);
