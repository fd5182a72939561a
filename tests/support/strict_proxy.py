"""A school's network, on loopback: it passes plain requests on, and no websocket."""

import select
import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


class StrictProxy(ThreadingTCPServer):
    """At a websocket it either `refuses` or `hangs`."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server_port, how):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.port, self.server_port, self.how = self.server_address[1], server_port, how
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


class _Relay(BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.server_port)) as upstream:
            other_end = {self.request: upstream, upstream: self.request}
            while data := (ready := select.select(other_end, [], [])[0][0]).recv(65536):
                if b"upgrade: websocket" not in data.lower():
                    other_end[ready].sendall(data)
                elif self.server.how == "refuses":
                    self.request.sendall(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
