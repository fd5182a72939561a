// The table's boxes have fixed sizes, so that nothing moves under a finger. Words that are too long are set smaller.

import { all } from "./page.js";

const BOXES = ".titles, #prompt, .ticker p, #actions > *, .band, .score-list .answer, .fight p span, [data-fits]";
const STEP = 0.93;
const MOST_STEPS = 12;

const overflows = (box) => box.scrollHeight > box.clientHeight + 2 || isTooWide(box);

// These widths are rounded, so a difference of one may be nothing, or the edge of a letter. The words are then measured.
function isTooWide(box) {
  const excess = box.scrollWidth - box.clientWidth;
  if (excess !== 1) return excess > 1;
  const text = document.createRange();
  text.selectNodeContents(box);
  return text.getBoundingClientRect().right > box.getBoundingClientRect().right + 0.25;
}

export function fitWords(boxes = all(BOXES)) {
  for (const box of boxes) box.style.removeProperty("font-size");
  // All are measured and then all are changed, which lays the page out once for each step.
  for (let step = 0; step < MOST_STEPS && (boxes = boxes.filter(overflows)).length; step++) {
    const sizes = boxes.map((box) => parseFloat(getComputedStyle(box).fontSize));
    boxes.forEach((box, index) => (box.style.fontSize = `${sizes[index] * STEP}px`));
  }
}

let isDue = false;

function fitSoon() {
  if (!isDue) requestAnimationFrame(() => ((isDue = false), fitWords()));
  isDue = true;
}

new MutationObserver(fitSoon).observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter: ["hidden", "data-past"] });
addEventListener("resize", fitSoon);
