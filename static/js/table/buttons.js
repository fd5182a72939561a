// The action bar's buttons. One that could be regretted asks once.

import { all, byId, notify, onClick, reword, send } from "./page.js";

let asked = null; // the question on show, and the id of the button that raised it

export function refreshButtons() {
  if (asked && byId(asked.id)?.dataset.confirm !== asked.question) asked = null;
  for (const button of all("#actions [data-confirm]")) {
    const asking = button.id === asked?.id;
    reword(button, asking ? "End anyway" : undefined);
    button.classList.toggle("danger", asking);
  }
  const lead = byId("prompt")?.firstElementChild;
  if (lead) reword(lead, asked?.question);
}

onClick("[data-send]", (button) => {
  const question = button.dataset.confirm;
  asked = question && asked?.id !== button.id ? { id: button.id, question } : null;
  if (!asked) JSON.parse(button.dataset.send).forEach(send);
  refreshButtons();
});

onClick("[data-pick]", () => {
  asked = null;
  refreshButtons();
});

onClick(".actions [data-why]", (button) => notify(button.dataset.why));
onClick("[data-shows]", (button) => byId(button.dataset.shows).showModal());
