// What the table's modules share: finding things, and speaking to the player.

export const byId = (id) => document.getElementById(id);
/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
/** For what the page is sure to have. @type {(selector: string, within?: ParentNode) => HTMLElement} */
export const one = (selector, within = document) => within.querySelector(selector);
export const isShown = (element) => element.isConnected && element.getClientRects().length > 0;
export const isOffline = () => "offline" in document.documentElement.dataset;
export const isBigScreen = () => "big" in document.documentElement.dataset;

export function notify(text) {
  document.dispatchEvent(new CustomEvent("cardtable:notice", { detail: text }));
}

export function sound(name) {
  document.dispatchEvent(new CustomEvent("cardtable:sound", { detail: name }));
}

/** Hand HTML to htmx. Its partials go to their own places, and with `how`, the rest into the target. */
export async function swapIn(text, target, how = "none") {
  await htmx.swap({ sourceElement: target, target, swap: `${how} swapEmpty:false`, text, transition: false });
}

/** Put words in place of an element's own. Without any, put its own back. */
export function reword(element, words) {
  if (words === undefined && element.dataset.own === undefined) return;
  element.dataset.own ??= element.textContent;
  const wanted = words ?? element.dataset.own;
  if (element.textContent !== wanted) element.textContent = wanted;
}

export function rewordPrompt(part, words) {
  if (byId("prompt")) reword(byId("prompt").querySelector(part), words);
}

export function onClick(selector, handle) {
  document.addEventListener("click", (event) => {
    const element = event.target.closest?.(selector);
    if (element?.closest("#stage")) handle(element, event);
  });
}

/** For a game's own script: draw now, and again after each change to the page. `draw` is told whether to animate. */
export function onRedraw(draw) {
  document.addEventListener("cardtable:redraw", () => draw(true));
  draw(false);
}
