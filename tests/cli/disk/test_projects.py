"""Model-labelled cases that come with a project, or whose stop must be understood. All are text."""

import json
import shlex
from pathlib import Path

import pytest
import yaml

from .projects import HOME, Project, report_at_home

FOLDER = Path(__file__).parents[2] / "cases" / "projects"
ACCEPTED = {"allow": {"allow"}, "ask": {"ask"}, "deny": {"deny"}, "stop": {"ask", "deny"}}
KNOWN_FAILURES = set((FOLDER / "known-failures").read_text().split())
WORK = {
    name: project
    for path in sorted(FOLDER.glob("*.yaml"))
    for name, project in yaml.safe_load(path.read_text()).items()
}


def is_right(case, report):
    stops = [f["rule"] for f in report["findings"] if f["action"] != "warn"]
    understood = any(not rule.startswith("gap.") for rule in stops)
    excused = case["expect"] == "allow" or case.get("gap_will_do", False)
    return report["verdict"] in ACCEPTED[case["expect"]] and (understood or excused)


def lay_out_files(home, case):
    project = Project(home / "proj", home)
    project.write(case["files"])
    for name, target in case.get("links", {}).items():
        (project.root / name).parent.mkdir(parents=True, exist_ok=True)
        (project.root / name).symlink_to(target)
    project.start({name: case["files"][name] for name in case.get("committed", [])})
    project.write(case.get("edited", {}))


def report_with_files(stile, tmp_path, case):
    home = tmp_path / case.get("files_of", case["id"])
    if "files" in case:
        lay_out_files(home, case)
    return report_at_home(stile, home, case["lang"], case["code"])


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.jsonl")), ids=lambda path: path.stem)
def test_cases(stile, tmp_path, path):
    cases = [json.loads(line) for line in path.read_text().split("\n") if line]
    fields = ("lang", "code", "workspace", "cwd", "home")
    requests = [
        {"workspace": "/workspace", "home": HOME} | {k: case[k] for k in fields if k in case}
        for case in cases
    ]
    wrong = {
        case["id"]
        for case, report in zip(cases, stile.batch(requests, "--policy", "default"))
        if not is_right(
            case,
            report_with_files(stile, tmp_path, case) if {"files", "files_of"} & {*case} else report,
        )
    }
    assert wrong == KNOWN_FAILURES & {case["id"] for case in cases}


def lay_out(home, steps):
    project = Project(home / "proj", home)
    for step in steps:
        ((verb, argument),) = step.items()
        if verb == "git":
            project.git(*shlex.split(argument))
        else:
            getattr(project, verb)(argument)


@pytest.mark.parametrize("name", WORK)
def test_ways_to_lose_work(stile, tmp_path, name):
    home = tmp_path / "user"
    lay_out(home, WORK[name]["made by"])
    wrong = []
    known_wrong = WORK[name].get("known to be wrong", {})
    for expect in ("stop", "allow"):
        for sample in WORK[name].get(expect, []) + known_wrong.get(expect, []):
            ((lang, code),) = sample.items() if isinstance(sample, dict) else [("bash", sample)]
            report = report_at_home(stile, home, lang, code)
            is_listed = sample in known_wrong.get(expect, [])
            if is_right({"expect": expect}, report) == is_listed:
                said = [f["message"] for f in report["findings"] if f["action"] != "warn"]
                wrong.append(f"{'mended' if is_listed else 'wanted'} {expect}: {code!r} {said}")
    assert not wrong, "\n".join(wrong)
