"""Real servers on real sockets: in a thread, which starts at once, or in a process, which can be killed."""

import asyncio
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
from http.cookiejar import CookieJar, DefaultCookiePolicy
from pathlib import Path

import httpx2
import uvicorn

from app.main import create_app
from app.server.run import configure, listen
from app.settings import Settings
from tests.support.waiting import wait_until

CARDTABLE = str(Path(sys.executable).with_name("cardtable"))
# Quick bots, and no limits for one address, since every test has the same one.
QUICK = {"bot_pace": 0, "bot_effort": 0.02, "bot_workers": 1, "retry_after": 0.05, "rate_limits": False}


class _Server:
    port = 0

    def __init__(self, database, **settings):
        self.settings = {**QUICK, "database": database, **settings}
        self.start()
        forgetful = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
        self.http = httpx2.Client(base_url=self.url, timeout=30, trust_env=False, cookies=forgetful)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def restart(self):
        self.stop()
        self.start()

    def close(self):
        self.http.close()
        self.stop()


class ServerThread(_Server):
    """Among its settings may be `features`, to have other than the usual ones."""

    def start(self):
        settings = Settings(**{name: value for name, value in self.settings.items() if name != "features"})
        listener = listen(settings.model_copy(update={"host": "127.0.0.1", "port": self.port}))
        self.port = listener.getsockname()[1]
        config = configure(create_app(settings, self.settings.get("features")), settings)
        self.app, self.site = config.app, config.app.state.site
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._run, args=(listener,), daemon=True)
        self._thread.start()
        wait_until(lambda: self._server.started, "the server")

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    @property
    def connections(self):
        return self._server.server_state.connections.copy()

    def _run(self, listener):
        with asyncio.Runner(loop_factory=self._server.config.get_loop_factory()) as runner:
            self.loop = runner.get_loop()
            runner.run(self._server.serve([listener]))

    def stop(self):
        self._server.should_exit = True
        self._thread.join()


class ServerProcess(_Server):
    """`cardtable serve`. It keeps its port across restarts, and `log` is all that it has printed."""

    _output = None

    def start(self):
        self._output = self._output or tempfile.TemporaryFile("a+")  # noqa: SIM115 - outlives this call
        already = len(self.log)
        settings = {f"CARDTABLE_{name.upper()}": str(value) for name, value in self.settings.items()}
        self.process = subprocess.Popen(
            [CARDTABLE, "serve", "--port", str(self.port)],
            env={**os.environ, **settings},
            stdout=self._output,
            stderr=subprocess.STDOUT,
        )

        def greeting():
            assert self.process.poll() is None, self.log
            return re.search(r"Cardtable is at http://[^:]+:(\d+)\s", self.log[already:])

        self.port = int(wait_until(greeting, "the server", timeout=60)[1])

    @property
    def log(self):
        return os.pread(self._output.fileno(), 1 << 24, 0).decode()

    def kill(self):
        self.process.send_signal(signal.SIGKILL)
        self.process.wait()

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def close(self):
        super().close()
        self._output.close()

    def memory_kb(self):
        return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1])
