// An entrant who reads a review or the rules between two rounds is still taken to their next table.

import { awaited, follow, stopAwaiting } from "./following.js";

const page = awaited();
if (page) {
  const link = document.getElementById("back-to-tournament");
  if (link) Object.assign(link, { href: page, hidden: false });
  follow(() => `${page}/seat?elsewhere`).then(() => link?.remove());
} else {
  stopAwaiting();
}
