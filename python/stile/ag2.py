"""Executors for AG2 Classic and AutoGen 0.2, which are imported as `autogen`, and an environment
for AG2 1.x, which is imported as `ag2`. Few have both, so neither is imported until needed."""

from __future__ import annotations

import threading
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._blocks import EXIT_BLOCKED, Block, BlockGate, Kernel
from ._executor import BlockSandbox
from ._gate import Gate
from ._library import StrPath
from ._reports import transcript
from ._sandbox import Sandbox

if TYPE_CHECKING:
    from ag2.tools.code import CodeRunResult
    from autogen.coding import CodeBlock, CodeExecutor, CodeExtractor, CodeResult

__all__ = ["GatedExecutor", "SandboxEnvironment", "SandboxExecutor"]


class SandboxEnvironment:
    """AG2 1.x: a CodeEnvironment for SandboxCodeTool, whose calls are the steps of `sandbox`."""

    supported_languages = ("python", "bash")

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox

    async def run(self, code: str, language: str, *, context: object = None) -> CodeRunResult:
        from ag2.tools.code import CodeRunResult

        report = await self.sandbox.arun(code, language)
        return CodeRunResult(output=transcript(report), exit_code=report.exit_code)


def _result(exit_code: int, output: str) -> CodeResult:
    from autogen.coding import CodeResult

    return CodeResult(exit_code=exit_code, output=output)


def _blocks(code_blocks: list[CodeBlock]) -> list[Block]:
    return [Block(block.language, block.code) for block in code_blocks]


class SandboxExecutor:
    """Replaces the local or Docker executor: judges all the blocks, then runs them in the sandbox.

    Files last in `work_dir`, by default a temporary folder that stop() removes. The options are
    Gate.run()'s limits and grants, such as `timeout` and `allow_hosts`. If it is `stateful`, one
    Python and one shell run every block, as in a notebook.
    """

    def __init__(
        self,
        work_dir: StrPath | None = None,
        *,
        gate: Gate | None = None,
        stateful: bool = False,
        **options: Any,
    ) -> None:
        self._sandbox = BlockSandbox(work_dir, gate, stateful, options)

    @property
    def work_dir(self) -> Path:
        return self._sandbox.work_dir

    @property
    def code_extractor(self) -> CodeExtractor:
        from autogen.coding import MarkdownCodeExtractor

        return MarkdownCodeExtractor()

    def execute_code_blocks(self, code_blocks: list[CodeBlock]) -> CodeResult:
        return _result(*self._sandbox.execute(_blocks(code_blocks), threading.Event()))

    def restart(self) -> None:
        """Ends whatever is running, and keeps only the files."""
        self._sandbox.restart()

    def stop(self) -> None:
        self._sandbox.stop()

    def __enter__(self) -> SandboxExecutor:
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()


class GatedExecutor:
    """Hands blocks to `executor` only if all that it would do with them is allowed.

    Give `kernel` for an executor of your own that runs every block in one IPython or bash.
    """

    def __init__(
        self, executor: CodeExecutor, gate: Gate | None = None, *, kernel: Kernel = None
    ) -> None:
        self._executor = executor
        self._gate = BlockGate(executor, gate, kernel, classic=True)

    @property
    def code_extractor(self) -> CodeExtractor:
        return self._executor.code_extractor

    def execute_code_blocks(self, code_blocks: list[CodeBlock]) -> CodeResult:
        code_blocks = list(code_blocks)
        if refusal := self._gate.objection(_blocks(code_blocks)):
            return _result(EXIT_BLOCKED, refusal)
        return self._executor.execute_code_blocks(code_blocks)

    def restart(self) -> None:
        self._executor.restart()
        self._gate.forget()

    def __enter__(self) -> GatedExecutor:
        if hasattr(self._executor, "__enter__"):
            self._executor.__enter__()
        return self

    def __exit__(self, *error: object) -> None:
        if hasattr(self._executor, "__exit__"):
            self._executor.__exit__(*error)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._executor, name)
