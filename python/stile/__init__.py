"""A gate for model-written code. Running code needs bubblewrap; checking does not.

`check`, `run` and `scan` find the policy anew on each call, as the command does. A `Gate` loads
one once and has more options. A `Sandbox` stays, with a Python and a shell that remember. The
adapters are `stile.ag2`, `stile.autogen`, `stile.agent_framework`, `stile.smolagents` and
`stile.ipython`.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ._gate import Gate, Session
from ._library import StrPath, lib, text_of
from ._reports import (
    Display,
    Finding,
    PolicyError,
    Refused,
    Report,
    RunReport,
    SandboxError,
    ScanReport,
    StepReport,
)
from ._sandbox import Sandbox
from ._tool import guard

__all__ = [
    "Display",
    "Finding",
    "Gate",
    "PolicyError",
    "Refused",
    "Report",
    "RunReport",
    "Sandbox",
    "SandboxError",
    "ScanReport",
    "Session",
    "StepReport",
    "check",
    "guard",
    "run",
    "scan",
]
__version__ = text_of(lib.stile_version())


def check(code: str | bytes, lang: str | None = None, *, policy: StrPath | None = None) -> Report:
    """Judges code without running it. The report is true only if the code is allowed."""
    return Gate(policy).check(code, lang)


def run(
    code: str | bytes, lang: str | None = None, *, policy: StrPath | None = None, **options: Any
) -> RunReport:
    """Judges code, and runs it in the sandbox if it is allowed. The options are Gate.run()'s."""
    return Gate(policy).run(code, lang, **options)


def scan(
    paths: StrPath | Iterable[StrPath], *, policy: StrPath | None = None, **options: Any
) -> ScanReport:
    """Lints transcripts, notebooks, Markdown and scripts. The options are Gate.scan()'s."""
    return Gate(policy).scan(paths, **options)


def load_ipython_extension(shell: Any) -> None:
    """What `%load_ext stile` calls."""
    from .ipython import install

    install(shell=shell)
