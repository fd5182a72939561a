// A link's fragment never reaches the server, and may hold a private code. A redirect passes it on.

const form = /** @type {HTMLFormElement} */ (document.getElementById("passcode-form"));
form.addEventListener("submit", () => {
  form.action = form.action.split("#")[0] + location.hash;
});
