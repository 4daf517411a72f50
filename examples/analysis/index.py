"""A package index on loopback with one small package, so that the example needs no network."""

from __future__ import annotations

import http.server
import io
import threading
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

WHEEL = "growth-1.0-py3-none-any.whl"
CONTENTS = {
    "growth.py": "def percent(old, new):\n    return round(100 * (new - old) / old)\n",
    "growth-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: growth\nVersion: 1.0\n",
    "growth-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "growth-1.0.dist-info/RECORD": "",
}


def wheel() -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in CONTENTS.items():
            archive.writestr(name, text)
    return data.getvalue()


class Pages(http.server.BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        body = wheel() if self.path.endswith(WHEEL) else f'<a href="/{WHEEL}">{WHEEL}</a>'.encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def serving() -> Iterator[str]:
    """Gives its address, as HOST:PORT."""
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Pages) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
