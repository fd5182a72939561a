// A run's page follows its progress. When the server is silent, it must not go on saying "Playing".
// The next stream redraws the run, which undoes all of this.

import { follow } from "../../js/site/following.js";

const GONE = "This run has been deleted.";
const SILENT = "The server is not answering, so this may be out of date. The page keeps trying.";

/** @param {string} words */
function report(words) {
  const status = document.getElementById("run-status");
  document.getElementById("run")?.toggleAttribute("data-unreachable", true);
  if (status && status.textContent !== words) status.textContent = words;
}

follow({
  address: () => `${location.pathname}/progress`,
  onLost: (isLost) => isLost && report(SILENT),
  onOver: (error) => error && report(GONE),
});
