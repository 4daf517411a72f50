"""A sandbox that stays, with a Python and a shell that remember."""

from __future__ import annotations

import ctypes
import os
import threading
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ._gate import Gate
from ._library import Handle, StrPath, c_string, lib, text_of
from ._reports import SandboxError, StepReport, read_step
from ._request import Request, Variables, each, sandbox_options, seconds
from ._run import OnOutput, StreamName, run_request


class _Native:
    """The library's sandbox, which one thread at a time may use, and only in this process."""

    def __init__(self, policy: Handle, options: Request) -> None:
        self.closing = threading.Event()
        self._policy = policy
        self._lock = threading.Lock()
        self._process = os.getpid()
        self._pointer: int | None = lib.stile_sandbox_new(policy, options)
        if not self._pointer:
            raise MemoryError("stile ran out of memory")

    @contextmanager
    def held(self) -> Iterator[int]:
        if os.getpid() != self._process:
            raise SandboxError("a sandbox belongs to the process that made it")
        with self._lock:
            if not self._pointer:
                raise SandboxError("the sandbox is closed")
            yield self._pointer

    def run(self, request: Handle) -> int:
        with self.held() as pointer:
            report: int = lib.stile_sandbox_run(pointer, request)
        return report

    def close(self) -> None:
        if os.getpid() == self._process:
            self.closing.set()
            with self._lock:
                pointer, self._pointer = self._pointer, None
                lib.stile_sandbox_free(pointer)


def _succeed(failure: bytes | None) -> None:
    if failure:
        raise SandboxError(text_of(failure))


def _absolute(path: StrPath) -> str:
    return os.path.abspath(os.path.expanduser(path))


class Sandbox:
    """Runs steps in one sandbox. Each is judged with what the earlier ones defined, and logged.

    Give a `policy`, or a `gate` for its policy, log and `on_ask`. The other options are those of
    Gate.run(); `timeout` is for each step. Threads may share it, and their steps take turns.
    It starts at once, and raises SandboxError if it cannot.
    """

    def __init__(
        self,
        policy: StrPath | None = None,
        *,
        gate: Gate | None = None,
        timeout: float | None = None,
        memory: int | str | None = None,
        allow_hosts: str | Iterable[str] = (),
        read: StrPath | Iterable[StrPath] = (),
        write: StrPath | None = None,
        inputs: StrPath | Iterable[StrPath] = (),
        project: StrPath | None = None,
        env: Variables = (),
        out: StrPath | None = None,
        python: StrPath | None = None,
        dry_run: bool = False,
    ) -> None:
        if gate and policy is not None:
            raise TypeError("give a policy or a gate, not both")
        self._gate = gate or Gate(policy)
        # Paths are absolute, since this process may move between steps.
        options = sandbox_options(
            timeout=timeout,
            memory=memory,
            allow_hosts=allow_hosts,
            read=[_absolute(path) for path in each(read)],
            write=None if write is None else _absolute(write),
            inputs=[_absolute(path) for path in each(inputs)],
            project=None if project is None else _absolute(project),
            env=env,
            out=None if out is None else os.path.abspath(out),
            python=python,
            dry_run=dry_run,
        )
        self._native = _Native(self._gate._policy, self._gate._request(options))
        weakref.finalize(self, self._native.close)
        with self._native.held() as box:
            _succeed(lib.stile_sandbox_start(box))

    def run(
        self,
        code: str | bytes,
        lang: str = "python",
        *,
        timeout: float | None = None,
        on_output: OnOutput | None = None,
        cancel: threading.Event | None = None,
    ) -> StepReport:
        """Judges one step and, if it is allowed, runs it. `lang` may also be "bash" or "markdown".

        `on_output(stream, text)` gets output as it comes. The timeout, setting `cancel` and
        Ctrl-C each interrupt the step, and variables survive.
        """
        request = Request({"timeout": seconds(timeout)})
        request.add_code(code, lang)
        cancels = [cancel, self._native.closing]
        return read_step(
            run_request(self._native.run, request, self._gate._on_ask, on_output, cancels)
        )

    async def arun(
        self,
        code: str | bytes,
        lang: str = "python",
        *,
        timeout: float | None = None,
        on_output: OnOutput | None = None,
    ) -> StepReport:
        """run(), without blocking the event loop. Cancelling the task interrupts the step.

        `on_output`, which may be async, is called on the loop.
        """
        import asyncio  # slow to import, and already here if this runs
        import inspect

        loop, cancel = asyncio.get_running_loop(), threading.Event()
        events: asyncio.Queue[tuple[StreamName, str] | StepReport | BaseException] = asyncio.Queue()

        def post(event: tuple[StreamName, str] | StepReport | BaseException) -> None:
            if not cancel.is_set():  # after which the loop may be closed
                loop.call_soon_threadsafe(events.put_nowait, event)

        def work() -> None:
            relay: OnOutput | None = (lambda name, text: post((name, text))) if on_output else None
            try:
                post(self.run(code, lang, timeout=timeout, on_output=relay, cancel=cancel))
            except BaseException as error:
                post(error)

        # Not the loop's own pool, whose few threads a few slow steps would use up.
        threading.Thread(target=work, name="stile-step", daemon=True).start()
        try:
            while isinstance(event := await events.get(), tuple):
                if on_output and inspect.isawaitable(pending := on_output(*event)):
                    await pending
        finally:
            cancel.set()
        if isinstance(event, BaseException):
            raise event
        return event

    def upload(self, source: StrPath | bytes, path: StrPath | None = None) -> None:
        """Puts a file of this machine, or some bytes, into the workspace.

        `path` is by default the file's own name. Missing folders are made.
        """
        if isinstance(source, (bytes, bytearray, memoryview)):
            if path is None:
                raise TypeError("bytes need a path to be uploaded to")
            data = bytes(source)
        else:
            data, path = Path(source).read_bytes(), path or Path(source).name
        with self._native.held() as box:
            _succeed(lib.stile_sandbox_upload(box, c_string(path), data, len(data)))

    def download(self, path: StrPath, to: StrPath | None = None) -> bytes:
        """The contents of a regular file in the workspace, which are also saved as `to`."""
        contents, length = ctypes.c_void_p(), ctypes.c_size_t()
        with self._native.held() as box:
            _succeed(lib.stile_sandbox_download(box, c_string(path), contents, length))
            data = ctypes.string_at(contents, length.value)
        if to is not None:
            Path(to).write_bytes(data)
        return data

    def restart(self) -> None:
        """Ends every process and forgets all variables. Files and installed packages stay."""
        with self._native.held() as box:
            _succeed(lib.stile_sandbox_restart(box))

    def close(self) -> None:
        """Interrupts any step, and returns once no process is left. It may be repeated."""
        self._native.close()

    def __enter__(self) -> Sandbox:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    async def __aenter__(self) -> Sandbox:
        return self

    async def __aexit__(self, *error: object) -> None:
        import asyncio

        await asyncio.to_thread(self.close)
