// Where a parachute's parts go, in a sky of a given size. Lengths are in pixels.

const SMALLEST_CARD = 44;
const GAP = 5;
const ALTIMETER_LINE = 13;
const TALL = 1.4; // a card's height over its width
const SQUAT = 1.05;
const MOST_TILT = 13; // degrees
const ROOMY_STEPS = 4; // of a cord, next to its head
const EVEN_CORD = 7; // the most cards that are spaced evenly

const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

/** Heads hang in an arc, or in several once one row would make them too small to tap. */
export function layOut(count, width, height, rem) {
  const usable = Math.min(width - Math.max(1.25 * rem, width * 0.12 - 2 * rem), 62 * rem);
  const smallest = Math.max(SMALLEST_CARD, Math.min(2.75 * rem, width / 16));
  const rows = Math.ceil(count / Math.floor(usable / (smallest + GAP)));
  const perRow = Math.ceil(count / rows);
  const foot = clamp(4.25 * rem, height * 0.22, 7.5 * rem);
  const room = height - foot - 1.25 * rem;
  const largest = Math.max(smallest, Math.min(5.25 * rem, width / 6, room / (rows * 1.55 + (rows > 1 ? 1 : 2.4))));
  const step = Math.min(usable / perRow, largest * 1.3);
  const card = clamp(smallest, step * 0.88, largest);
  const shape = clamp(SQUAT, (room / rows - GAP) / card, TALL);
  const rowHeight = card * shape + GAP + (rows > 1 ? 2 : 0);

  const half = Math.min(width / 2 - 3, Math.max(perRow + 0.7, 4.6) * (step / 2));
  const spare = Math.max(0, room - rows * rowHeight);
  const sag = Math.min(half * (rows > 1 ? 0.1 : 0.2), spare * 0.2 + 6);
  const dome = Math.min(half * 0.26, spare * 0.22) + 0.4 * rem;
  const slack = Math.max(0, spare - sag - dome - half * 1.1);
  const apex = 0.35 * rem + slack / 2;
  const arc = (x, row) => apex + dome + (row + 0.5) * rowHeight + sag * ((x - width / 2) / half) ** 2;

  const heads = Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / perRow);
    const inRow = Math.min(perRow, count - row * perRow);
    const across = ((index % perRow) - (inRow - 1) / 2) * step;
    const x = width / 2 + across;
    return { x, y: arc(x, row), tilt: (across / half) * MOST_TILT * Math.min(1, sag / (half * 0.2)) };
  });
  const skirt = (x) => arc(x, rows - 1) + rowHeight * (rows > 1 ? 0.55 : 0.3);
  const needed = Math.max(height, apex + dome + rows * rowHeight + sag + foot);
  const jumper = { x: width / 2, y: needed - foot - slack / 2, size: foot };
  return { width, height: needed, rem, rows, perRow, card, shape, heads, half, apex, skirt, jumper };
}

/** In a sky with no room for cords: plain rows, with the last corner left for a button and a line for the altimeter. */
export function packTight(count, width, height) {
  const room = height - ALTIMETER_LINE;
  const rows = Math.ceil((count + 1) / Math.floor(width / (SMALLEST_CARD + 1)));
  const perRow = Math.ceil((count + 1) / rows);
  const step = Math.max(SMALLEST_CARD + 1, Math.min(width / perRow, room / rows, 1.4 * SMALLEST_CARD));
  const card = Math.max(SMALLEST_CARD, step - GAP);
  const shape = clamp(1, (room / rows - GAP) / card, TALL);
  const rowHeight = clamp(card * shape + 1, room / rows, card * shape + GAP);
  const top = Math.max(0, room - rows * rowHeight) / 2;
  const heads = Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / perRow);
    const inRow = Math.min(perRow, count - row * perRow);
    const middle = (row === rows - 1 ? width - SMALLEST_CARD - 1 : width) / 2;
    return { x: middle + ((index % perRow) - (inRow - 1) / 2) * step, y: top + (row + 0.5) * rowHeight, tilt: 0 };
  });
  return { width, height: Math.max(height, rows * rowHeight + ALTIMETER_LINE), isTight: true, rows, card, shape, heads };
}

/** Each covered card goes on the line from the card beneath it towards the heads that it leads to. */
export function hang(spread, anchors, origin) {
  const knots = spread.map((laid) => ({ ...laid, leadsTo: [], height: 0 }));
  for (let place = knots.length - 1; place >= 0; place--) {
    const knot = knots[place];
    if (anchors.has(place)) knot.leadsTo.push(anchors.get(place));
    const beneath = knots[knot.on];
    beneath?.leadsTo.push(...knot.leadsTo);
    if (beneath) beneath.height = Math.max(beneath.height, knot.height + 1);
  }
  // A long cord bunches up its old cards, which leaves room to label the newest.
  const stretch = Math.max(1, ...knots.map((knot) => knot.height / EVEN_CORD));
  const length = (steps) => steps + Math.min(steps, ROOMY_STEPS) * (stretch - 1);
  for (const [place, knot] of knots.entries()) {
    knot.from = knots[knot.on] ?? origin;
    knot.reserve = place > 0 && knot.on === undefined;
    const share = place === 0 && knot.height ? 0 : 1 - length(knot.height) / length(knot.height + 1);
    for (const axis of ["x", "y"]) {
      const aim = knot.leadsTo.reduce((sum, anchor) => sum + anchor[axis], 0) / knot.leadsTo.length;
      knot[axis] = knot.from[axis] + (aim - knot.from[axis]) * share;
    }
  }
  return knots;
}
