"""The real server and command, as the benchmarks reach them."""

import contextlib
import http.client

import psutil

from benchmarks.measuring import Cost, watched
from tests.installations import Installation


class Visitor:
    """One signed-in person on one connection."""

    def __init__(self, port: int, cookie: str) -> None:
        self.port, self.connection = port, http.client.HTTPConnection("127.0.0.1", port)
        token = "a" * 32
        self.headers = {"Cookie": f"{cookie}; csrftoken={token}", "X-CSRFToken": token}

    def ask(self, address: str, body: str | None = None) -> tuple[http.client.HTTPResponse, bytes]:
        for is_last_try in (False, True):  # the server closes a connection that lies idle
            try:
                method = "GET" if body is None else "POST"
                self.connection.request(method, address, body, self.headers)
                reply = self.connection.getresponse()
                break
            except ConnectionError:
                self.connection.close()
                if is_last_try:
                    raise
        return reply, reply.read()

    def fetch(self, path: str, body: str | None = None) -> bytes:
        reply, content = self.ask(f"/projects/1/{path}", body)
        assert reply.status == 200, (path, reply.status)
        return content


def command(site: Installation, *arguments: object) -> Cost:
    me = psutil.Process()
    others = set(me.children(recursive=True))

    def memory_now() -> float:
        with contextlib.suppress(psutil.Error):
            own = set(me.children(recursive=True)) - others
            return sum(child.memory_info().rss for child in own)
        return 0

    # Listing processes is work too, and a command may use both cores.
    return watched(lambda: site.run(*arguments).check_returncode(), memory_now, every=0.2)


def server_memory(site: Installation) -> float:
    """Pages that processes share are counted once (PSS)."""
    server = psutil.Process(site.server.pid)
    return sum(each.memory_full_info().pss for each in [server, *server.children(recursive=True)])
