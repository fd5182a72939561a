// Dates and times are the reader's own. The server writes them in UTC.

/** As 2030-01-31. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

const SIX_DAYS_MS = 6 * 24 * 60 * 60 * 1000;

/** @param {Date} date @param {boolean} isBrief @returns {Intl.DateTimeFormatOptions} */
function styleFor(date, isBrief) {
  if (!isBrief) return { dateStyle: "medium", timeStyle: "short" };
  const isThisWeek = date.getTime() - Date.now() < SIX_DAYS_MS;
  return isThisWeek
    ? { weekday: "short", hour: "numeric", minute: "2-digit" }
    : { month: "short", day: "numeric" };
}

function showDates() {
  for (const time of document.querySelectorAll("time")) {
    const language = time.closest("[lang]")?.getAttribute("lang") ?? "en";
    // The reader's own region decides the order and the clock, if they read its language.
    const locale =
      navigator.languages.find((tag) => tag.split("-")[0] === language.split("-")[0]) ?? language;
    const date = new Date(time.dateTime);
    time.textContent = date.toLocaleString(locale, styleFor(date, "brief" in time.dataset));
  }
}

document.addEventListener("htmx:after:swap", showDates);
showDates();

addEventListener("submit", () => {
  for (const field of document.querySelectorAll("input[data-today]")) field.setAttribute("value", today());
});
