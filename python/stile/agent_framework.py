"""A code tool and a middleware for Microsoft Agent Framework."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Mapping
from typing import Any, Callable

from agent_framework import Content, FunctionInvocationContext, FunctionMiddleware, FunctionTool

from ._gate import Gate
from ._reports import refusal, transcript
from ._sandbox import Sandbox

__all__ = ["GateMiddleware", "code_tool"]

DESCRIPTION = (
    "Runs Python or bash in a sandbox, if the user's policy allows it. Variables, files and "
    "installed packages are kept between calls. Returns the output, the value of Python's last "
    "expression, and matplotlib's figures."
)
PARAMETERS = {
    "type": "object",
    "properties": {
        "code": {"type": "string"},
        "language": {"type": "string", "enum": ["python", "bash"]},
    },
    "required": ["code", "language"],
    "additionalProperties": False,
}
# The framework's own shell and code tools: the argument that holds the code, and its language.
KNOWN_TOOLS = {"run_shell": ("command", "bash"), "execute_code": ("code", "python")}


def code_tool(sandbox: Sandbox, name: str = "run_code", **options: Any) -> FunctionTool:
    """A tool whose calls are the steps of `sandbox`. The options are FunctionTool's."""

    async def run_code(code: str, language: str) -> list[Content]:
        report = await sandbox.arun(code, language)
        ending = f"\n[{report.status}: exit code {report.exit_code}]" if not report else ""
        return [
            Content.from_text((transcript(report).rstrip("\n") + ending).lstrip("\n") or "ok"),
            *(Content.from_data(display.data, display.mime) for display in report.displays),
        ]

    options = {"description": DESCRIPTION, **options}
    return FunctionTool(name=name, func=run_code, input_model=PARAMETERS, **options)


class GateMiddleware(FunctionMiddleware):
    """Judges the code in calls of the agent's tools, and answers for those that are stopped.

    It knows the framework's shell and code tools. `tools` maps the name of any other to the
    argument that holds its code, and that code's language.
    """

    def __init__(
        self, gate: Gate | None = None, tools: Mapping[str, tuple[str, str]] | None = None
    ) -> None:
        self._gate = gate or Gate()
        self._tools = {**KNOWN_TOOLS, **(tools or {})}

    async def process(
        self, context: FunctionInvocationContext, call_next: Callable[[], Awaitable[None]]
    ) -> None:
        shell = KNOWN_TOOLS["run_shell"] if context.function.kind == "shell" else None
        if known := self._tools.get(context.function.name, shell):
            argument, lang = known
            code = dict(context.arguments).get(argument)
            if not isinstance(code, str):
                context.result = f"stile found no code in {argument!r}, so the tool was not called"
                return
            if not (report := await asyncio.to_thread(self._gate.check, code, lang)):
                context.result = refusal(report)
                return
        await call_next()
