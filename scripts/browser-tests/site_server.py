"""Serves the site on loopback, with spy.js in its pages, and passes expressions to them."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Literal

SPY = Path(__file__).with_name("spy.js").read_bytes()
TYPES = {".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm"}

Fault = Literal["missing", "garbled", "stalled"]


class SiteServer(ThreadingHTTPServer):
    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder = folder
        self.url = f"http://127.0.0.1:{self.server_port}"
        # What goes wrong with the download of the game.
        self.fault: Fault | None = None
        self.changed = threading.Condition()
        self.orders_given = 0
        self.order: dict[str, Any] | None = None
        self.answer: dict[str, Any] = {}
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def evaluate(self, source: str) -> Any:
        """If the page goes before it answers, the next page is asked."""
        with self.changed:
            self.orders_given += 1
            self.order = {"number": self.orders_given, "source": source}
            self.changed.notify_all()
            assert self.changed.wait_for(lambda: self.order is None, 180), f"no page evaluated {source}"
            assert "error" not in self.answer, f"{source}: {self.answer['error']}"
            return self.answer["value"]

    def next_order(self, answer: dict[str, Any]) -> dict[str, Any] | None:
        with self.changed:
            if answer.get("number") == self.orders_given and self.order:
                self.order, self.answer = None, answer
                self.changed.notify_all()
            return self.changed.wait_for(lambda: self.order, 1)

    def handle_error(self, *_: object) -> None:
        """A page that is left hangs up on its requests."""


class Handler(BaseHTTPRequestHandler):
    server: SiteServer

    def do_POST(self) -> None:
        if self.path != "/order":
            return self.send_error(404)
        answer = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.begin("application/json")
        self.wfile.write(json.dumps(self.server.next_order(answer)).encode())

    def do_GET(self) -> None:
        file = (self.server.folder / self.path.split("?")[0].lstrip("/")).resolve()
        file = file / "index.html" if file.is_dir() else file
        fault = self.server.fault if file.suffix == ".wasm" else None
        if fault == "missing" or not (file.is_file() and file.is_relative_to(self.server.folder)):
            return self.send_error(404)
        content = b"<html>Sign in to use this network" if fault == "garbled" else file.read_bytes()
        if file.suffix == ".html":
            content = content.replace(b"</head>", b"<script>{" + SPY + b"}</script></head>")
        self.begin(TYPES.get(file.suffix, "application/octet-stream"))
        self.wfile.write(content[: len(content) // 2])
        while fault == self.server.fault == "stalled":
            time.sleep(0.1)
        self.wfile.write(content[len(content) // 2 :])

    def begin(self, content_type: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", content_type)
        self.send_header("Cache-Control", "no-store")
        self.end_headers()

    def log_message(self, format: str, *_: object) -> None:
        pass
