"""check, scan, sessions, and the Gate itself."""

import copy
import gc
import json
import multiprocessing
import pickle
import re
import subprocess
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import stile

from .support import BUILD, POLICY, records, rules


def test_a_report_is_true_only_if_the_code_is_allowed():
    reports = [stile.check(f"touch {name}") for name in ("other", "question", "canary")]
    assert [(report.verdict, bool(report)) for report in reports] == [
        ("allow", True),
        ("ask", False),
        ("deny", False),
    ]


def test_a_finding_says_what_and_where():
    report = stile.check("é = 'canary'\nprint('é'); open(é, 'w')", "python")
    assert report.findings == (
        stile.Finding(
            "test.canary", "deny", "writes the canary", "Leave it alone.", "<code>", 2, 13
        ),
    )
    assert "Leave it alone." in report.text
    assert report.text.endswith("nothing was run\n")


def test_the_json_and_the_version_are_the_commands():
    def command(*args):
        return subprocess.run([BUILD / "stile", *args], capture_output=True, text=True).stdout

    code = "f=canary; touch $f"
    theirs = command("check", "--format=json", "--lang=bash", "-c", code)
    assert json.loads(stile.check(code, "bash").json) == json.loads(theirs)
    assert command("--version") == f"stile {stile.__version__}\n"


@pytest.mark.parametrize(
    "code", ["true\0\ntouch canary", "echo \ud800; touch canary", b"echo \xff; touch canary"]
)
def test_damaged_text_hides_nothing(code):
    assert "test.canary" in rules(stile.check(code, "bash"))


def test_mistakes_never_allow():
    report = stile.check("true", "cobol")
    assert (report.verdict, "cobol" in report.error) == ("deny", True)
    with pytest.raises(TypeError):
        stile.check(["touch", "canary"])
    with pytest.raises(ValueError):
        stile.check("true", "bash\0python")


@pytest.mark.parametrize("policy", ["strcit", "missing.yaml", "broken.yaml"])
def test_a_bad_policy_is_an_error(work, policy):
    (work / "broken.yaml").write_text("version: 1\nrulez: []\n")
    with pytest.raises(stile.PolicyError, match=policy):
        stile.Gate(policy)


def test_a_preset_turns_discovery_off():
    assert stile.check("touch canary", policy="default")
    assert not stile.check("import os; os.system('ls')", "python", policy="strict")


def test_an_untrusted_project_is_warned_of(work):
    (work / "stile.yaml").write_text("version: 1\nactions: {test.canary: off}\n")
    with pytest.warns(UserWarning, match="trust"):
        assert not stile.check("touch canary")


def test_context(work):
    (work / "nest").mkdir()
    (work / "job.sh").write_text("touch canary\n")
    assert stile.check("touch egg ~/egg")
    assert rules(stile.Gate(cwd="nest").check("touch egg")) == ["test.nest"]
    assert rules(stile.Gate(home=work / "nest").check("touch ~/egg")) == ["test.nest"]
    assert rules(stile.check("bash job.sh")) == ["test.canary"]


def test_only_stops_are_logged(work):
    gate = stile.Gate(agent="coder", task="t1")
    gate.check("touch other")
    gate.check("touch canary")
    stile.Gate(log=False).check("touch canary")
    stile.Gate(log="own.jsonl").check("touch question")
    assert [(r["code"], r["agent"], r["task"]) for r in records()] == [
        ("touch canary", "coder", "t1")
    ]
    assert json.loads((work / "own.jsonl").read_text())["verdict"] == "ask"


def test_a_log_that_cannot_be_written_is_warned_of(work):
    with pytest.warns(RuntimeWarning, match="audit log"):
        assert not stile.Gate(log=work).check("touch canary")


@pytest.mark.parametrize("answer", [True, False, None, "no"])
def test_only_true_answers_a_question(answer):
    asked = []
    gate = stile.Gate(on_ask=lambda report: asked.append(rules(report)) or answer)
    assert bool(gate.check("touch question")) is (answer is True)
    assert not gate.check("touch question canary")
    assert asked == [["test.question"]]


def test_an_exception_in_on_ask_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        stile.Gate(on_ask=lambda report: 1 / 0).check("touch question")


def test_threads_share_a_gate():
    gate = stile.Gate()
    with ThreadPoolExecutor(8) as pool:
        reports = pool.map(gate.check, ["touch canary", "print(1)"] * 100)
        assert [report.verdict for report in reports] == ["deny", "allow"] * 100
    assert len(records()) == 100


