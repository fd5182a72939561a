// Things are always where they belong at once. Motion only shows where they came from, so it blocks no tap.

export const STEP = 450; // milliseconds
export const EASE = "cubic-bezier(0.2, 0.8, 0.3, 1)";

// A replay sets `data-still` for a jump or a step back, which is no move to act out.
export const isWatched = () => !document.hidden && !("still" in document.documentElement.dataset);
export const mayMove = () => isWatched() && !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Hold a card away from its place. Without a distance, let it go back. */
export function shift(card, across, down) {
  card.style.translate = across === undefined ? "" : `${across}px ${down}px`;
  delete card.dataset.heading;
}

/** The `translate` and `scale` that would put an element over a rectangle. */
export function offsetTo(element, rectangle) {
  const own = element.getBoundingClientRect();
  if (!rectangle?.width || !own.width) return { translate: "0 0", scale: 0.6 };
  const across = rectangle.x + rectangle.width / 2 - (own.x + own.width / 2);
  const down = rectangle.y + rectangle.height / 2 - (own.y + own.height / 2);
  const scale = Math.min(rectangle.width / own.width, rectangle.height / own.height);
  return { translate: `${across}px ${down}px`, scale };
}

/** @param {Element} element @param {DOMRect | undefined} rectangle @param {Keyframe & { delay?: number }} start */
export function flyFrom(element, rectangle, { delay = 0, ...start } = {}) {
  if (!mayMove()) return;
  const first = { ...offsetTo(element, rectangle), ...start, offset: 0 };
  element.animate([first], { duration: STEP, delay, easing: EASE, fill: "backwards" });
}

/** Play an animation on a passing ornament, which is then taken away. */
export function flourish(parent, ornament, frames, timing) {
  ornament.setAttribute("aria-hidden", "true");
  parent.append(ornament);
  const animation = ornament.animate(frames, { fill: "both", ...timing });
  animation.onfinish = animation.oncancel = () => ornament.remove();
}
