// Dates and times are the reader's own. The server writes them in UTC.

/** As 2030-01-31. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

for (const time of document.querySelectorAll("time")) {
  const language = time.closest("[lang]")?.getAttribute("lang") ?? "en";
  // The reader's own region decides the order and the clock, if they read its language.
  const locale = navigator.languages.find((tag) => tag.split("-")[0] === language.split("-")[0]) ?? language;
  time.textContent = new Date(time.dateTime).toLocaleString(locale, {
    dateStyle: "medium",
    timeStyle: "short",
  });
}

addEventListener("submit", () => {
  for (const field of document.querySelectorAll("input[data-today]")) field.setAttribute("value", today());
});
