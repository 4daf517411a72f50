"""The sandbox as AutoGen's executors need it: blocks in, an exit code and output out."""

from __future__ import annotations

import inspect
import itertools
import os
import re
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ._blocks import Block, commented_name, language_of
from ._gate import Gate
from ._library import StrPath
from ._reports import RunReport, transcript
from ._request import each
from ._sandbox import Sandbox

OURS = {"write", "inputs", "project", "dry_run", "cancel", "on_output"}


def _fenced(tag: str, code: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    end = "" if code.endswith("\n") else "\n"
    return f"{fence}{tag}\n{code}{end}{fence}\n"


def _names_its_file(code: str) -> bool:
    return "filename:" in code.split("\n")[0] and commented_name(code) is not None


class BlockSandbox:
    def __init__(
        self, work_dir: StrPath | None, gate: Gate | None, stateful: bool, options: dict[str, Any]
    ) -> None:
        taker = inspect.signature(Sandbox.__init__) if stateful else inspect.signature(Gate.run)
        taker.bind(None, "", **options)  # a typo fails now, not in the middle of a chat
        if taken := OURS & options.keys():
            raise TypeError(f"an executor takes no {min(taken)!r} option")
        self._gate = gate or Gate()
        self._options = dict(options)
        for name in {"allow_hosts", "read", "env"} & options.keys():
            if not isinstance(options[name], Mapping):  # an iterator would serve only one run
                self._options[name] = each(options[name])
        self._given = None if work_dir is None else Path(work_dir).absolute()
        self._temporary: tempfile.TemporaryDirectory[str] | None = None
        self._changed = threading.Condition()
        self._stateful = stateful
        self._live: Sandbox | None = None
        self._figures = itertools.count(1)
        self._running: set[threading.Event] = set()
        if self._given:
            self._given.mkdir(parents=True, exist_ok=True)

    @property
    def work_dir(self) -> Path:
        if self._given:
            return self._given
        with self._changed:
            self._temporary = self._temporary or tempfile.TemporaryDirectory(prefix="stile-")
            return Path(self._temporary.name)

    @contextmanager
    def _registered(self, cancel: threading.Event) -> Iterator[None]:
        with self._changed:
            self._running.add(cancel)
        try:
            yield
        finally:
            with self._changed:
                self._running.remove(cancel)
                self._changed.notify_all()

    def execute(self, blocks: Sequence[Block], cancel: threading.Event) -> tuple[int, str]:
        reply, notes = [], ""
        for number, (tag, code) in enumerate(blocks, 1):
            if (language := language_of(tag)) or _names_its_file(code):
                # The sandbox runs every shell block with bash, and only saves a text block.
                reply.append(_fenced("bash" if language == "sh" else language or "text", code))
            else:
                notes += f"stile: block {number} was not run; only python and sh blocks are\n"
        if not reply:
            return 1, notes or "stile: there is no code to run\n"
        with self._registered(cancel):
            report, figures = self._run("\n".join(reply), cancel)
        output = transcript(report)
        if report.status != "blocked" and (notes := figures + notes):
            output += notes if not output or output.endswith("\n") else "\n" + notes
        return report.exit_code, output

    def _run(self, reply: str, cancel: threading.Event) -> tuple[RunReport, str]:
        """Also says where the figures are, as these frameworks pass on only text."""
        options: dict[str, Any] = {"write": self.work_dir, **self._options}
        if not self._stateful:
            return self._gate.run(reply, "markdown", cancel=cancel, **options), ""
        with self._changed:
            live = self._live = self._live or Sandbox(gate=self._gate, **options)
        report, notes = live.run(reply, "markdown", cancel=cancel), ""
        for display in report.displays:
            names = (f"figure-{n}.{display.mime.partition('/')[2]}" for n in self._figures)
            name = next(name for name in names if not os.path.lexists(self.work_dir / name))
            live.upload(display.data, name)
            notes += f"stile: the figure is saved as {name}\n"
        return report, notes

    def restart(self) -> None:
        """Ends what is running, and forgets all but the files."""
        with self._changed:
            running = set(self._running)
            for cancel in running:
                cancel.set()
            self._changed.wait_for(lambda: not running & self._running)
            live, self._live = self._live, None
        if live:
            live.close()

    def stop(self) -> None:
        self.restart()
        with self._changed:
            temporary, self._temporary = self._temporary, None
        if temporary:
            temporary.cleanup()
