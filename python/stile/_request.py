"""Filling in a request, and handing it to the library."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Mapping
from typing import Callable, Union

from ._library import Confirm, Handle, StrPath, c_string, lib
from ._reports import Report, read_report

# True throws a switch; None and False leave an option out.
Options = Mapping[str, Union[StrPath, Iterable[StrPath], bool, None]]
Variables = Union[str, Iterable[str], Mapping[str, StrPath]]
OnAsk = Callable[[Report], bool]


def each(value: StrPath | Iterable[StrPath]) -> list[StrPath]:
    """A lone string is one item, not a list of characters."""
    return [value] if isinstance(value, (str, os.PathLike)) else list(value)


def _variables(env: Variables) -> Options:
    """Names are granted with this process's values, and a mapping with its own."""
    if not isinstance(env, Mapping):
        return {"env": env}
    if any("=" in name for name in env):
        raise ValueError("a variable's name cannot hold '='")
    return {"set-env": [f"{name}={os.fsdecode(value)}" for name, value in env.items()]}


def seconds(timeout: float | None) -> str | None:
    return None if timeout is None else f"{timeout:.3f}"


def sandbox_options(
    *,
    timeout: float | None,
    memory: int | str | None,
    allow_hosts: str | Iterable[str],
    read: StrPath | Iterable[StrPath],
    write: StrPath | None,
    inputs: StrPath | Iterable[StrPath],
    project: StrPath | None,
    env: Variables,
    out: StrPath | None,
    python: StrPath | None,
    dry_run: bool,
) -> Options:
    return {
        "timeout": seconds(timeout),
        "memory": None if memory is None else str(memory),
        "allow-host": allow_hosts,
        "read": read,
        "write": write,
        "input": inputs,
        "project": project,
        **_variables(env),
        "out": out,
        "python": python,
        "default-python": sys.executable if project is None else None,
        "dry-run": bool(dry_run),
    }


def _bytes(code: str | bytes) -> bytes:
    if isinstance(code, str):
        return code.encode(errors="surrogatepass")  # which the library then reports as a gap
    if isinstance(code, bytes):
        return code
    raise TypeError(f"code must be str or bytes, not {type(code).__name__}")


class Request(Handle):
    def __init__(self, options: Options) -> None:
        super().__init__(lib.stile_request_new(), lib.stile_request_free)
        self.set(options)

    def set(self, options: Options) -> None:
        for name, value in options.items():
            if value is True:
                lib.stile_request_set(self, name.encode(), None)
            elif value is not None and not isinstance(value, bool):
                for item in each(value):
                    lib.stile_request_set(self, name.encode(), c_string(item))

    def add_code(self, code: str | bytes, lang: str | None) -> None:
        data = _bytes(code)
        lib.stile_request_add_code(self, None if lang is None else c_string(lang), data, len(data))

    def add_file(self, path: str, contents: str) -> None:
        data = _bytes(contents)
        lib.stile_request_add_file(self, c_string(path), data, len(data))

    def submit(self, entry: Callable[[Handle], int], on_ask: OnAsk | None) -> Handle:
        """Returns the report of `entry(self)`. A request is submitted only once."""
        raised: list[BaseException] = []

        def confirm(_context: None, question: int) -> bool:
            try:
                # Nothing merely truthy agrees: neither the answer "no" nor a coroutine.
                return on_ask is not None and on_ask(read_report(question)) is True
            except BaseException as error:  # it cannot pass through C
                raised.append(error)
                return False

        if on_ask is not None:
            callback = Confirm(confirm)
            lib.stile_request_on_ask(self, callback, None)
        report = Handle(entry(self), lib.stile_report_free)
        if raised:
            raise raised[0]
        return report
