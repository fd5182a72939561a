// Short messages over the page: a refusal, or that the link was copied.

const SHOWN_MS = 5000;
const notice = document.getElementById("notice");
let fading;

export function paragraph(text) {
  return Object.assign(document.createElement("p"), { textContent: text });
}

export function notify(text) {
  notice.replaceChildren(paragraph(text));
}

new MutationObserver(() => {
  clearTimeout(fading);
  if (notice.firstChild) fading = setTimeout(() => notice.replaceChildren(), SHOWN_MS);
}).observe(notice, { childList: true });

document.addEventListener("cardtable:notice", ({ detail }) => notify(detail));
document.addEventListener("cardtable:outdated", ({ detail }) => detail === notice.textContent && notice.replaceChildren());
document.addEventListener("click", ({ isTrusted }) => isTrusted && notice.replaceChildren(), { capture: true });