@pytest.mark.parametrize(
    ("lang", "opener", "closer"),
    [
        ("bash", "echo $(", ")"),
        ("bash", "{ ", "; }"),
        ("python", "f(", ")"),
        ("python", "", ".f()"),
    ],
)
def test_the_documented_stack_holds_the_deepest_code(lang, opener, closer):
    before = threading.stack_size(2 << 20)
    try:
        with ThreadPoolExecutor(1) as pool:
            nested = [opener * depth + "x" + closer * depth for depth in range(40, 1000, 40)]
            reports = list(pool.map(stile.check, nested, [lang] * len(nested)))
    finally:
        threading.stack_size(before)
    assert reports[-1].verdict == "ask"


def test_a_gate_works_in_another_process_and_directory(work, monkeypatch):
    (work / "own.yaml").write_text(POLICY)
    gate = stile.Gate("own.yaml")
    monkeypatch.chdir(work.parent)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(gate.check, "touch canary").result() == gate.check("touch canary")


def test_a_copy_refuses_a_policy_that_has_changed(work):
    (work / "own.yaml").write_text(POLICY)
    pickled = pickle.dumps(stile.Gate("own.yaml"))
    (work / "own.yaml").write_text("version: 1\n")
    gate = pickle.loads(pickled)
    with pytest.raises(stile.PolicyError, match="not the one"):
        gate.check("touch canary")


def test_a_refusal_can_be_pickled_and_a_session_cannot():
    refused = stile.Refused(stile.check("touch canary"))
    assert str(pickle.loads(pickle.dumps(refused))) == str(refused)
    with pytest.raises(TypeError):
        copy.deepcopy(stile.Gate().session())


def test_a_session_outlives_its_gate_and_forgets_what_was_stopped():
    session = stile.Gate().session(keep_python=True)
    gc.collect()
    assert session.check("name = 'canary'", "python")
    assert not session.check("name = 'other'; open('question', 'w')", "python")
    assert rules(session.check("open(name, 'w')", "python")) == ["test.canary"]


def test_what_is_stopped_leaves_no_trace_however_often():
    session = stile.Gate(log=False).session(keep_python=True)
    assert session.check("names = ['other']", "python")
    for number in range(5):
        assert not session.check("names[0] = 'canary'; open('question', 'w')", "python")
        assert session.check(f"open(names[0], 'w'); n{number} = 'canary'", "python")
    for number in range(5):
        assert rules(session.check(f"open(n{number}, 'w')", "python")) == ["test.canary"]


def test_a_session_that_spends_its_memory_says_what_it_forgets_and_goes_on():
    session = stile.Gate(log=False).session(keep_python=True)
    assert session.check("import os as system\nsystem.chdir('nest')", "python")
    stops = []
    for number in range(600):
        cell = f"name{number} = 'canary'  # {'x' * 100_000}"
        if not (report := session.check(cell, "python")):
            stops.append(report)
            assert session.check(cell, "python")
    assert 0 < len(stops) < 10
    assert {rule for report in stops for rule in rules(report)} == {"gap.budget"}
    forgotten = int(re.search(r"first (\d+) steps are forgotten", stops[-1].text)[1])
    # The first step was the import, so this name is from the oldest step that is kept.
    assert rules(session.check(f"open(name{forgotten - 1}, 'w')", "python")) == ["test.canary"]
    assert rules(session.check("system.system('touch egg')", "python")) == ["test.nest"]


def test_a_plain_session_keeps_files_and_no_variables():
    session = stile.Gate().session()
    assert session.check("f=canary; echo 'touch canary' >job.sh", "bash")
    assert session.check("touch $f", "bash")
    assert not session.check("bash job.sh", "bash")
    assert not session.check("touch egg", "bash", cwd="nest")


def test_scan(work):
    reply = [{"role": "assistant", "content": "```sh\ntouch canary\n```"}]
    (work / "chat.json").write_text(json.dumps(reply))
    (work / "fine.py").write_text("print(1)\n")
    report = stile.scan(".")
    assert [(f.rule, f.source.removeprefix("./")) for f in report.findings] == [
        ("test.canary", "chat.json")
    ]
    assert (report.verdict, report.summary["files"], report.summary["deny"]) == ("deny", 2, 1)
    assert stile.scan([work], exclude="*.json", jobs=1)
    assert records() == []


@pytest.mark.parametrize("paths", ["missing.json", []])
def test_scanning_nothing_is_not_clean(paths):
    report = stile.scan(paths)
    assert not report
    assert report.error


def test_a_gate_judges_for_a_platform():
    gate = stile.Gate("default", platform="windows", workspace="C:\\Users\\sam\\proj", log=False)
    assert gate.check("rm -rf /c/users/sam/proj/build")
    assert gate.check("rm -rf ~").findings[0].message == "recursively deletes C:\\Users\\sam"
