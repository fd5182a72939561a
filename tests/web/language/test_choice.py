import httpx2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.web.language.choice import best_tag
from tests.support.tables import Table, command, hear, tell

TAGS = ("en", "es", "zh-Hans")


@pytest.mark.parametrize(
    ("header", "tag"),
    [
        ("es-MX", "es"),
        ("es-419,es;q=0.9,en;q=0.8", "es"),
        ("ES", "es"),
        ("zh-CN", "zh-Hans"),
        ("zh", "zh-Hans"),
        ("zh-Hans-SG", "zh-Hans"),
        ("zh-TW,zh;q=0.9", "zh-Hans"),
        ("zh-TW", "en"),
        ("en-US,es;q=0.9", "en"),
        ("fr,es;q=0.2,en;q=0.1", "es"),
        ("es;q=0", "en"),
        ("fr", "en"),
        ("*", "en"),
        ("", "en"),
        (";;,=q,-", "en"),
        ("../../es", "en"),
        ("x" * 20_000, "en"),
    ],
    ids=lambda text: text[:30],
)
def test_the_header_chooses_the_language(server, header, tag):
    answer = server.http.get("/rules/parachute", headers={"Accept-Language": header})
    assert answer.headers["content-language"] == tag
    assert f'<html lang="{tag}"' in answer.text
    assert {"accept-language", "cookie"} <= set(answer.headers["vary"].lower().split(", "))


@settings(derandomize=True, max_examples=300)
@given(st.text("eshzZHnuCN-_;,=q.01@* é"))
def test_no_header_is_a_fault(header):
    assert best_tag(header, TAGS) in (*TAGS, None)


def test_a_choice_outranks_the_header_and_is_remembered(server):
    with httpx2.Client(base_url=server.url, headers={"Accept-Language": "zh-CN"}, trust_env=False) as browser:
        seen = [
            browser.get(path).headers["content-language"]
            for path in ("/", "/?lang=es", "/watch", "/?lang=xx")
        ]
    assert seen == ["zh-Hans", "es", "es", "es"]


def test_the_api_speaks_english_to_everyone(server):
    answer = server.http.get("/api/rooms/222222222", headers={"Accept-Language": "es"})
    assert answer.json() == server.http.get("/api/rooms/222222222").json()


def test_three_at_one_table_each_get_pushes_notes_and_refusals_in_their_own(server):
    table = Table(server, "parachute")
    wanted = {
        "en": ("The host turned the chat off.", "Only the host can do that."),
        "es": ("El anfitrión desactivó el chat.", "Eso solo puede hacerlo el anfitrión."),
        "zh-CN": ("房主关闭了聊天。", "只有房主能这样做。"),
    }
    sockets = [
        table.socket(token, page=True, headers={"Accept-Language": tag})
        for token, tag in zip(table.tokens, wanted, strict=True)
    ]
    with sockets[0], sockets[1], sockets[2]:
        assert command(table, table.host, "chat_off") is None
        for socket, (note, refusal) in zip(sockets, wanted.values(), strict=True):
            hear(socket, note)
            tell(socket, do="abandon")
            assert refusal in hear(socket, "data-error")


def test_spectators_share_a_render_only_within_a_language(server):
    table = Table(server)
    table.play(moves=3)
    pages = [server.http.get(table.url, headers={"Accept-Language": tag}).text for tag in TAGS * 2]
    assert pages[:3] == pages[3:]
    assert ["Log and chat" in page for page in pages[:3]] == [True, False, False]
