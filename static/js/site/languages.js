// Changing language loads the same page again, with all that was typed or chosen in it.

const TYPED_INTO = 'textarea[id], input[id]:not([type], [readonly])';
const CHOSEN_IN = "form:not([data-follows-server]) :is(select, [type=number], [type=checkbox], [type=radio])[name]";
const choices = () => [...document.querySelectorAll(CHOSEN_IN)];
const folds = () => [...document.querySelectorAll("form details")];

function change(event) {
  const link = event.target.closest(".languages a");
  if (!link || link.pathname !== location.pathname || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const address = new URL(location);
  address.search = `${withoutLanguage()}&lang=${link.hreflang}`.replace(/^&/, "");
  const typed = [...document.querySelectorAll(TYPED_INTO)].map((field) => [field.id, field.value]);
  const chosen = choices().map(({ name, value, checked }) => ({ name, value, checked }));
  const unfolded = folds().map(({ open }) => open);
  history.replaceState({ ...history.state, typed, chosen, unfolded }, "", address);
  location.reload();
}

const withoutLanguage = () => location.search.slice(1).split("&").filter((part) => !part.startsWith("lang=")).join("&");

function carryOn() {
  const { typed = [], chosen = [], unfolded = [], ...state } = history.state ?? {};
  for (const [id, value] of typed) if (value) Object.assign(document.getElementById(id) ?? {}, { value });
  choices().forEach((field, at) => field.name === chosen[at]?.name && Object.assign(field, chosen[at]));
  if (unfolded.length === folds().length) folds().forEach((fold, at) => (fold.open = unfolded[at]));
  // A cookie has the choice now. Left in the address, it would be passed on to whoever is sent that.
  const address = new URL(location);
  if (navigator.cookieEnabled) address.search = withoutLanguage();
  if (typed.length || chosen.length || address.href !== location.href) history.replaceState(state, "", address);
}

function closeOthers({ target }) {
  for (const picker of document.querySelectorAll(".languages[open]")) picker.open = picker.contains(target);
}

document.addEventListener("click", change);
document.addEventListener("click", closeOthers);
carryOn();
