// Asking the server, and telling the reader how it went.

/** @type {Record<string, string>} */
export const sentences = JSON.parse(document.getElementById("push-sentences")?.textContent ?? "");

/** @param {string} address @param {Record<string, string>} fields */
export async function post(address, fields = {}) {
  const answer = await fetch(address, { method: "POST", body: new URLSearchParams(fields) });
  if (!answer.ok) throw new Error(answer.statusText);
  return answer.json();
}

/** In a dialog, since the button may itself be in one. @param {string} textContent */
export function explain(textContent) {
  const dialog = Object.assign(document.createElement("dialog"), {
    id: "about-notifications",
    ariaLabel: textContent,
  });
  const form = Object.assign(document.createElement("form"), { method: "dialog", className: "panel" });
  form.append(
    Object.assign(document.createElement("p"), { textContent }),
    Object.assign(document.createElement("button"), { className: "button", textContent: sentences.close }),
  );
  dialog.append(form);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}
