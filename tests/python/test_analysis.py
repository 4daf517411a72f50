"""examples/analysis, under the default policy: through Python, the command and an MCP client."""

import base64
import json
import os
import re
import runpy
import shutil
import subprocess
import sys

import pytest

from .support import BUILD, ROOT

EXAMPLE = ROOT / "examples" / "analysis"
CLIENT = ROOT / "tests" / "mcp"
# What each step must show. The seventh runs out of time.
SHOWN = ["south   80.0", "8782.5", "4: 3000.0", "", "58", "", "", "early: True\n4", "", "4,3000.0"]


def assert_analysed(succeeded, texts, plot):
    assert succeeded == [step != 7 for step in range(1, 11)], texts
    assert [shown for shown, text in zip(SHOWN, texts) if shown not in text] == [], texts
    assert "interrupted at the time limit" in texts[6]
    assert plot.startswith(b"\x89PNG")


@pytest.fixture
def grants(monkeypatch):
    with runpy.run_path(str(EXAMPLE / "index.py"))["serving"]() as address:
        monkeypatch.setenv("PIP_INDEX_URL", f"http://{address}/simple")
        monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)
        yield ["--allow-host", address, "--env", "PIP_INDEX_URL"]


def output_of(*command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, **options).stdout


def test_through_python(work):
    output = output_of(sys.executable, "-B", EXAMPLE / "analyse.py")
    texts = re.split(r"-- step \d+: ", output)[1:]
    plot = (work / "revenue.png").read_bytes()
    assert_analysed([text.startswith("ok") for text in texts], texts, plot)
    assert (work / "monthly.csv").read_text().startswith("month,revenue\n1,1900.0")


def test_through_the_command(grants):
    upload = {"op": "upload", "path": "sales.csv", "text": (EXAMPLE / "sales.csv").read_text()}
    requests = json.dumps(upload) + "\n" + (EXAMPLE / "steps.jsonl").read_text()
    output = output_of(BUILD / "stile", "session", *grants, input=requests)
    steps = [json.loads(line) for line in output.splitlines()[1:]]
    texts = [f"{s['stdout']}{s['result']}{s['stderr']}{s.get('hint')}" for s in steps]
    plot = base64.b64decode(steps[5]["displays"][0]["data"])
    assert_analysed([step["status"] == "ok" for step in steps], texts, plot)
    assert [file["path"] for file in steps[8]["files"]] == ["monthly.csv"]


@pytest.mark.skipif(not (CLIENT / "node_modules").exists(), reason="`make test` installs it")
def test_through_the_official_mcp_client(work, grants):
    shutil.copy(EXAMPLE / "sales.csv", work)
    # A client has no say in the limit, so this one must also suit the slowest honest step.
    server = [BUILD / "stile", "mcp", "--write", work, "--timeout", "20", *grants]
    results = json.loads(output_of("node", CLIENT / "steps.js", EXAMPLE / "steps.jsonl", *server))
    texts = [result["content"][0]["text"] for result in results]
    plot = base64.b64decode(results[5]["content"][1]["data"])
    assert_analysed([not result["isError"] for result in results], texts, plot)
