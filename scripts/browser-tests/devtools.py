"""Chromium's DevTools protocol, over the two pipes of `--remote-debugging-pipe`. No port is opened."""

import itertools
import json
import os
from typing import Any


class DevTools:
    def __init__(self) -> None:
        (reads, self.orders), (self.answers, writes) = os.pipe(), os.pipe()
        self.browsers_ends = reads, writes
        self.numbers, self.unread = itertools.count(1), b""
        self.session: str | None = None

    def around(self, command: list[str]) -> list[str]:
        """Chromium looks for the pipes at descriptors 3 and 4."""
        reads, writes = self.browsers_ends
        return ["bash", "-c", f'exec "$@" 40<&{reads} 41>&{writes} 3<&40 4>&41', "bash", *command]

    def __call__(self, method: str, **parameters: Any) -> Any:
        """Asks the first page."""
        if self.session is None:
            page = next(it for it in self.ask("Target.getTargets", {})["targetInfos"] if it["type"] == "page")
            attached = self.ask("Target.attachToTarget", {"targetId": page["targetId"], "flatten": True})
            self.session = attached["sessionId"]
        return self.ask(method, parameters, sessionId=self.session)

    def ask(self, method: str, parameters: dict[str, Any], **more: Any) -> Any:
        number = next(self.numbers)
        os.write(
            self.orders, json.dumps({"id": number, "method": method, "params": parameters, **more}).encode() + b"\0"
        )
        while True:
            while b"\0" not in self.unread:
                received = os.read(self.answers, 1 << 16)
                assert received, "the browser has ended"
                self.unread += received
            text, self.unread = self.unread.split(b"\0", 1)
            if (answer := json.loads(text)).get("id") == number:
                assert "error" not in answer, answer
                return answer["result"]
