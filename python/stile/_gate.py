"""A policy, and the context that code is judged in."""

from __future__ import annotations

import functools
import os
import threading
import warnings
from collections.abc import Iterable
from ctypes import c_char_p
from pathlib import PureWindowsPath
from typing import Any

from ._library import Handle, StrPath, c_string, lib, text_of
from ._reports import PolicyError, Report, RunReport, ScanReport, read_report, read_run, read_scan
from ._request import OnAsk, Options, Request, Variables, each, sandbox_options
from ._run import OnOutput, run_request


def _absolute(path: StrPath | None) -> str | None:
    return None if path is None else os.path.abspath(path)


def _folder(path: StrPath) -> str:
    """A path on a drive or a share is absolute too, on the machine that the code is for."""
    on_windows = PureWindowsPath(path).is_absolute()
    return os.fspath(path) if on_windows else os.path.abspath(path)


class Gate:
    """Judges code under one policy. Threads may share it, and it can be pickled.

    `policy` is "default", "sandboxed", "strict" or a file. Without it, the user's and the
    project's policies are found as the command finds them. A bad one raises PolicyError.

    `workspace` is what code may change, `cwd` is where it starts and `home` is its `~`.
    `platform` is "linux", "macos" or "windows": the machine that it is for, by default this one.
    `log` is the audit log's path, True for the usual one or False for none; it records `agent`
    and `task`. `on_ask` is shown each report whose verdict is "ask", and returns True to allow.
    """

    def __init__(
        self,
        policy: StrPath | None = None,
        *,
        workspace: StrPath | None = None,
        cwd: StrPath | None = None,
        home: StrPath | None = None,
        platform: str | None = None,
        log: StrPath | bool = True,
        agent: str | None = None,
        task: str | None = None,
        on_ask: OnAsk | None = None,
    ) -> None:
        # Paths are absolute, so that a copy in another process means the same ones.
        preset = isinstance(policy, str) and policy.isalpha()
        self._choice = policy if preset else _absolute(policy)
        self._directory = os.path.abspath(cwd or workspace or ".")
        given = {"workspace": workspace, "cwd": cwd, "home": home}
        self._place = {name: _folder(path) for name, path in given.items() if path}
        if platform is not None:
            self._place["platform"] = platform
        self._logging: Options = {
            "log": None if isinstance(log, bool) else os.path.abspath(log),
            "no-log": log is False,
            "agent": agent,
            "task": task,
        }
        self._on_ask = on_ask
        self._loaded: Handle | None
        self._loaded, self._hash = self._load()

    def _load(self) -> tuple[Handle, bytes]:
        choice = None if self._choice is None else c_string(self._choice)
        pointer = lib.stile_policy_load(choice, c_string(self._directory))
        policy = Handle(pointer, lib.stile_policy_free)
        if error := lib.stile_policy_error(policy):
            raise PolicyError(text_of(error))
        for notice in text_of(lib.stile_policy_notices(policy)).splitlines():
            warnings.warn(f"stile: {notice}", stacklevel=3)
        return policy, lib.stile_policy_hash(policy)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_loaded": None}

    @property
    def _policy(self) -> Handle:
        """A copy loads on first use: an error while unpickling would hang a process pool."""
        if self._loaded is None:
            policy, found = self._load()
            if found != self._hash:
                raise PolicyError("the policy here is not the one that this Gate was made with")
            self._loaded = policy
        return self._loaded

    def _request(self, options: Options) -> Request:
        return Request({**self._logging, **options})

    def check(self, code: str | bytes, lang: str | None = None) -> Report:
        """Judges code without running it.

        `lang` is "bash", "sh", "python", "javascript", "typescript", "ipython" (a cell) or
        "markdown" (a model's reply). Without it, every plausible reading is judged.
        """
        request = self._request(self._place)
        request.add_code(code, lang)
        entry = functools.partial(lib.stile_check, self._policy)
        return read_report(request.submit(entry, self._on_ask))

    def run(
        self,
        code: str | bytes,
        lang: str | None = None,
        *,
        timeout: float | None = None,
        memory: int | str | None = None,
        allow_hosts: str | Iterable[str] = (),
        read: StrPath | Iterable[StrPath] = (),
        write: StrPath | None = None,
        inputs: StrPath | Iterable[StrPath] = (),
        project: StrPath | None = None,
        env: Variables = (),
        out: StrPath | None = None,
        stdin: str | None = None,
        python: StrPath | None = None,
        dry_run: bool = False,
        cancel: threading.Event | None = None,
        on_output: OnOutput | None = None,
    ) -> RunReport:
        """Judges code and, if it is allowed, runs it in the sandbox, which needs bubblewrap.

        The options are those of `stile run`. `python` defaults to the policy's, or else to this
        interpreter. Setting `cancel`, or an interrupt, ends every process of the run.
        """
        options = sandbox_options(
            timeout=timeout,
            memory=memory,
            allow_hosts=allow_hosts,
            read=read,
            write=write,
            inputs=inputs,
            project=project,
            env=env,
            out=out,
            python=python,
            dry_run=dry_run,
        )
        request = self._request({**options, "stdin": stdin})
        request.add_code(code, lang)
        entry = functools.partial(lib.stile_run, self._policy)
        return read_run(run_request(entry, request, self._on_ask, on_output, [cancel]))

    def scan(
        self,
        paths: StrPath | Iterable[StrPath],
        *,
        exclude: str | Iterable[str] = (),
        baseline: StrPath | None = None,
        jobs: int | None = None,
        max_findings: int | None = None,
    ) -> ScanReport:
        """Lints the transcripts, notebooks, Markdown and scripts in files and folders."""
        request = Request(
            {
                **self._place,
                "exclude": exclude,
                "baseline": baseline,
                "jobs": None if jobs is None else str(jobs),
                "max-findings": None if max_findings is None else str(max_findings),
            }
        )
        names = [c_string(path) for path in each(paths)]
        pointer = lib.stile_scan(self._policy, request, (c_char_p * len(names))(*names), len(names))
        return read_scan(Handle(pointer, lib.stile_report_free))

    def session(self, *, keep_shell: bool = False, keep_python: bool = False) -> Session:
        """Starts a series of checks, each of which sees the files that the allowed ones wrote.

        With `keep_shell` or `keep_python`, so do that language's variables and directory.
        """
        return Session(self, {**self._place, "keep-shell": keep_shell, "keep-python": keep_python})


class Session:
    """Successive checks of code that shares an executor. Gate.session() makes one."""

    def __init__(self, gate: Gate, context: Options) -> None:
        self._gate = gate
        self._lock = threading.Lock()
        pointer = lib.stile_session_new(gate._policy, Request(context))
        self._handle = Handle(pointer, lib.stile_session_free, gate._policy)

    def check(
        self, code: str | bytes, lang: str | None = None, *, cwd: StrPath | None = None
    ) -> Report:
        """Gate.check(), after what came before. Give `cwd` if you know where the executor is."""
        request = self._gate._request({"cwd": _absolute(cwd)})
        request.add_code(code, lang)
        return self._submit(request)

    def _submit(self, request: Request) -> Report:
        with self._lock:
            entry = functools.partial(lib.stile_session_check, self._handle)
            report = request.submit(entry, self._gate._on_ask)
        return read_report(report)


def real_directory() -> str | None:
    """Where code that runs in this process starts, unless that has been deleted."""
    try:
        return os.getcwd()
    except OSError:
        return None
