// Watch TV: when a match has ended or stalled, ask the server what is on.

const { tv } = document.getElementById("room").dataset;
const STALLED = ":root:not([data-past]) :is(#facts:not([data-status=playing]), #holdups p)";
let wasStalled = false;

async function moveOn() {
  const isStalled = document.querySelector(STALLED) !== null;
  const isDue = wasStalled && isStalled && !document.querySelector("dialog[open], [data-talk-open], #why-watching.telling");
  wasStalled = isStalled;
  if (!isDue || "seated" in document.getElementById("facts").dataset) return;
  const { home } = document.body.dataset;
  const here = location.pathname.split("/").at(-1);
  const { room = here } = await fetch(`${home}tv/next?watching=${here}`).then((answer) => answer.json()).catch(() => ({}));
  if (room !== here) location.replace(`${home}r/${room}?tv${"big" in document.documentElement.dataset ? "&big" : ""}`);
}

setInterval(moveOn, (1000 * tv) / 2);
