// Puts the canopy, the heads, the jumper and the ground where geometry.js says that they go.

import { all, one } from "../../js/table/page.js";
import { layOut, packTight } from "./geometry.js";
import { drawRigging } from "./rigging.js";

const RANKS = "A23456789TJQK";
const FULL_SCORE = 100;
const ALARMING = 30;
const LEAST_DEPTH_FOR_SUITS = 50;

function readSpread() {
  const laid = one("#heads").dataset.cords?.split(" ") ?? [];
  return laid.map((each) => each.split(":")).map(([card, on]) => ({ card, on: on ? Number(on) : undefined }));
}

/** @param {HTMLElement} head */
const placeOf = (head) => Number(head.dataset.place);

/**
 * Heads of one rank are alike in play, so they can share a place. A marked one, or else the newest, lies on top.
 * @param {HTMLElement[]} heads
 */
function stacksByRank(heads) {
  const spread = readSpread();
  const offered = one("#prompt").dataset.offers ?? "";
  /** @param {HTMLElement} head */
  const weight = (head) =>
    placeOf(head) +
    spread.length * (2 * Number(offered.includes(`"${head.id}"`)) + Number(head.matches(":has(.pointer)")));
  const inOrder = [...heads].sort((first, second) => weight(second) - weight(first));
  // The reserve has no rank.
  const stacks = [...RANKS, undefined].map((rank) =>
    inOrder.filter((head) => spread[placeOf(head)]?.card[0] === rank),
  );
  return stacks.filter((stack) => stack.length);
}

/**
 * The first that fits: every head under the canopy, stacks under it, every head in rows, stacks in rows.
 * @param {HTMLElement[]} heads
 * @param {HTMLElement} sky
 */
function bestFit(heads, { clientWidth, clientHeight }) {
  const groupings = [heads.map((head) => [head]), stacksByRank(heads)];
  const tries = [layOut, packTight].flatMap((place) =>
    groupings.map((stacks) => ({ stacks, layout: place(stacks.length, clientWidth, clientHeight) })),
  );
  return tries.find(({ layout }) => layout.height <= clientHeight + 1) ?? tries[tries.length - 1];
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} lengths in pixels
 * @param {Record<string, number>} numbers
 */
function setProperties(element, lengths, numbers = {}) {
  for (const [name, length] of Object.entries(lengths)) element.style.setProperty(name, `${length}px`);
  for (const [name, number] of Object.entries(numbers)) element.style.setProperty(name, String(number));
}

/** @param {HTMLElement} sky */
function showHeight(sky) {
  const base = Number(one("#altimeter").dataset.base);
  const [scenery, fallen] = [one("#stage > .scenery"), { "--fallen": 1 - base / FULL_SCORE }];
  const horizon = scenery.getBoundingClientRect().bottom - sky.getBoundingClientRect().bottom;
  setProperties(scenery, { "--horizon": horizon, "--sky": sky.clientHeight }, fallen);
  setProperties(sky, {}, fallen);
  sky.classList.toggle("alarming", base <= ALARMING);
}

export function arrange() {
  const [sky, heads] = [one("#sky"), all("#heads .spot")];
  if (!sky.clientWidth || !heads.length) return;
  const { stacks, layout } = bestFit(heads, sky);
  const { card, shape, silk, jumper } = layout;
  const underHeads = Math.max(...layout.heads.map((head) => head.y)) + (card * shape) / 2;
  const overflows = layout.height > sky.clientHeight + 1; // only in a window smaller than any phone
  sky.classList.toggle("tight", !jumper);
  sky.classList.toggle(
    "flat",
    silk.depth < LEAST_DEPTH_FOR_SUITS * (document.querySelector("#silk.two-packs") ? 1.8 : 1),
  );
  sky.classList.toggle("overflowing", overflows);
  sky.tabIndex = overflows ? 0 : -1;
  showHeight(sky);
  setProperties(
    one("#air"),
    {
      height: layout.height,
      "--card-width": card,
      "--span": silk.span,
      "--depth": silk.depth,
      "--apex": silk.apex,
      "--harness": jumper?.y ?? 0,
      "--jumper": jumper?.size ?? 0,
      "--gauge": jumper ? (layout.height - underHeads + jumper.size) / 2 - 6 : 0,
      "--instrument": Math.max(11, Math.min(sky.clientWidth / 33, layout.height / 30)),
    },
    { "--card-shape": shape, "--bend": silk.bend },
  );

  const anchors = new Map();
  const reach = (card * shape) / 2;
  for (const [index, [head, ...beneath]] of stacks.entries()) {
    for (const each of [head, ...beneath]) each.hidden = each !== head;
    head.dataset.stack = beneath.length ? `×${beneath.length + 1}` : "";
    const { x, y, tilt } = layout.heads[index];
    Object.assign(head.style, { left: `${x - card / 2}px`, top: `${y - reach}px`, rotate: `${tilt}deg` });
    anchors.set(placeOf(head), { x: x - reach * Math.sin((tilt * Math.PI) / 180), y: y + reach });
  }

  // Most pushes lay no card, and the rigging is the costliest thing on the page to paint.
  const [rigging, picture] = [one("#rigging"), JSON.stringify([layout, one("#heads").dataset.cords])];
  const hasTrains = layout.isOneRow && stacks.length === heads.length;
  if (rigging.dataset.picture !== picture)
    drawRigging(rigging, layout, hasTrains ? readSpread() : [], anchors);
  rigging.dataset.picture = picture;
}
