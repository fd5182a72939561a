// How many matches over days wait for this player: on the installed app's icon, and as a mark on the page.

/** @param {number} waiting */
export function showWaiting(waiting) {
  document.documentElement.toggleAttribute("data-waiting", waiting > 0);
  navigator.setAppBadge?.(waiting).catch(() => {});
}

export async function countWaiting() {
  const answer = await fetch(`${document.body.dataset.home}me/waiting`).catch(() => null);
  if (answer?.ok) showWaiting((await answer.json()).waiting);
}

const counted = document.querySelector("[data-matches-waiting]")?.getAttribute("data-matches-waiting");
if (counted) showWaiting(Number(counted));
