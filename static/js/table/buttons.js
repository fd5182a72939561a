// The buttons that send something. One that could be regretted asks once.

import { words } from "../site/words.js";
import { holdTap, onItsWay, send } from "./outbox.js";
import { all, byId, notify, onClick, reword, rewordPrompt } from "./page.js";

let asked = null; // the question on show, and the id of the button that raised it

export function refreshButtons() {
  if (asked && byId(asked.id)?.dataset.confirm !== asked.question) asked = null;
  for (const button of all("#actions [data-confirm]")) {
    const asking = button.id === asked?.id;
    reword(button, asking ? words.endAnyway : undefined);
    button.classList.toggle("danger", asking);
  }
  for (const button of all("#actions button")) {
    if (button.id === onItsWay()?.button) button.dataset.state = "sent";
    else delete button.dataset.state;
  }
  rewordPrompt("b", asked?.question);
}

onClick("[data-send]", (button) => {
  if (holdTap(button)) return;
  const question = button.dataset.confirm;
  asked = question && asked?.id !== button.id ? { id: button.id, question } : null;
  if (!asked) send(JSON.parse(button.dataset.send), button);
  refreshButtons();
});

onClick("[data-pick]", () => {
  asked = null;
  refreshButtons();
});

onClick(".actions [data-why]", (button) => holdTap(button) || notify(button.dataset.why));
onClick("[data-shows]", (button) => byId(button.dataset.shows).showModal());
document.addEventListener("cardtable:send", refreshButtons);
document.addEventListener("cardtable:settled", refreshButtons);
