"""stile.run, in the real sandbox."""

import os
import signal
import sys
import threading

import pytest

import stile

from .support import SLOW, records, wait_until


def test_output_status_and_files(work):
    report = stile.run("tr a-z A-Z; echo oh >&2; echo 1 >n.txt; exit 3", "bash", stdin="é", out="o")
    assert (report.status, report.exit_code, bool(report)) == ("failed", 3, False)
    assert (report.stdout, report.stderr, report.files) == ("é", "oh\n", ("n.txt",))
    assert (work / "o" / "n.txt").read_text() == "1\n"
    assert [record["exit_code"] for record in records()] == [3]


def test_inputs_and_projects(work):
    (work / "data").write_text("1")
    assert stile.run("cat data", "bash", inputs="data").stdout == "1"
    assert stile.run("pwd; cat data", "bash", project=".").stdout == f"{work}\n1"
    with stile.Sandbox(inputs=["data"]) as fresh, stile.Sandbox(project=work) as project:
        assert fresh.run("open('data').read()").result == "'1'"
        assert project.run("import os; os.getcwd()").result == repr(str(work))


def test_python_is_this_interpreter():
    report = stile.run("import sys; print(sys.prefix, sys.version)", "python")
    assert report
    assert report.stdout == f"{sys.prefix} {sys.version}\n"


def test_blocked_code_does_not_start(work):
    report = stile.run("touch before; touch canary", "bash", write=work)
    assert (report.status, report.exit_code, report.verdict) == ("blocked", 126, "deny")
    assert list(work.iterdir()) == []


def test_grants(work, monkeypatch):
    (work / "data").mkdir()
    (work / "data" / "a").write_text("granted\n")
    monkeypatch.setenv("COLOUR", "red")
    code = f"echo $COLOUR; cat {work}/data/a"
    assert stile.run(code, "bash", read="data", env=["COLOUR"]).stdout == "red\ngranted\n"
    assert stile.run(code, "bash").stdout == "\n"


def test_a_mapping_gives_variables_its_own_values(monkeypatch):
    monkeypatch.setenv("COLOUR", "the host's")
    env = {"COLOUR": "a='b' $c\n", "EMPTY": ""}
    assert stile.run('printf %s "$COLOUR${EMPTY-unset}"', "bash", env=env).stdout == env["COLOUR"]
    assert stile.run("true", "bash", env={"not a name": "x"}).status == "error"
    with pytest.raises(TypeError):
        stile.run("true", "bash", env={"PORT": 80})


def test_a_cell_runs_if_it_is_plain_python_and_is_an_error_if_not():
    assert stile.run("\nprint(6 * 7)\n", "ipython").stdout == "42\n"
    report = stile.run("!echo ran", "ipython")
    assert (report.status, report.stdout) == ("error", "")
    assert "no IPython" in report.error


def test_files_are_named_as_they_were_delivered(work):
    assert stile.run("echo old >a.txt", "bash", out="o").files == ("a.txt",)
    [name] = stile.run("echo new >a.txt", "bash", out="o").files
    assert (work / "o" / name).read_text() == "new\n"


def test_timeout():
    report = stile.run(SLOW, "bash", timeout=0.2)
    assert (report.status, report.exit_code) == ("timeout", 124)


@pytest.mark.parametrize("option", [{"timeout": 0}, {"memory": "lots"}, {"write": "missing"}])
def test_a_bad_option_runs_nothing(option):
    report = stile.run("echo ran", "bash", **option)
    assert (report.status, report.exit_code, report.stdout) == ("error", 125, "")
    assert report.error


@pytest.mark.parametrize("answer", [True, False])
def test_questions_are_asked_on_the_callers_thread(work, answer):
    threads = []
    gate = stile.Gate(on_ask=lambda report: threads.append(threading.current_thread()) or answer)
    assert bool(gate.run("touch question", "bash", write=work)) is answer
    assert (work / "question").exists() is answer
    assert threads == [threading.current_thread()]


def test_an_exception_in_on_ask_runs_nothing(work):
    with pytest.raises(ZeroDivisionError):
        stile.Gate(on_ask=lambda report: 1 / 0).run("touch question", "bash", write=work)
    assert list(work.iterdir()) == []


def once_started(work, action):
    threading.Thread(
        target=lambda: wait_until((work / "started").exists) or action(), daemon=True
    ).start()


def test_cancelling(work):
    cancel = threading.Event()
    once_started(work, cancel.set)
    report = stile.run(SLOW, "bash", write=work, cancel=cancel)
    assert (report.exit_code, report.error) == (125, "the run was cancelled")
    assert not (work / "finished").exists()


def test_cancelling_first_runs_nothing(work):
    cancel = threading.Event()
    cancel.set()
    assert stile.run(SLOW, "bash", write=work, cancel=cancel).exit_code == 125
    assert list(work.iterdir()) == []


def test_an_interrupt_ends_the_run(work):
    before = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    try:
        once_started(work, lambda: os.kill(os.getpid(), signal.SIGUSR1))
        with pytest.raises(KeyboardInterrupt):
            stile.run(SLOW, "bash", write=work)
    finally:
        signal.signal(signal.SIGUSR1, before)
    assert [record["cancelled"] for record in records()] == [True]


def test_no_descriptor_is_left_open():
    gate = stile.Gate()
    before = set(os.listdir("/proc/self/fd"))
    assert all(gate.run("true", "bash") for _ in range(3))
    assert set(os.listdir("/proc/self/fd")) <= before
