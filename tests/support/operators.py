"""An operator, who works through the page."""

from urllib.parse import urlsplit

from app.features.operator.queries.access import new_operator_token
from app.features.operator.values import OPERATOR
from app.players.invitations import issue
from app.store.beside import write_beside_server
from tests.support.players import Browser
from tests.support.tables import bearer


def operator_link(server):
    code = write_beside_server(server.settings["database"], lambda db: issue(db, OPERATOR, 60))
    return f"{server.url}/operator/enter?code={code}"


class Operator(Browser):
    def __init__(self, server):
        super().__init__(server, write_beside_server(server.settings["database"], new_operator_token))

    def api(self, method, path, **body):
        return self.server.http.request(
            method, f"/api/operator{path}", headers=bearer(self.token), json=body or None
        )

    def reports(self):
        return self.api("GET", "/reports").json()["reports"]

    def sees(self):
        """The words on the page that have been reported."""
        return [
            each.text for each in self.page("/operator").select(".case .exhibit bdi[translate]:not(small *)")
        ]

    def tries(self, do, about=None, **typed):
        """Send the first form that does it: beside those words, or else for the whole."""
        case = self.page("/operator").select_one(".case")
        rows = (row for row in case.select(".rows > li") if row.select("bdi")[-1].text == about)
        within = next(rows) if about else case.select(":scope > .choices")[0]
        form = within.select_one(f"[name=do][value={do}]").find_parent("form")
        fields = {each["name"]: each["value"] for each in form.select("input")}
        return self.post(urlsplit(form["action"]).path, **fields | {"do": do} | typed)

    def does(self, do, about=None, **typed):
        answer = self.tries(do, about, **typed)
        assert answer.status_code == 303, answer.text


def report(browser, path, words=None, reason="Rude"):
    """As the form would: about those words, or else about the whole."""
    labels = browser.page(f"/report?about={path}").select(".which label:has(bdi)")
    ticked = {each.input["name"]: "on" for each in labels if each.select("bdi")[-1].text == words}
    assert len(ticked) == bool(words)
    assert browser.goes_to("/report", about=path, reason=reason, **ticked).startswith("/report/sent")
