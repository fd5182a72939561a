// The picture behind the heads: the silk, the cords with the cards that they are made of, and the jumper.

import { hang } from "./geometry.js";

const LEAST_GORES = 5;
const WIDTH_FOR_LABELS = 560;

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const rank = (card) => card[0].replace("T", "10");
const line = (kind, from, to) => shape("path", { class: kind, d: `M${from.x} ${from.y}L${to.x} ${to.y}` });

function silk({ width, half, apex, skirt, perRow, jumper }) {
  const gores = Math.max(LEAST_GORES, perRow | 1);
  const middle = width / 2;
  const hem = Array.from({ length: gores + 1 }, (_, seam) => middle + half * ((2 * seam) / gores - 1)).map((x) => ({
    x,
    y: skirt(x),
  }));
  const bends = ({ x, y }) => [`${x} ${y - (y - apex) * 0.66}`, `${middle + (x - middle) * 0.6} ${apex}`];
  const panels = hem.slice(1).map((right, index) => {
    const left = hem[index];
    const scallop = `${(left.x + right.x) / 2} ${(left.y + right.y) / 2 - (right.x - left.x) * 0.22}`;
    const up = `C${bends(left).join(" ")} ${middle} ${apex}`;
    const down = `C${bends(right).reverse().join(" ")} ${right.x} ${right.y}`;
    const d = `M${left.x} ${left.y}${up}${down}Q${scallop} ${left.x} ${left.y}`;
    return shape("path", { class: index % 2 ? "gore pale" : "gore", d });
  });
  return [...hem.map((point) => line("shroud", point, jumper)), ...panels];
}

function label({ card, x, y }, rem) {
  const face = [
    shape("rect", { x: -16, y: -9.5, width: 32, height: 19, rx: 4 }),
    shape("text", { x: -5.5, y: 4.7 }, rank(card)),
    shape("use", { href: `#${card[1]}`, x: 3, y: -5.5, width: 11, height: 11 }),
  ];
  return shape("g", { class: `label ${card[1]}`, transform: `translate(${x} ${y}) scale(${rem / 16})` }, ...face);
}

/** Labels run down from the heads until one has no room, and the rest are beads: a gap would look like a skipped rank. */
function cords(layout, spread, anchors) {
  const { rem, jumper, width } = layout;
  const knots = hang(spread, anchors, jumper);
  const covered = knots.slice(1).filter((knot) => knot.height);
  const labelled = [];
  const clear = (knot, other) => Math.abs(knot.x - other.x) > 2.1 * rem || Math.abs(knot.y - other.y) > 1.25 * rem;
  for (const knot of width >= WIDTH_FOR_LABELS ? [...covered].reverse() : []) {
    const belowHeads = knot.leadsTo.every((anchor) => knot.y - anchor.y > 0.6 * rem || clear(knot, anchor));
    const unbroken = covered.every((other) => other.from !== knot || labelled.includes(other));
    if (belowHeads && unbroken && labelled.every((other) => clear(knot, other))) labelled.push(knot);
  }
  return [
    ...knots.map((knot) => line(knot.reserve ? "cord reserve" : "cord", knot.from, knot)),
    ...covered.map(({ x, y }) => shape("circle", { class: "bead", cx: x, cy: y, r: 0.17 * rem })),
    ...labelled.map((knot) => label(knot, rem)),
  ];
}

/** Drawn 100 units tall. The centre card is the body, once it is no longer a head. */
function skydiver({ x, y, size }, card) {
  const body = card
    ? [
        shape("rect", { x: -17, y: 29, width: 34, height: 45, rx: 5 }),
        shape("text", { x: 0, y: 49 }, rank(card)),
        shape("use", { href: `#${card[1]}`, x: -9, y: 52, width: 18, height: 18 }),
      ]
    : [shape("path", { class: "suit", d: "M-7 37h14v31H-7z" })];
  return shape(
    "g",
    { class: `jumper ${card?.[1] ?? ""}`, transform: `translate(${x} ${y}) scale(${size / 100})` },
    shape("path", { class: "cord", d: "M-25 17 0 0l25 17" }),
    shape("path", { class: "suit", d: "m-12 37-13-5V19m37 18 13-5V19M-7 70l-3 13 2 10M7 70l5 11-2 10" }),
    shape("circle", { class: "helmet", cy: 19, r: 9.5 }),
    shape("path", { class: "goggles", d: "M-4.5 20h9" }),
    ...body,
  );
}

/** `anchors` gives, for each head's place, the point that its cord is tied to. */
export function drawRigging(svg, layout, spread, anchors) {
  if (layout.isTight) return svg.replaceChildren();
  svg.replaceChildren(
    ...silk(layout),
    ...(layout.rows === 1 && !layout.isStacked ? cords(layout, spread, anchors) : []),
    skydiver(layout.jumper, spread.length > 1 ? spread[0].card : undefined),
  );
}
