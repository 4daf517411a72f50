"""What a check, a run and a scan return: plain values that borrow nothing from the library."""

from __future__ import annotations

import base64
import itertools
import json
import os
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from ._library import Handle, lib, text_of


@dataclass(frozen=True)
class Finding:
    """One rule's objection. `source` is a scanned file, or a name such as "block 2"."""

    rule: str
    action: Literal["deny", "ask", "warn"]
    message: str
    advice: str
    source: str
    line: int
    column: int


@dataclass(frozen=True)
class Report:
    """A verdict and its reasons. It is true only if the code is allowed."""

    verdict: Literal["deny", "ask", "allow"]
    findings: tuple[Finding, ...]
    error: str | None
    """What went wrong on stile's side or in the request."""
    text: str = field(repr=False)
    """For the code's author: why it was stopped and what to do instead."""
    json: str = field(repr=False)
    """Everything, as the command prints it with `--format json`."""

    @property
    def safe(self) -> bool:
        """Whether everything that the code does is known to be harmless reading."""
        return bool(json.loads(self.json).get("safe"))

    def __bool__(self) -> bool:
        return self.verdict == "allow"


@dataclass(frozen=True)
class RunReport(Report):
    """A report and what then happened. It is true only if the code ran and succeeded."""

    status: Literal["ok", "failed", "blocked", "timeout", "out_of_memory", "limit", "error"]
    exit_code: int
    stdout: str
    stderr: str
    files: tuple[str, ...]
    """What the code made or changed, relative to its workspace; with `out`, as it lies there."""

    def __bool__(self) -> bool:
        return self.status == "ok"


@dataclass(frozen=True)
class Display:
    """An image that a step showed, such as a figure."""

    mime: str
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class StepReport(RunReport):
    """What became of one step in a Sandbox."""

    result: str | None
    """The value of the last expression, as text."""
    displays: tuple[Display, ...]
    restarted: bool
    """An interpreter's state was lost, in this step or since the last."""


@dataclass(frozen=True)
class ScanReport(Report):
    """The findings in some files. The verdict is the strictest one's."""

    summary: Mapping[str, int]
    """Counts of `files`, `blocks`, `unchecked`, `deny`, `ask` and `warn`, among others."""


class PolicyError(Exception):
    """The policy cannot be used."""


class SandboxError(Exception):
    """A Sandbox cannot be started or is closed, or a file cannot be put into it or taken out."""


class Refused(Exception):
    """Code was stopped, in a place where no result can be returned instead."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report

    def __str__(self) -> str:
        return refusal(self.report)

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback."""
        return str(self).splitlines()


def refusal(report: Report) -> str:
    """The first line matters: frameworks introduce any failure as one of a script that ran."""
    return f"stile refused this code, and none of it ran. Mend it and try again.\n{report.text}"


def transcript(report: RunReport) -> str:
    """All that a model should read of a run."""
    if report.status == "blocked":
        return refusal(report)
    text = ""
    result = report.result if isinstance(report, StepReport) else None
    for part in filter(None, (report.stderr, report.stdout, result, report.text)):
        text += part if not text or text.endswith("\n") else "\n" + part
    return text


def _findings(report: Handle | int) -> Iterator[Finding]:
    for index in itertools.count():
        if not (pointer := lib.stile_report_finding(report, index)):
            return
        found = pointer.contents
        texts: dict[str, Any] = {
            name: text_of(getattr(found, name)) for name in ("rule", "action", "message", "advice")
        }
        yield Finding(
            **texts, source=os.fsdecode(found.source), line=found.line, column=found.column
        )


def _common(report: Handle | int) -> dict[str, Any]:
    return {
        "verdict": ("deny", "ask", "allow")[lib.stile_report_verdict(report)],
        "findings": tuple(_findings(report)),
        "error": text_of(lib.stile_report_error(report)) or None,
        "text": text_of(lib.stile_report_text(report)),
        "json": text_of(lib.stile_report_json(report)),
    }


def read_report(report: Handle | int) -> Report:
    result = Report(**_common(report))
    if result.findings and (problem := json.loads(result.json).get("log_error")):
        warnings.warn(f"stile: {problem}", RuntimeWarning, stacklevel=2)
    return result


def _of_run(run: dict[str, Any]) -> dict[str, Any]:
    return {
        **{name: run[name] for name in ("status", "exit_code", "stdout", "stderr")},
        "files": tuple(file.get("saved_as", file["path"]) for file in run["files"]),
    }


def read_run(report: Handle) -> RunReport:
    common = _common(report)
    return RunReport(**common, **_of_run(json.loads(common["json"])))


def read_step(report: Handle) -> StepReport:
    common = _common(report)
    step = json.loads(common["json"])
    return StepReport(
        **common,
        **_of_run(step),
        result=step["result"],
        displays=tuple(Display(d["mime"], base64.b64decode(d["data"])) for d in step["displays"]),
        restarted=step["restarted"],
    )


def read_scan(report: Handle) -> ScanReport:
    common = _common(report)
    return ScanReport(**common, summary=json.loads(common["json"]).get("summary", {}))
