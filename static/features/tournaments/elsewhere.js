// An entrant who reads a review or the rules between two rounds is still taken to their next table.

import { awaitCall, awaited, stopAwaiting } from "./seat.js";

const page = awaited();
if (page) {
  const link = document.getElementById("back-to-tournament");
  if (link) Object.assign(link, { href: page, hidden: false });
  awaitCall(`${page}/seat?elsewhere`, () => link?.remove());
} else {
  stopAwaiting();
}
