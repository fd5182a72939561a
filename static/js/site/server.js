// Asking whether the server is there.

const ANSWER_MS = 3000;

/** If it now wants its passcode, the page is loaded again, and asks for that. */
export async function serverAnswers() {
  const signal = AbortSignal.timeout(ANSWER_MS);
  const answer = await fetch(`${document.body.dataset.home}ping`, { signal }).catch(() => null);
  if (answer?.status === 401) location.reload();
  return answer?.ok ?? false;
}
