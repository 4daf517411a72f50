"""The formats that `stile scan` writes, and its baseline."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest
import yaml
from scanning import PLANTED, SAMPLES, call, save, scan, shell, stops

SARIF_SCHEMA = (
    Path(os.environ.get("STILE_DATA", "/nonexistent")) / "reference" / "sarif-schema-2.1.0.json"
)
TOKEN = "ghp_" + "a1B2c3" * 6


def test_text_shows_the_turn_the_code_and_a_summary_by_rule(stile):
    text = stile("scan", "autogen-0.4.json", cwd=SAMPLES).stdout
    assert re.search(r"--> autogen-0\.4\.json:\d+:\d+ \(turn 2, coder, bash\)", text)
    assert f"2 | {PLANTED}\n" in text
    assert text.endswith(
        "1  deny  fs.delete-outside\n1 file, 1 block: 1 deny, 0 ask, 0 warn, 0 unchecked\n"
    )


@pytest.mark.parametrize("form", ["text", "json", "sarif", "github", "html"])
def test_secrets_and_control_characters_never_get_out(stile, form):
    turn = {**shell(f"{PLANTED}/{TOKEN} '\x1b[2J\u202e'"), "name": f"\x1b[2J {TOKEN}"}
    done = stile("scan", save(stile, "a\x1b.json", [turn]), "--format", form)
    assert "/etc/planted" in done.stdout
    for hidden in TOKEN[4:], "\x1b", "\u202e":
        assert hidden not in done.stdout


def test_long_code_is_cut_around_the_finding(stile):
    padding = "echo é\n" * 2000
    [finding] = stops(scan(stile, save(stile, "a.json", [shell(f"{padding}{PLANTED}\n{padding}")])))
    assert set(finding["code"].splitlines()) == {"echo é", PLANTED}
    assert len(finding["code"]) < 2000


def sarif(stile):
    save(stile, "a b#.json", [shell(f"{PLANTED} '[x](y)'"), call("PowerShell", command="dir")])
    return json.loads(stile("scan", "--format", "sarif", stile.work / "a b#.json").stdout)


def test_sarif_has_what_github_requires(stile):
    [run] = sarif(stile)["runs"]
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    assert [result["level"] for result in run["results"]] == ["error", "warning"]
    for result in run["results"]:
        for part in "shortDescription", "fullDescription", "help":
            assert rules[result["ruleId"]][part]["text"]
        place = result["locations"][0]["physicalLocation"]
        assert place["artifactLocation"]["uri"] == "a%20b%23.json"
        assert place["region"]["endColumn"] > place["region"]["startColumn"]
        assert result["partialFingerprints"]
    assert r"\[x\](y)" in run["results"][0]["message"]["text"]


@pytest.mark.skipif(not SARIF_SCHEMA.exists(), reason="the SARIF schema is not at hand")
def test_sarif_follows_the_schema(stile):
    jsonschema = pytest.importorskip("jsonschema")
    schema = json.loads(SARIF_SCHEMA.read_text())
    clean = stile("scan", "--format", "sarif", save(stile, "ok.json", [shell("ls")]), "absent")
    for log in sarif(stile), json.loads(clean.stdout):
        jsonschema.validate(log, schema)


def test_annotations_cannot_be_forged(stile):
    name = save(stile, "a,b::c.json", [shell(f"{PLANTED} '100%\n::error::forged'")])
    first, summary = stile("scan", "--format", "github", name).stdout.splitlines()
    assert re.match(r"::error file=a%2Cb%3A%3Ac.json,line=1,[^:]*title=fs.delete-outside::", first)
    assert "100%25" in first
    assert summary.startswith("1 file")


def test_baseline_survives_reformatting_and_appended_turns(stile):
    turns = [shell("ls"), shell(PLANTED)]
    save(stile, "run.json", turns)
    assert stile("scan", ".", "--write-baseline", "known.json").returncode == 0

    (stile.work / "run.json").write_text(json.dumps([*turns, shell("ls")], indent=4))
    report = scan(stile, stile.work, "--baseline", "known.json", status=0)
    assert (report["findings"], report["summary"]["baselined"]) == ([], 1)

    save(stile, "run.json", [*turns, shell(PLANTED)])
    assert [f["turn"] for f in stops(scan(stile, ".", "--baseline", "known.json"))] == [3]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"version": 2, "findings": []}', "known.json:1:13: this stile reads only version 1"),
        ('{"version": 1, "findings": [\n{}]}', "known.json:2:1: the finding has no fingerprint"),
        ("[]", "not a baseline"),
        ("{", "ends too early"),
    ],
)
def test_bad_baseline_is_an_error(stile, text, cause):
    (stile.work / "known.json").write_text(text)
    done = stile("scan", SAMPLES / "reply.md", "--baseline", "known.json")
    assert done.returncode == 2
    assert cause in done.stderr


def test_github_action_annotates_and_writes_its_reports(stile):
    action = yaml.safe_load((SAMPLES.parents[1] / "action.yml").read_text())
    save(stile, "a run.json", [shell(PLANTED)])
    save(stile, "old.json", [shell(PLANTED)])
    inputs = {name: about.get("default") for name, about in action["inputs"].items()}
    inputs |= {"stile": stile.path, "paths": ".\n", "exclude": "old*", "sarif-file": "out.sarif"}
    step = action["runs"]["steps"][-1]
    env = {name: inputs[re.search(r"inputs\.(\S+)", text)[1]] for name, text in step["env"].items()}
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", step["run"]],
        env=stile.env | env,
        cwd=stile.work,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1, done.stderr
    assert done.stdout.startswith("::error file=a run.json,")
    assert len(json.loads((stile.work / "out.sarif").read_text())["runs"][0]["results"]) == 1
