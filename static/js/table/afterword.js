// An ending is shown at once. What takes a moment to work out about it is then asked for.

import { byId, isBigScreen, swapIn } from "./page.js";

let asked = "";

export function refreshAfterword() {
  const place = byId("room") && byId("afterword");
  const ending = place ? `${byId("position")?.dataset.match} ${byId("results")?.dataset.moment}` : "";
  if (ending === asked) return;
  asked = ending;
  if (!place) return;
  for (const each of [place, byId("how-good")]) each?.replaceChildren();
  fill(ending);
}

/**
 * The ending stands without it, so a failure is left unsaid.
 * @param {string} ending
 */
async function fill(ending) {
  const address = `${location.pathname}/afterword?lang=${document.documentElement.lang}${isBigScreen() ? "&big" : ""}`;
  const answer = await fetch(address).catch(() => null);
  const text = answer?.ok ? await answer.text() : "";
  if (text && ending === asked) await swapIn(text, byId("room"));
}
