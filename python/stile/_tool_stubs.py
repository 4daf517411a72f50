"""Runs inside the sandbox, from a read-only folder that the host writes. It gives a smolagents step
its variables, and stands in for its tools, which stay outside: a call goes out as a line of
standard error, and its answer comes back as a file."""

from __future__ import annotations

import json
import os
import pickle
import sys
import time
from pathlib import Path
from typing import Any, Callable

MARK = "\x1estile-call "
LARGEST_CALL = 256 * 1024
FOLDER = Path(__file__).parent


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):  # numpy's numbers and arrays
        return value.tolist()
    return list(value) if isinstance(value, (set, frozenset)) else str(value)


def _stub(name: str) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        ticket = os.urandom(16).hex()
        line = f"{MARK}{json.dumps([ticket, name, args, kwargs], default=_plain)}\n".encode()
        if len(line) > LARGEST_CALL:
            raise ValueError(f"the arguments of {name} are larger than 256 KiB; pass a file's name")
        while line:
            line = line[os.write(2, line) :]
        while not (FOLDER / ticket).exists():
            time.sleep(0.002)
        failed, value = pickle.loads((FOLDER / ticket).read_bytes())
        if failed:
            raise RuntimeError(value)
        if name == "final_answer":
            raise SystemExit
        return value

    return call


def load() -> None:
    tools, variables = pickle.loads((FOLDER / "names").read_bytes())
    vars(sys.modules["__main__"]).update(variables, **{name: _stub(name) for name in tools})
