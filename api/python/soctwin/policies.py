"""Lends the caller's own policy classes to the simulator, which knows each as python:NAME."""
from __future__ import annotations

import collections
import os
import re
import secrets
import socket
import struct
import threading
from typing import Any, Mapping

from . import _core
from .errors import InputError
from .policy_host import METHODS, Maker, PolicyError, describe, serve


class Server:
    """Answers each process that connects in a thread of its own."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.makers: dict[str, Maker] = {}
        self.loans: collections.Counter[str] = collections.Counter()
        self.failures: dict[str, BaseException] = {}
        self.listener: socket.socket | None = None

    def lend(self, maker: Maker) -> str:
        stem = re.sub(r"\W", "", getattr(getattr(maker, "func", maker), "__name__", "")) or "policy"
        with self.lock:
            if self.listener is None:
                self.listen()
            name, count = stem, 1
            while self.makers.setdefault(name, maker) is not maker:
                count += 1
                name = f"{stem}-{count}"
            self.loans[name] += 1
            return name

    def take_back(self, name: str) -> None:
        with self.lock:
            self.loans[name] -= 1
            if self.loans[name] == 0:
                del self.loans[name], self.makers[name]
                self.failures.pop(name, None)

    def maker(self, request: Mapping[str, Any]) -> Maker:
        if request["process"] == os.getpid():
            _core.serve_own_runs()
        if request["name"] not in self.makers:
            raise PolicyError("this call was not given that class; pass the class itself in place of its name")
        return self.makers[request["name"]]

    def report(self, name: str, error: BaseException) -> str:
        if name not in self.makers:
            return str(error)
        self.failures[name] = error
        return describe(error, "python:" + name)

    def listen(self) -> None:
        name = os.environ["SOCTWIN_POLICIES"] = "soctwin-" + secrets.token_hex(16)
        listener = socket.socket(socket.AF_UNIX)
        listener.bind("\0" + name)
        listener.listen(socket.SOMAXCONN)
        threading.Thread(target=self.accept, args=[listener], daemon=True).start()
        self.listener = listener

    def accept(self, listener: socket.socket) -> None:
        while True:
            link = listener.accept()[0]
            # Any user of this machine can reach an abstract socket.
            _, user, _ = struct.unpack("iII", link.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
            if user == os.geteuid():
                threading.Thread(target=serve, args=[link, self], daemon=True).start()
            else:
                link.close()


_servers: dict[int, Server] = {}


class Loans:
    """The policies of one call or one Simulation."""

    def __init__(self) -> None:
        # A forked process has none of its parent's threads.
        self.server = _servers.setdefault(os.getpid(), Server())
        self.names: list[str] = []

    def name_of(self, policy: Any) -> str:
        if not isinstance(policy, type) and any(hasattr(policy, method) for method in METHODS.values()):
            raise InputError(f"every run needs a new policy, so give the class {type(policy).__name__} in place of an "
                             "object, or a function that makes one")
        self.names.append(self.server.lend(policy))
        return "python:" + self.names[-1]

    def failure(self) -> BaseException | None:
        """What one of them raised."""
        return next((self.server.failures[name] for name in self.names if name in self.server.failures), None)

    def close(self) -> None:
        while self.names:
            self.server.take_back(self.names.pop())
