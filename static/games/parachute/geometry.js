// Where a parachute's parts go, in a sky of a given size. Lengths are in pixels.

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ span: number, depth: number, bend: number, apex: number }} Silk as drawings.css describes it
 * @typedef {object} Layout
 * @property {number} height more than the sky's, if it does not fit
 * @property {number} card the width of a head
 * @property {number} shape its height over its width
 * @property {(Point & { tilt: number })[]} heads
 * @property {Silk} silk
 * @property {Point[]} hem where the shrouds are tied
 * @property {(Point & { size: number }) | null} jumper the point that they hang from
 * @property {boolean} isOneRow
 */

const SMALLEST_CARD = 44;
const GAP = 5;
const TALL = 1.4;
const SQUAT = 1.05;
const GORES = 13;
const THINNEST_STRIP = 12;
const STRIP = 26;
const SMALLEST_FOOT = 48; // for the instruments
const FULL_BEND = 0.088;
const FULL_HEIGHT = 0.36; // of the whole arch, over its width
const ALTIMETER_WIDTH = 124; // beside the thinnest strip

/** @type {(least: number, value: number, most: number) => number} */
const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

/**
 * An arch of that width and height. The lower it is, the flatter, down to a strip.
 * @param {number} width
 * @param {number} height
 */
function arch(width, height) {
  const fullness = clamp(0, (height - STRIP) / (width * FULL_HEIGHT - STRIP), 1);
  const bend = Math.max(0.002, FULL_BEND * fullness ** 1.2);
  const half = (GORES / 2) * bend;
  const radius = width / 2 / Math.sin(half);
  const inner = (radius - height) / Math.cos(half);
  return { span: radius * bend, depth: radius - inner, bend, radius, inner, half };
}

/**
 * The heads hang under the canopy in an arc, or in several once one row would make them too small to tap.
 * What height is left goes to the canopy, then to the jumper and the trains.
 * @param {number} count
 * @param {number} width
 * @param {number} height
 * @returns {Layout}
 */
export function layOut(count, width, height) {
  const usable = Math.min(width - 16, Math.max(560, height * 1.7));
  const rows = Math.ceil(count / Math.floor((usable + GAP) / (SMALLEST_CARD + GAP)));
  const perRow = Math.ceil(count / rows);
  const room = height - STRIP - SMALLEST_FOOT - GAP;
  const largest = Math.max(
    SMALLEST_CARD,
    Math.min(width / 5, 42 + height / 13, height / (rows > 1 ? 7.5 : 5.6)),
  );
  const step = Math.min((usable + GAP) / perRow, largest * 1.2);
  const card = clamp(SMALLEST_CARD, step - Math.max(GAP, step * 0.13), largest);
  const shape = clamp(SQUAT, (room / rows - GAP) / card, TALL);
  const rowHeight = card * shape + GAP;
  const spare = Math.max(0, room - rows * rowHeight);

  const wide = Math.min(width - 8, Math.max(300, height * 1.15, perRow * step * 0.9));
  const high = STRIP + Math.min(spare * (rows > 1 ? 0.72 : 0.56), wide * FULL_HEIGHT - STRIP);
  const left = spare - (high - STRIP);
  const size = SMALLEST_FOOT + Math.min(left * 0.42, Math.max(0, height * 0.24 - SMALLEST_FOOT));
  const apex = Math.max(0, left - size - height * 0.2) / 2;
  const { radius, inner, half, ...silk } = arch(wide, high);

  /** @param {number} across from the middle */
  const underside = (across) =>
    apex + radius - Math.sqrt(inner ** 2 - Math.min(across, inner * Math.sin(half)) ** 2);
  const heads = Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / perRow);
    const across = ((index % perRow) - (Math.min(perRow, count - row * perRow) - 1) / 2) * step;
    const top = rows > 1 ? apex + high : (2 * underside(Math.abs(across) + card / 2) + apex + high) / 3;
    const tilt = rows > 1 ? 0 : (across / wide) * 10 * (silk.bend / FULL_BEND);
    return { x: width / 2 + across, y: top + GAP + (row + 0.5) * rowHeight, tilt };
  });
  const hem = Array.from(
    { length: GORES + 1 },
    (_, seam) => inner * Math.sin((seam - GORES / 2) * silk.bend),
  ).map((across) => ({ x: width / 2 + across, y: underside(Math.abs(across)) }));
  const needed = Math.max(height, STRIP + GAP + rows * rowHeight + SMALLEST_FOOT);
  const jumper = { x: width / 2, y: needed - size - 4, size };
  return { height: needed, card, shape, heads, silk: { ...silk, apex }, hem, jumper, isOneRow: rows === 1 };
}

/**
 * With no room for the jumper: a strip of canopy beside the altimeter, then plain rows, with the last corner
 * left for a button.
 * @param {number} count
 * @param {number} width
 * @param {number} height
 * @returns {Layout}
 */
export function packTight(count, width, height) {
  const rows = Math.ceil((count + 1) / Math.floor(width / (SMALLEST_CARD + 1)));
  const perRow = Math.ceil((count + 1) / rows);
  const depth = clamp(THINNEST_STRIP, height - rows * (SMALLEST_CARD + GAP), STRIP);
  const room = height - depth;
  const step = Math.max(SMALLEST_CARD + 1, Math.min(width / perRow, room / rows, 1.4 * SMALLEST_CARD));
  const card = Math.max(SMALLEST_CARD, step - GAP);
  const shape = clamp(1, (room / rows - GAP) / card, TALL);
  const rowHeight = clamp(card * shape + 1, room / rows, card * shape + GAP);
  const top = depth + Math.max(0, room - rows * rowHeight) / 2;
  const heads = Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / perRow);
    const inRow = Math.min(perRow, count - row * perRow);
    const middle = (row === rows - 1 ? width - SMALLEST_CARD - 1 : width) / 2;
    return {
      x: middle + ((index % perRow) - (inRow - 1) / 2) * step,
      y: top + (row + 0.5) * rowHeight,
      tilt: 0,
    };
  });
  const silk = { span: (width - ALTIMETER_WIDTH - 8) / GORES, depth, bend: 0.0005, apex: 0 };
  const needed = Math.max(height, rows * rowHeight + depth);
  return { height: needed, card, shape, heads, silk, hem: [], jumper: null, isOneRow: false };
}
