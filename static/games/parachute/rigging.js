// The lines of the parachute: the shrouds, and each head's train with its last cards on it.

/**
 * @typedef {import("./geometry.js").Point} Point
 * @typedef {{ card: string, on: number | undefined }} Laid
 * @typedef {Laid & Point & { heads: Point[], behind: number }} Knot `behind` counts the cards to its furthest head
 */

const LABEL = { width: 32, height: 19 };

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Element | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(kind: string, from: Point, to: Point) => Element} */
const line = (kind, from, to) => shape("path", { class: kind, d: `M${from.x} ${from.y}L${to.x} ${to.y}` });

/** @param {Knot} knot @param {number} scale */
function label({ card, x, y }, scale) {
  return shape(
    "g",
    { class: `label ${card[1]}`, transform: `translate(${x} ${y}) scale(${scale})` },
    shape("rect", { x: -LABEL.width / 2, y: -LABEL.height / 2, ...LABEL, rx: 4 }),
    shape("text", { x: -5.5, y: 4.7 }, card[0].replace("T", "10")),
    shape("use", { href: `#${card[1]}`, x: 3, y: -5.5, width: 11, height: 11 }),
  );
}

/**
 * A covered card hangs between the heads that it leads to and the jumper, a step lower for each card after it.
 * Those for which there is no room are gathered in the jumper's hands.
 * @param {Laid[]} spread
 * @param {Map<number, Point>} anchors for each head's place, the point that its train is tied to
 * @param {Point} jumper
 * @param {number} step
 */
function hang(spread, anchors, jumper, step) {
  /** @type {Knot[]} */
  const knots = spread.map((laid) => ({ ...laid, heads: [], behind: 0, x: 0, y: 0 }));
  for (const [place, knot] of [...knots.entries()].reverse()) {
    const anchor = anchors.get(place);
    if (anchor) knot.heads.push(anchor);
    const top = Math.max(...knot.heads.map((head) => head.y));
    const across = knot.heads.reduce((sum, head) => sum + head.x, 0) / knot.heads.length;
    const drop = knot.behind && (knot.behind - 0.4) * step;
    const share = Math.min(1, drop / Math.max(1, jumper.y - top));
    Object.assign(knot, { x: across + (jumper.x - across) * share ** 2, y: top + (jumper.y - top) * share });
    const beneath = knots[knot.on ?? -1];
    beneath?.heads.push(...knot.heads);
    if (beneath) beneath.behind = Math.max(beneath.behind, knot.behind + 1);
  }
  return knots;
}

/**
 * Labels run down from the heads until one has no room, since a gap would look like a skipped rank.
 * @param {Knot[]} knots
 * @param {Point} jumper
 * @param {number} scale
 */
function withRoomForLabels(knots, jumper, scale) {
  /** @type {Knot[]} */
  const labelled = [];
  /** @type {(one: Point, other: Point) => boolean} */
  const areApart = (one, other) =>
    Math.abs(one.x - other.x) > LABEL.width * scale || Math.abs(one.y - other.y) > LABEL.height * scale;
  for (const knot of knots.filter((each) => each.behind).sort((one, other) => one.behind - other.behind)) {
    const isUnbroken = knots.every(
      (each) => knots[each.on ?? -1] !== knot || !each.behind || labelled.includes(each),
    );
    const hasRoom =
      knot.y + LABEL.height * scale * 0.6 < jumper.y && labelled.every((other) => areApart(knot, other));
    if (isUnbroken && hasRoom) labelled.push(knot);
  }
  return labelled;
}

/**
 * @param {Element} svg
 * @param {import("./geometry.js").Layout} layout
 * @param {Laid[]} spread empty where the trains cannot be told apart
 * @param {Map<number, Point>} anchors
 */
export function drawRigging(svg, { hem, jumper, card }, spread, anchors) {
  if (!jumper) return svg.replaceChildren();
  const scale = Math.max(0.9, card / 68);
  const knots = hang(spread, anchors, jumper, (LABEL.height + 2) * scale);
  /** @type {(knot: Knot, place: number) => Element} */
  const cord = (knot, place) =>
    line(place && knot.on === undefined ? "cord reserve" : "cord", knots[knot.on ?? -1] ?? jumper, knot);
  svg.replaceChildren(
    ...hem.map((point) => line("shroud", point, jumper)),
    ...knots.map(cord),
    ...withRoomForLabels(knots, jumper, scale).map((knot) => label(knot, scale)),
  );
}
