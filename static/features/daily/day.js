// The server does not know which day it is here, so a page that has guessed wrong is asked for again.

import { today } from "../../js/site/dates.js";

const { day, chosen } = document.getElementById("daily-day")?.dataset ?? {};

function showOwnDay() {
  const address = new URL(location.href);
  if (day === today()) return;
  document.getElementById("to-today")?.removeAttribute("hidden");
  if (chosen !== undefined || address.searchParams.get("today") === today()) return;
  address.searchParams.set("today", today());
  location.replace(address);
}

document.addEventListener("visibilitychange", showOwnDay);
showOwnDay();
