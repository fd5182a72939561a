// A match does not start while a field shows a value that the room has refused.

/** @type {[HTMLInputElement, string] | null} */
let refused = null;

/** @returns {[HTMLInputElement, string] | null} */
function refusedField() {
  const field = document.querySelector("#options input:invalid");
  return field instanceof HTMLInputElement ? [field, field.value] : null;
}

// The press takes the focus from the field, and the server's refusal can empty it before the click.
addEventListener(
  "pointerdown",
  () => {
    refused = refusedField();
  },
  true,
);

addEventListener(
  "click",
  (event) => {
    const found = refusedField() ?? refused;
    refused = null;
    if (!found || !(event.target instanceof Element) || !event.target.closest("#start")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const [field, value] = found;
    field.value = value;
    field.reportValidity();
  },
  true,
);
