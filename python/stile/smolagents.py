"""Executors for smolagents: a sandbox, and the gate in front of any other."""

from __future__ import annotations

import json
import pickle
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

from smolagents.local_python_executor import CodeOutput, PythonExecutor

from . import _tool_stubs
from ._blocks import descends_from
from ._gate import Gate, Session, real_directory
from ._reports import Refused, StepReport
from ._request import each
from ._sandbox import Sandbox

__all__ = ["GatedExecutor", "SandboxExecutor", "StepFailed"]


class StepFailed(Exception):
    """A step raised, or met a limit. The agent shows this to the model."""


class _Calls:
    """Serves the tool calls of one step."""

    def __init__(self, tools: dict[str, Any], folder: Path) -> None:
        self.answers: list[Any] = []
        self._tools = tools
        self._folder = folder
        self._unfinished = ""
        self._files: list[Path] = []

    def hear(self, stream: str, text: str) -> None:
        if stream == "stderr":
            *lines, self._unfinished = (self._unfinished + text).split("\n")
            for line in lines:
                if _tool_stubs.MARK in line:
                    self._serve(line.partition(_tool_stubs.MARK)[2])

    def _serve(self, call: str) -> None:
        """The code can write any line, so only JSON is read, and only a given tool is called."""
        try:
            ticket, name, args, kwargs = json.loads(call)
            if not re.fullmatch("[0-9a-f]{32}", ticket):
                return
        except (ValueError, TypeError, RecursionError):
            return
        try:
            value = self._tools[name](*args, **kwargs)
            if name == "final_answer":
                self.answers.append(value)
            reply = pickle.dumps((False, None if name == "final_answer" else value))
        except Exception as error:
            reply = pickle.dumps((True, f"{name} raised {type(error).__name__}: {error}"))
        (self._folder / "reply").write_bytes(reply)
        self._files.append((self._folder / "reply").replace(self._folder / ticket))

    def tidy(self) -> None:
        for file in self._files:
            file.unlink(missing_ok=True)


def _without_calls(stderr: str) -> str:
    first, *rest = stderr.split(_tool_stubs.MARK)
    return first + "".join(part.partition("\n")[2] for part in rest)


class SandboxExecutor(PythonExecutor):
    """Runs the agent's steps in one Sandbox, whose options it takes.

    Tools and managed agents stay in this process, and the code calls out to them.
    """

    def __init__(self, gate: Gate | None = None, **options: Any) -> None:
        self.state: dict[str, Any] = {}  # where the agent looks for a failed step's output
        self._tools: dict[str, Any] = {}
        self._variables: dict[str, Any] = {}
        self._loaded = False
        self._temporary = tempfile.TemporaryDirectory(prefix="stile-")
        self._folder = Path(self._temporary.name).resolve()
        shutil.copy(_tool_stubs.__file__, self._folder / "stile_tools.py")
        options["read"] = [*each(options.get("read", ())), self._folder]
        self.sandbox = Sandbox(gate=gate, **options)

    def send_tools(self, tools: dict[str, Any]) -> None:
        self._tools, self._loaded = dict(tools), False

    def send_variables(self, variables: dict[str, Any]) -> None:
        self._variables, self._loaded = {**self._variables, **variables}, False

    def _load(self) -> None:
        (self._folder / "names").write_bytes(pickle.dumps((list(self._tools), self._variables)))
        folder = str(self._folder)
        self._succeed(
            self.sandbox.run(
                f"import sys; sys.path.append({folder!r}); import stile_tools; stile_tools.load()"
            )
        )
        self._loaded = True

    def _succeed(self, report: StepReport) -> None:
        if report.status == "blocked":
            raise Refused(report)
        if not report:
            raise StepFailed(_without_calls(report.stderr) + report.text or report.status)

    def __call__(self, code_action: str) -> CodeOutput:
        self.state.clear()
        if not self._loaded:
            self._load()
        calls = _Calls(self._tools, self._folder)
        try:
            report = self.sandbox.run(code_action, on_output=calls.hear)
        finally:
            calls.tidy()
        self._loaded = not report.restarted
        self.state["_print_outputs"] = report.stdout
        self._succeed(report)
        logs = report.stdout + _without_calls(report.stderr) + report.text
        output = calls.answers[-1] if calls.answers else report.result
        return CodeOutput(output=output, logs=logs, is_final_answer=bool(calls.answers))

    def cleanup(self) -> None:
        self.sandbox.close()
        self._temporary.cleanup()


class GatedExecutor(PythonExecutor):
    """Judges each step, knowing what the earlier ones defined, before `executor` runs it.

    A refusal raises Refused, which the agent shows to the model as that step's error.
    """

    def __init__(self, executor: PythonExecutor, gate: Gate | None = None) -> None:
        self._executor = executor
        gate = gate or Gate()
        self._local = descends_from(executor, "LocalPythonExecutor")
        self._remote = descends_from(executor, "RemotePythonExecutor")
        self._session = Session(gate, {**gate._place, "keep-python": True, "no-disk": self._remote})

    def __call__(self, code_action: str) -> CodeOutput:
        lang = "ipython" if self._remote else "python"  # the remote ones are Jupyter kernels
        report = self._session.check(
            code_action, lang, cwd=real_directory() if self._local else None
        )
        if report:
            return self._executor(code_action)
        # The agent would show the last step's output as this one's.
        getattr(self._executor, "state", {}).pop("_print_outputs", None)
        raise Refused(report)

    def send_tools(self, tools: dict[str, Any]) -> None:
        self._executor.send_tools(tools)

    def send_variables(self, variables: dict[str, Any]) -> None:
        self._executor.send_variables(variables)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._executor, name)
