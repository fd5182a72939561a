// A run's page asks for its progress every second. When no answer comes, it must not go on saying "Playing".
// The next answer redraws the run, which undoes all of this.

const NOT_FOUND = 404;
const GONE = "This run has been deleted.";
const SILENT = "The server is not answering, so this may be out of date. The page keeps trying.";

function report(words) {
  const status = document.getElementById("run-status");
  document.getElementById("run").toggleAttribute("data-unreachable", true);
  if (status.textContent !== words) status.textContent = words;
}

document.addEventListener("htmx:error", () => report(SILENT));
document.addEventListener("htmx:after:request", ({ detail }) => {
  const { status } = detail.ctx.response;
  if (status >= 400) report(status === NOT_FOUND ? GONE : SILENT);
});
