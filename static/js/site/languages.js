// Changing language loads the same page again, with all that was typed into it.

const TYPED_INTO = 'textarea[id], input[id]:not([type], [readonly])';

function change(event) {
  const link = event.target.closest(".languages a");
  if (!link || link.pathname !== location.pathname || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const address = new URL(location);
  address.search = `${withoutLanguage()}&lang=${link.hreflang}`.replace(/^&/, "");
  const typed = [...document.querySelectorAll(TYPED_INTO)].map((field) => [field.id, field.value]);
  history.replaceState({ ...history.state, typed }, "", address);
  location.reload();
}

const withoutLanguage = () => location.search.slice(1).split("&").filter((part) => !part.startsWith("lang=")).join("&");

function carryOn() {
  const { typed = [], ...state } = history.state ?? {};
  for (const [id, value] of typed) if (value) Object.assign(document.getElementById(id) ?? {}, { value });
  // A cookie has the choice now. Left in the address, it would be passed on to whoever is sent that.
  const address = new URL(location);
  if (navigator.cookieEnabled) address.search = withoutLanguage();
  if (typed.length || address.href !== location.href) history.replaceState(state, "", address);
}

function closeOthers({ target }) {
  for (const picker of document.querySelectorAll(".languages[open]")) picker.open = picker.contains(target);
}

document.addEventListener("click", change);
document.addEventListener("click", closeOthers);
carryOn();
