"""A link that a test can freeze, like a sleeping phone's: nothing closes, and nothing gets through."""

import socket
import threading
from contextlib import suppress


class FreezableLink:
    def __init__(self, server):
        self._server = server
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._flowing = threading.Event()
        self._flowing.set()
        self._sockets = [self._listener]
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.bytes_received = 0
        threading.Thread(target=self._accept, daemon=True).start()

    def freeze(self):
        self._frozen = self._flowing
        self._frozen.clear()

    def find_new_route(self):
        """New connections work, while the old ones stay frozen."""
        self._flowing = threading.Event()
        self._flowing.set()

    def thaw(self):
        """What was held up is delivered."""
        self._frozen.set()

    def close(self):
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far = socket.create_connection(("127.0.0.1", self._server.port))
                self._sockets += [near, far]
                for ends in ((near, far, False), (far, near, True)):
                    threading.Thread(target=self._carry, args=(*ends, self._flowing), daemon=True).start()

    def _carry(self, source, sink, is_download, flowing):
        with suppress(OSError):
            while (chunk := source.recv(65536)) and flowing.wait():
                self.bytes_received += len(chunk) * is_download
                sink.sendall(chunk)
            flowing.wait()
            sink.shutdown(socket.SHUT_WR)
