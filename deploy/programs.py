"""A PostgreSQL, an nginx and a Caddy of one's own, each in a temporary folder and on loopback only.

`make cluster`, the tests and the benchmark all use these. They touch no system service.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

SITE = Path(__file__).with_name("nginx.conf")
CADDYFILE = Path(__file__).resolve().with_name("Caddyfile")
SECONDS_TO_START = 60

_NGINX_MAIN = """daemon off;
pid nginx.pid;
worker_rlimit_nofile 16384;
events { worker_connections 16384; }
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    include site.conf;
}
"""


class NotStarted(Exception):
    pass


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def find(program: str) -> str:
    """On the PATH, where conda-forge puts it, or where Debian does."""
    debians = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    if path := shutil.which(program, path=os.pathsep.join([*os.get_exec_path(), *debians, "/usr/sbin"])):
        return path
    raise NotStarted(
        f"{program} is not installed. On Debian: apt-get install postgresql nginx-light caddy openssl"
    )


class Program:
    """Something that runs in a folder of its own, which goes when it is closed."""

    def __init__(self, name: str, user: str | None = None) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix=f"cardtable-{name}-"))
        self.process: subprocess.Popen[bytes] | None = None
        self._name = name
        self._how: dict[str, Any] = {"cwd": self.folder, "user": user, "stdin": subprocess.DEVNULL}
        (self.folder / "log").touch()
        if user:
            shutil.chown(self.folder, user)

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text()

    def run(self, *command: str) -> None:
        done = subprocess.run(command, capture_output=True, text=True, check=False, **self._how)
        if done.returncode:
            raise NotStarted(f"{command[0]} failed: {done.stderr}")

    def launch(self, command: Sequence[str], is_ready: Callable[[], bool], **env: str) -> None:
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                command,
                stdout=log,
                stderr=log,
                env={**os.environ, **env},
                **self._how,
            )
        deadline = time.monotonic() + SECONDS_TO_START
        while not is_ready():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise NotStarted(f"{self._name} did not start:\n{self.log}")
            time.sleep(0.05)

    def pids(self) -> list[int]:
        """Its own, and its children's. Linux only."""
        assert self.process
        pid = self.process.pid
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text()
        return [pid, *map(int, children.split())]

    def stop(self, how: signal.Signals = signal.SIGINT) -> None:
        if self.process:
            self.process.send_signal(how)
            self.process.wait()

    def close(self) -> None:
        self.stop()
        shutil.rmtree(self.folder)


class Postgres(Program):
    def __init__(self, durable: bool = True) -> None:
        super().__init__("postgres", user="nobody" if os.geteuid() == 0 else None)  # it refuses to be root
        self.port, self.password = free_port(), secrets.token_hex(12)
        self._durable = durable

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://cardtable:{self.password}@127.0.0.1:{self.port}/{database}"

    def start(self) -> None:
        data, password = self.folder / "data", self.folder / "password"
        if not data.exists():
            password.write_text(self.password)
            password.chmod(0o644)  # the folder is private
            access = ["--username=cardtable", "--auth=scram-sha-256", f"--pwfile={password}"]
            self.run(find("initdb"), str(data), "--encoding=UTF8", "--no-locale", "--no-sync", *access)
        address = ["-h", "127.0.0.1", "-p", str(self.port)]
        self.launch(
            [find("postgres"), "-D", str(data), *address, "-k", "", "-c", f"fsync={self._durable}"],
            self._is_ready,
        )

    def _is_ready(self) -> bool:
        ask = [find("pg_isready"), "--quiet", "--host=127.0.0.1", f"--port={self.port}"]
        return is_listening(self.port) and subprocess.run(ask, check=False).returncode == 0


class Nginx(Program):
    """nginx.conf as it is shipped, but for the lines that name this machine's ports and folders."""

    def __init__(self, port: int = 0, tls: bool = False) -> None:
        super().__init__("nginx")
        self.folder.chmod(0o711)  # started by root, its workers are another user's
        self.port, self._tls = port or free_port(), tls

    @property
    def url(self) -> str:
        return f"{'https' if self._tls else 'http'}://127.0.0.1:{self.port}"

    def start(self, server_ports: Sequence[int], edits: Mapping[str, str] | None = None) -> None:
        own = self.folder / "cardtable"
        own.mkdir()
        (own / "servers.conf").write_text(
            "".join(f"server 127.0.0.1:{port} fail_timeout=5s;\n" for port in server_ports)
        )
        self.run(
            *(find("openssl"), "req", "-x509", "-nodes", "-newkey", "rsa:2048", "-subj", "/CN=127.0.0.1"),
            *("-keyout", str(own / "privkey.pem"), "-out", str(own / "fullchain.pem")),
        )
        here = {
            "listen 80;": f"listen 127.0.0.1:{free_port()};",
            "listen 443 ssl http2;": f"listen 127.0.0.1:{self.port}{' ssl http2' if self._tls else ''};",
            "listen [::]:80;": "",
            "listen [::]:443 ssl http2;": "",
            "/var/cache/cardtable-nginx": "cache",
        }
        site = SITE.read_text()
        for old, new in {**here, **(edits or {})}.items():
            if site.count(old) != 1:
                raise NotStarted(f"{SITE.name} should say {old!r} once.")
            site = site.replace(old, new)
        (self.folder / "site.conf").write_text(site)
        (self.folder / "main.conf").write_text(_NGINX_MAIN)
        command = [find("nginx"), "-p", str(self.folder), "-c", "main.conf", "-e", "stderr"]
        self.launch(command, lambda: is_listening(self.port))


class Caddy(Program):
    """The Caddyfile as it is shipped, with certificates from Caddy's internal authority."""

    def __init__(self) -> None:
        super().__init__("caddy")
        self.port = free_port()
        self.url = f"https://localhost:{self.port}"
        self.authority = self.folder / "caddy/pki/authorities/local/root.crt"

    def start(self, server_port: int) -> None:
        options = [
            "admin off",
            "local_certs",
            "skip_install_trust",
            "default_bind 127.0.0.1",
            "auto_https disable_redirects",
        ]
        (self.folder / "Caddyfile").write_text("\n".join(["{", *options, "}", f"import {CADDYFILE}", ""]))
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        site = {"CARDTABLE_PUBLIC_URL": self.url, "UPSTREAM": f"127.0.0.1:{server_port}"}
        self.launch([find("caddy"), "run"], lambda: "certificate obtained" in self.log, **homes, **site)


class Cardtable(Program):
    def __init__(self) -> None:
        super().__init__("server")
        self.port = free_port()

    def start(self, database: str, **env: str) -> None:
        command = [str(Path(sys.executable).with_name("cardtable")), "serve", "--port", str(self.port)]
        earlier = len(self.log)  # an earlier start's greeting is still there
        self.launch(
            command, lambda: "Cardtable is at" in self.log[earlier:], CARDTABLE_DATABASE=database, **env
        )
