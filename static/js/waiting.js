// A page that waits for something. It asks for itself again and again, and reloads when the wait is over.

const PAUSE_MS = 700;
const waitsFor = (page) => page.querySelector("[data-waits]")?.dataset.waits;

async function look() {
  const answer = await fetch(location.href).catch(() => null);
  if (answer) {
    const latest = new DOMParser().parseFromString(await answer.text(), "text/html");
    if (waitsFor(latest) !== waitsFor(document)) return location.reload();
    document.querySelector("progress")?.setAttribute("value", latest.querySelector("progress").value);
  }
  setTimeout(look, PAUSE_MS);
}

setTimeout(look, PAUSE_MS);
