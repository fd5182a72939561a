// Schools and offices often block websockets. Where they fail though the server answers, htmx is given polls.

// A way that has worked on this page is given up less readily, since the server may just be busy.
const FAILURES_OF_A_PROVEN_WAY = 3;
const RealSocket = window.WebSocket;
let hasWorked = false;
let failures = 0;

export const isPolling = () => window.WebSocket !== RealSocket;

export function noteSuccess() {
  hasWorked = true;
  failures = 0;
}

/** A connection brought no answer, though the server is there. The next may then go the other way. */
export async function noteFailure() {
  failures += 1;
  if (hasWorked && failures < FAILURES_OF_A_PROVEN_WAY) return;
  const polls = isPolling() ? null : await import("./polled_socket.js").catch(() => null);
  Object.assign(window, { WebSocket: polls?.PolledSocket ?? RealSocket });
  hasWorked = false;
  failures = 0;
}
