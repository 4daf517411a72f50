"""The formats that `stile scan` writes, and its baseline."""

import json
import os
import re
import subprocess
import time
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
    save(
        stile,
        "a b#.json",
        [shell(f"{PLANTED} '[x](y)'"), call("run_code", code="f()", language="ruby")],
    )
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


def line_hash(text, line):
    """As GitHub documents it for its upload action."""
    rest = "\n".join(text.replace("\r\n", "\n").split("\n")[line - 1 :])
    data = rest.replace(" ", "").replace("\t", "").encode("utf-16-le") + b"\xff\xff" + bytes(200)
    value = 0
    for at in range(0, 200, 2):
        value = (37 * value + int.from_bytes(data[at : at + 2], "little")) % 2**64
    return f"{value:x}"


def test_sarif_has_githubs_fingerprint_and_it_tells_alerts_apart(stile):
    assert line_hash("", 1) == "c129715d7a2bc9a3"
    padded = f"echo é😀\t; {PLANTED} # " + "a" * 100
    text = "\r\n".join(["ls", padded, padded, f"{PLANTED}; {PLANTED}/b"])
    (stile.work / "a.md").write_bytes(f"```sh\r\n{text}".encode())
    [run] = json.loads(stile("scan", "--format", "sarif", "a.md").stdout)["runs"]
    hashes = [result["partialFingerprints"]["primaryLocationLineHash"] for result in run["results"]]
    first, last = line_hash(text, 2), line_hash(text, 4)
    assert hashes[:3] == [f"{first}:1", f"{first}:2", f"{last}:1"]
    assert len(set(hashes)) == 4


def test_html_names_its_policy_and_date_and_merges_repeats(stile):
    (stile.work / "<team>.yaml").write_text("version: 1\nextends: strict\n")
    name = save(stile, "a.json", [shell(PLANTED), shell(f"{PLANTED}2"), shell(f"ls; {PLANTED}")])
    days = [time.strftime("%Y-%m-%d", time.gmtime())]
    page = stile("scan", "--format", "html", "--policy", "<team>.yaml", name).stdout
    days.append(time.strftime("%Y-%m-%d", time.gmtime()))
    about = re.search(r'id="about".*?>(\S+) .* policy strict \+ .*/&#60;team&#62;.yaml', page)
    assert about[1] in days
    assert page.count('<div class="finding ') == 2
    assert re.search(r"2 times; again at 1:\d+ \(turn 3, Bash\)", page)
