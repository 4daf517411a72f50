"""Where the built package is, and what its tests share."""

import importlib
import json
import os
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("STILE", ROOT / "build" / "stile")).resolve().parent

# Harmless things to deny and to ask about.
POLICY = """\
version: 1
rules:
  - id: test.canary
    match: {effect: write, path: {regex: '/canary$'}}
    message: writes the canary
    advice: Leave it alone.
    tests: {deny: ['touch canary'], allow: ['touch other']}
  - id: test.nest
    match: {effect: write, path: {regex: '/nest/egg$'}}
    message: writes {path}
    advice: Leave it alone.
    tests: {deny: ['touch nest/egg'], allow: ['touch egg']}
  - id: test.question
    match: {effect: write, path: {regex: '/question$'}}
    action: ask
    message: writes the question
    advice: Ask first.
    tests: {ask: ['touch question'], allow: ['touch other']}
"""

# Says that it has started, and would end by itself.
SLOW = "touch started; sleep 50; touch finished"


def real(name):
    """The framework's own module; otherwise the test is skipped, unless it is required."""
    if name.partition(".")[0] in os.environ.get("STILE_FRAMEWORKS", "").split():
        return importlib.import_module(name)
    module = pytest.importorskip(name, reason=f"{name} is not installed")
    if getattr(module, "STAND_IN", False):
        pytest.skip(f"{name} is not installed; the contract tests stand in for it")
    return module


def rules(report):
    return [finding.rule for finding in report.findings if finding.action != "warn"]


def records():
    log = Path(os.environ["XDG_STATE_HOME"], "stile", "audit.jsonl")
    lines = log.read_bytes().splitlines() if log.exists() else []
    return [record for record in map(json.loads, lines) if record.get("status") != "started"]


def wait_until(condition):
    for _ in range(4000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("gave up waiting")
