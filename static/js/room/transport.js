// Schools and offices often block websockets. Where they fail though the server answers, htmx is given polls.

import { serverAnswers } from "../site/server.js";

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

/** After a connection that brought no answer. Returns whether the next one goes the other way. */
export async function tryAnotherWay() {
  if (!(await serverAnswers())) return false;
  failures += 1;
  if (hasWorked && failures < FAILURES_OF_A_PROVEN_WAY) return false;
  const polls = isPolling() ? null : await import("./polled_socket.js").catch(() => null);
  Object.assign(window, { WebSocket: polls?.PolledSocket ?? RealSocket });
  hasWorked = false;
  failures = 0;
  return true;
}
