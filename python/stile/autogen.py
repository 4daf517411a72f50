"""Executors and an approval function for AutoGen 0.4 and later."""

from __future__ import annotations

import asyncio
import re
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Any, Callable

from autogen_core import CancellationToken
from autogen_core.code_executor import CodeBlock, CodeExecutor, CodeResult

from ._blocks import EXIT_BLOCKED, Block, BlockGate, Kernel
from ._executor import BlockSandbox
from ._gate import Gate
from ._library import StrPath

if TYPE_CHECKING:
    from autogen_agentchat.agents import ApprovalRequest, ApprovalResponse

__all__ = ["GatedExecutor", "SandboxExecutor", "approval_func"]


def _blocks(code_blocks: list[CodeBlock]) -> list[Block]:
    return [Block(block.language, block.code) for block in code_blocks]


class SandboxExecutor(CodeExecutor):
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

    async def execute_code_blocks(
        self, code_blocks: list[CodeBlock], cancellation_token: CancellationToken
    ) -> CodeResult:
        cancel = threading.Event()
        cancellation_token.add_callback(cancel.set)
        try:
            exit_code, output = await asyncio.to_thread(
                self._sandbox.execute, _blocks(code_blocks), cancel
            )
        finally:
            cancel.set()  # cancelling the task does not stop its thread
        return CodeResult(exit_code=exit_code, output=output)

    async def start(self) -> None:
        """A sandbox is started when code needs one."""

    async def restart(self) -> None:
        """Ends whatever is running, and keeps only the files."""
        await asyncio.to_thread(self._sandbox.restart)

    async def stop(self) -> None:
        await asyncio.to_thread(self._sandbox.stop)


class GatedExecutor(CodeExecutor):
    """Hands blocks to `executor` only if all that it would do with them is allowed.

    Give `kernel` for an executor of your own that runs every block in one IPython or bash.
    """

    def __init__(
        self, executor: CodeExecutor, gate: Gate | None = None, *, kernel: Kernel = None
    ) -> None:
        self._executor = executor
        self._gate = BlockGate(executor, gate, kernel, classic=False)

    async def execute_code_blocks(
        self, code_blocks: list[CodeBlock], cancellation_token: CancellationToken
    ) -> CodeResult:
        code_blocks = list(code_blocks)
        if refusal := await asyncio.to_thread(self._gate.objection, _blocks(code_blocks)):
            return CodeResult(exit_code=EXIT_BLOCKED, output=refusal)
        return await self._executor.execute_code_blocks(code_blocks, cancellation_token)

    async def start(self) -> None:
        await self._executor.start()

    async def restart(self) -> None:
        await self._executor.restart()
        self._gate.forget()

    async def stop(self) -> None:
        await self._executor.stop()
        self._gate.forget()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._executor, name)


def approval_func(
    executor: CodeExecutor, gate: Gate | None = None, *, kernel: Kernel = None
) -> Callable[[ApprovalRequest], ApprovalResponse]:
    """CodeExecutorAgent's `approval_func`, which judges as GatedExecutor would for `executor`."""
    from autogen_agentchat.agents import ApprovalResponse

    block_gate = BlockGate(executor, gate, kernel, classic=False)

    def approve(request: ApprovalRequest) -> ApprovalResponse:
        # The agent fences its blocks again. It ends a block at any fence, so none holds one, and
        # if one does, what would run cannot be told.
        blocks = [Block(*found) for found in re.findall(r"(?s)```(.*?)\n(.*?)\n```", request.code)]
        fenced = "\n\n".join(f"```{tag}\n{code}\n```" for tag, code in blocks)
        if fenced != request.code or request.code.count("```") != 2 * len(blocks):
            return ApprovalResponse(
                approved=False, reason="stile cannot tell these blocks apart; nothing was run"
            )
        refusal = block_gate.objection(blocks)
        return ApprovalResponse(approved=refusal is None, reason=refusal or "allowed by stile")

    return approve
