"""Cardtable works where it is installed, away from the checkout."""

import os
import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import time
import venv
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import ZipFile

import httpx2
import pytest

CHECKOUT = Path(__file__).parents[1]
NOT_SOURCE = (".git", ".venv", ".*_cache", ".hypothesis", "__pycache__", "node_modules", "*.mo", "*.db*")


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from a copy, since a build rewrites the catalogues, which other tests' servers are reading."""
    folder, copy = tmp_path_factory.mktemp("dist"), tmp_path_factory.mktemp("source")
    shutil.copytree(CHECKOUT, copy, ignore=shutil.ignore_patterns(*NOT_SOURCE), dirs_exist_ok=True)
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder, cwd=copy)
    return next(folder.glob("*.whl"))


@pytest.fixture
def environment(tmp_path):
    """A new virtual environment, with nothing in it."""
    venv.create(tmp_path / "venv", symlinks=True)
    return tmp_path / "venv"


def install(environment, *arguments):
    """With the tests' own pip, since installing another takes longer than the rest of the test."""
    run(sys.executable, "-m", "pip", "--python", environment, "install", "--no-compile", *arguments)


@contextmanager
def serving(environment):
    """A client of that environment's `cardtable serve`, started with its defaults in an empty folder."""
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    home = environment.with_name("home")
    home.mkdir()
    clean = {name: text for name, text in os.environ.items() if not name.startswith(("CARDTABLE_", "PYTHON"))}
    server = subprocess.Popen(
        [environment / "bin/cardtable", "serve", "--port", str(port)], cwd=home, env=clean
    )
    try:
        with httpx2.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=30) as client:
            wait_until_healthy(client, server)
            yield client
    finally:
        server.terminate()
        server.wait()


def wait_until_healthy(client, server):
    deadline = time.monotonic() + 90
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(httpx2.TransportError):
            if client.get("/healthz").is_success:
                return
        time.sleep(0.1)
    pytest.fail("The installed server did not come up.")


def assert_a_room_can_be_played(client):
    def post(path, body=None, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return client.post(path, json=body, headers=headers).raise_for_status().json()

    room = post("/api/rooms", {"game": "battle-lines"})
    api = f"/api/rooms/{room['id']}"
    tokens = [post(f"{api}/seats", {"name": name})["token"] for name in ("Ann", "Ben")]
    post(f"{api}/start", token=room["token"])
    states = [client.get(api, headers={"Authorization": f"Bearer {token}"}).json() for token in tokens]
    state = next(state for state in states if state["legal"])
    moved = post(f"{api}/moves", {"seq": state["seq"], "move": state["legal"][0]}, tokens[state["seat"]])
    assert moved["seq"] == state["seq"] + 1

    page = client.get(f"/r/{room['id']}").raise_for_status().text
    assert "Ann" in page
    assert "Jugar con amigos" in client.get("/", headers={"Accept-Language": "es"}).text
    assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', page)
    assert assets
    assert [asset for asset in assets if not client.get(asset).is_success] == []


@pytest.mark.parametrize("folder", ["templates", "static", "migrations"])
def test_the_wheel_holds_every_file_of(wheel, folder):
    files = (path for path in (CHECKOUT / folder).rglob("*") if path.is_file() and path.suffix != ".pyc")
    wanted = {f"app/_data/{path.relative_to(CHECKOUT).as_posix()}" for path in files}
    assert wanted
    with ZipFile(wheel) as archive:
        assert wanted <= set(archive.namelist())


def test_the_wheel_holds_every_catalogue_compiled(wheel):
    wanted = {f"app/locales/{path.stem}.mo" for path in (CHECKOUT / "app/locales").glob("*.po")}
    assert wanted
    with ZipFile(wheel) as archive:
        assert wanted <= set(archive.namelist())


def test_an_installed_wheel_serves_a_room(wheel, environment):
    install(environment, "--no-deps", "--no-index", wheel)
    # Borrowing the dependencies saves a download. Their folder's own .pth files, which lead back to the
    # checkout, are not followed from another .pth file.
    packages = next(environment.glob("lib/*/site-packages"))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    with serving(environment) as client:
        assert_a_room_can_be_played(client)


@pytest.mark.soak
def test_an_install_from_a_git_url_serves_a_room(environment):
    install(environment, f"git+{CHECKOUT.as_uri()}")
    with serving(environment) as client:
        assert_a_room_can_be_played(client)
