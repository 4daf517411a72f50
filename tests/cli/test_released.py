"""What users stored with a release opens with the same results. The samples are never run."""

import json
import shutil

import pytest
from policies import ROOT, succeed

RELEASES = sorted((ROOT / "tests" / "released").iterdir())


@pytest.fixture(params=RELEASES, ids=lambda path: path.name, autouse=True)
def release(request, stile):
    shutil.copytree(request.param, stile.work, dirs_exist_ok=True)


def stored_records(stile):
    return [
        record for log in sorted(stile.work.glob("audit.jsonl*")) for record in stile.records(log)
    ]


def stops(report):
    return {(f["rule"], f["action"]) for f in report["findings"] if f["action"] != "warn"}


def test_the_policy_decides_as_its_log_says_it_did(stile):
    records = stored_records(stile)
    keys = ("code", "lang", "workspace", "cwd", "home")
    reports = stile.batch(
        [{key: r[key] for key in keys} for r in records], "--policy", "policy.yaml"
    )
    assert records
    assert [(r["verdict"], stops(r)) for r in reports] == [
        (r["verdict"], stops(r)) for r in records
    ]


def test_the_rules_pass_their_own_tests(stile):
    assert "0 failed" in succeed(stile, "rules", "test", "--policy", "policy.yaml")


def test_the_log_verifies_and_takes_more(stile):
    count = len(stored_records(stile))
    stats = json.loads(succeed(stile, "log", "stats", "--log", "audit.jsonl", "--format", "json"))
    assert stats["records"] == count and stats["runs"] == {"ok": 1}
    assert "touch canary" in succeed(stile, "log", "show", "--log", "audit.jsonl")
    stile("check", "--policy", "policy.yaml", "--log", "audit.jsonl", "-c", "touch canary")
    assert f"intact: {count + 1} records" in succeed(stile, "log", "verify", "--log", "audit.jsonl")


def test_the_baseline_still_covers_its_findings(stile):
    assert stile("scan", "transcript.json").returncode == 1
    scan = succeed(
        stile, "scan", "--format", "json", "--baseline", "baseline.json", "transcript.json"
    )
    listed = json.loads((stile.work / "baseline.json").read_text())["findings"]
    assert json.loads(scan)["summary"]["baselined"] == len(listed)
