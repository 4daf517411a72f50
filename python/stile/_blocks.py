"""What one of AutoGen's executors would really do with a list of blocks, as a request.

Executors are told apart by the names of their classes, so that none has to be imported.
"""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Optional

from ._gate import Gate, Session
from ._reports import refusal
from ._request import Options, Request

EXIT_BLOCKED = 126
SHELLS = {"bash": "bash", "sh": "sh", "shell": "sh"}
POWERSHELLS = ("pwsh", "powershell", "ps1")
SCRIPTS = ("javascript", "js", "typescript", "ts")
COMMENTS = (r"<!-- (.+?) -->", r"/\* (.+?) \*/", r"// (.+)", r"# (.+)")

Kernel = Optional[Literal["ipython", "bash"]]


class Block(NamedTuple):
    tag: str
    code: str


def descends_from(thing: object, *words: str) -> bool:
    return any(word in kind.__name__ for kind in type(thing).__mro__ for word in words)


def language_of(tag: str) -> str | None:
    tag = tag.lower()
    return "python" if tag == "py" or tag.startswith("python") else SHELLS.get(tag)


def commented_name(code: str) -> str | None:
    """AutoGen 0.2 and AG2 save a block under any opening comment, with `filename:` or without."""
    line = code.split("\n")[0].strip()
    for pattern in COMMENTS:
        if found := re.match(pattern, line, re.DOTALL):
            return found[1].removeprefix("filename:").strip() or None
    return None


def declared_name(code: str) -> str | None:
    """AutoGen 0.4 needs the prefix, and ends the name at the next colon."""
    line = code.split("\n")[0]
    return line.split(":")[1].strip() or None if line.startswith("# filename:") else None


def _with_quiet_pip(tag: str, code: str) -> str:
    """The stock executors edit these lines, and an edited line could end a here-document."""
    if tag != "python" and tag not in SHELLS:
        return code
    start = re.compile("! ?pip install" if tag == "python" else "pip install")
    lines = code.split("\n")
    for index, line in enumerate(lines):
        if (found := start.match(line)) and "-qqq" not in line:
            lines[index] = line.replace(found[0], found[0] + " -qqq")
    return "\n".join(lines)


def _kernel_of(executor: object) -> Kernel:
    if not descends_from(executor, "Jupyter", "IPython", "ACADynamicSessions"):
        return None
    name = getattr(executor, "kernel_name", None) or getattr(executor, "_kernel_name", None)
    return "bash" if name == "bash" else "ipython"


class BlockGate:
    """Judges blocks on behalf of one executor. `classic` is AutoGen 0.2 and AG2."""

    def __init__(self, executor: Any, gate: Gate | None, kernel: Kernel, classic: bool) -> None:
        if kernel not in (None, "ipython", "bash"):
            raise ValueError(f'kernel must be "ipython" or "bash", not {kernel!r}')
        self._executor = executor
        self._gate = gate or Gate()
        self._kernel = kernel or _kernel_of(executor)
        self._classic = classic
        self._docker = descends_from(executor, "DockerCommandLineCodeExecutor")
        self._stock = self._docker or descends_from(executor, "LocalCommandLineCodeExecutor")
        self._session: Session | None = None

    def forget(self) -> None:
        """For when the executor has restarted."""
        self._session = None

    def objection(self, blocks: Sequence[Block]) -> str | None:
        """The refusal, or None if the blocks may be handed over."""
        request = self._gate._request({})
        added = [self._add(request, block) for block in blocks]
        if not any(added):
            return None
        # Where the files are in sight, what is there now beats what we remember.
        if self._session is None or (self._stock and not self._kernel):
            self._session = Session(self._gate, self._context())
        report = self._session._submit(request)
        return None if report else refusal(report)

    def _context(self) -> Options:
        given = self._gate._place
        keep = {"keep-python": self._kernel == "ipython", "keep-shell": self._kernel == "bash"}
        if descends_from(self._executor, "ACADynamicSessions"):
            return {"workspace": "/mnt/data", **given, **keep, "no-disk": True}
        if descends_from(self._executor, "DockerJupyter"):
            return {**given, **keep, "no-disk": True}
        folder = getattr(self._executor, "work_dir", None)
        if not folder:
            return {**given, **keep}
        folder = os.path.realpath(folder)
        if self._docker:
            return {"workspace": "/workspace", "home": "/root", "mount": folder, **keep}
        return {"workspace": folder, **given, "cwd": folder, **keep}

    def _runs(self, tag: str) -> bool:
        """Whether the block is run, and not just saved or rejected. Of others, assume so."""
        if not self._stock:
            return True
        policies = getattr(self._executor, "execution_policies", None)
        if policies is not None:
            tag = {"py": "python", "js": "javascript"}.get(tag, tag)
            return bool(policies.get(tag, language_of(tag) is not None))
        supported = getattr(self._executor, "SUPPORTED_LANGUAGES", ())
        return language_of(tag) is not None or tag in POWERSHELLS or tag in supported

    def _add(self, request: Request, block: Block) -> bool:
        """Returns whether the executor would do anything at all."""
        if self._kernel:  # which takes any block for a cell, whatever its tag
            request.add_code(_with_quiet_pip(*block), self._kernel)
            return True
        tag = block.tag.lower()
        code = _with_quiet_pip(tag, block.code) if self._stock else block.code
        name = (commented_name if self._classic else declared_name)(code)
        runs = self._runs(tag)
        if not name and not runs and self._classic:  # it is saved, and a later block could run it
            digest = hashlib.md5(code.encode(errors="replace"), usedforsecurity=False).hexdigest()
            name = f"tmp_code_{digest}.{'py' if tag == 'python' and not self._docker else tag}"
        if name:
            # No executor expands a tilde, and the NUL is reported where the code is judged.
            name = re.sub("^~", "./~", name.encode(errors="replace").decode().replace("\0", "?"))
            request.add_file(name, code)
        if runs:
            request.set({"name": name if name and ("/" in name or " " not in name) else ""})
            other = tag if tag in SCRIPTS + POWERSHELLS else "other"
            request.add_code(code, language_of(tag) or other)
        return runs or bool(name)
