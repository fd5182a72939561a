// What the table's modules share: finding things, and speaking to the server and the player.

export const byId = (id) => document.getElementById(id);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const isShown = (element) => element.isConnected && element.getClientRects().length > 0;
export const isOffline = () => "offline" in document.documentElement.dataset;
export const isBigScreen = () => "big" in document.documentElement.dataset;

export function notify(text) {
  document.dispatchEvent(new CustomEvent("cardtable:notice", { detail: text }));
}

export function send(message) {
  const outbox = byId("outbox");
  outbox.setAttribute("hx-vals", JSON.stringify(message));
  outbox.dispatchEvent(new CustomEvent("cardtable:send", { bubbles: true }));
}

/** Put words in place of an element's own. Without any, put its own back. */
export function reword(element, words) {
  if (words === undefined && element.dataset.own === undefined) return;
  element.dataset.own ??= element.textContent;
  const wanted = words ?? element.dataset.own;
  if (element.textContent !== wanted) element.textContent = wanted;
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

// A browser may refuse storage. A choice then lasts as long as the page.
const remembered = new Map();

export function recall(name) {
  try {
    return localStorage.getItem(`cardtable:${name}`) ?? remembered.get(name);
  } catch {
    return remembered.get(name);
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`cardtable:${name}`, value);
  } catch {
    remembered.set(name, value);
  }
}
