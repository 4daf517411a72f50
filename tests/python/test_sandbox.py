"""stile.Sandbox. tests/cli/sandbox/test_session.py has what it shares with the command."""

import asyncio
import gc
import os
import signal
import struct
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import stile

from .support import records, rules, wait_until

SLOW = "import time; print('started'); time.sleep(500)"


@pytest.fixture
def box():
    with stile.Sandbox() as box:
        yield box


def test_steps_share_variables_and_a_gate(box):
    assert box.run("import sys; name = 'canary'").result is None
    assert box.run("sys.prefix").result == repr(sys.prefix)
    report = box.run("open(name, 'w')")
    assert (report.status, rules(report), bool(report)) == ("blocked", ["test.canary"], False)
    assert [record["verdict"] for record in records()] == ["allow", "allow", "deny"]


def test_a_confirmed_step_counts_and_a_declined_one_does_not():
    answers = [False, True]
    with stile.Sandbox(gate=stile.Gate(on_ask=lambda report: answers.pop())) as box:
        assert box.run("touch question; name=canary", "bash")
        assert box.run("touch question; name=other", "bash").status == "blocked"
        assert rules(box.run("touch $name", "bash")) == ["test.canary"]


def test_figures_are_shown_once_and_tables_in_full(box):
    report = box.run(
        "import matplotlib.pyplot as plt\nplt.plot([1, 4])\nplt.show()\n"
        "plt.figure(figsize=(3, 2))\nplt.axes((0.3, 0.3, 0.5, 0.5));"
    )
    sizes = [struct.unpack(">II", display.data[16:24]) for display in report.displays]
    assert (sizes, report.displays[0].mime, report.stderr) == (
        [(640, 480), (300, 200)],
        "image/png",
        "",
    )
    report = box.run("import pandas; pandas.DataFrame({f'c{n}': [n] for n in range(30)})")
    assert report.displays == () and "c15" in report.result


def test_files_go_in_and_out(box, work):
    (work / "a.txt").write_text("a")
    box.upload("a.txt")
    box.upload(b"\0\xff", "sub/b")
    box.upload(b"", "empty")
    assert box.run("cat a.txt sub/b empty >c", "bash").files == ("c",)
    assert box.download("c", to="c") == (work / "c").read_bytes() == b"a\0\xff"
    assert box.download("empty") == b""
    with pytest.raises(stile.SandboxError, match="cannot download 'missing': No such file"):
        box.download("missing")


def test_restart(box):
    box.run("x = open('kept', 'w')")
    box.restart()
    assert box.run("import os; 'x' in dir(), os.listdir()").result == "(False, ['kept'])"


def test_options(work, monkeypatch):
    (work / "sub").mkdir()
    with stile.Sandbox(write="sub", env={"K": "v"}, timeout=0.2) as box:
        monkeypatch.chdir("sub")
        assert box.run("echo $K >k", "bash", timeout=60)
        assert box.run(SLOW).status == "timeout"
    assert (work / "sub" / "k").read_text() == "v\n"
    with pytest.raises(stile.SandboxError, match="memory takes a size"):
        stile.Sandbox(memory="lots")


def test_output_is_streamed_to_the_callers_thread_and_cancelling_keeps_the_state(box):
    cancel, threads = threading.Event(), set()

    def on_output(stream, text):
        threads.add((threading.current_thread(), stream))
        cancel.set()

    report = box.run(f"x = 7; {SLOW}", on_output=on_output, cancel=cancel)
    assert (report.error, threads) == (
        "the step was cancelled",
        {(threading.current_thread(), "stdout")},
    )
    assert box.run("x = 8", cancel=cancel).status == "error"
    assert box.run("x").result == "7"


def test_ctrl_c_interrupts_the_step(box):
    with pytest.raises(KeyboardInterrupt):
        box.run(f"x = 7; {SLOW}", on_output=lambda *_: signal.default_int_handler(2, None))
    assert box.run("x").result == "7"


def test_arun_streams_and_can_be_cancelled():
    async def main():
        async with stile.Sandbox() as box:
            pieces = asyncio.Queue()
            step = box.arun(f"x = 7; {SLOW}", on_output=lambda *piece: pieces.put(piece))
            task = asyncio.create_task(step)
            stream, text = await pieces.get()
            task.cancel()
            return stream, text[:7], (await box.arun("x")).result, task.cancelled()

    assert asyncio.run(main()) == ("stdout", "started", "7", True)


def test_threads_take_turns(box):
    box.run("n = 0")
    with ThreadPoolExecutor(8) as pool:
        results = pool.map(lambda _: int(box.run("n += 1; n").result), range(40))
    assert sorted(results) == list(range(1, 41))


def test_closing_interrupts_a_step(box):
    started = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        step = pool.submit(box.run, SLOW, on_output=lambda *_: started.set())
        wait_until(started.is_set)
        box.close()
    assert step.result().error == "the step was cancelled"
    with pytest.raises(stile.SandboxError, match="closed"):
        box.run("1")


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_leaves_the_sandbox_alone(box):
    box.run("x = 7")
    if not (child := os.fork()):
        box.close()
        os._exit(0)
    os.waitpid(child, 0)
    assert box.run("x").result == "7"


def children():
    return [
        pid for f in Path("/proc/self/task").glob("*/children") for pid in f.read_text().split()
    ]


def test_a_hundred_at_once_leave_nothing_behind(work, monkeypatch):
    def held():
        return len(os.listdir("/proc/self/fd")), len(os.listdir("/proc/self/task")), children()

    def namespaces():
        found = set()
        for link in Path("/proc").glob("[0-9]*/ns/pid"):
            try:
                found.add((os.readlink(link), (link.parents[1] / "cmdline").read_bytes()))
            except OSError:
                continue
        return {name for name, command in found if str(work).encode() in command}

    monkeypatch.setenv("TMPDIR", str(work))
    gate = stile.Gate(log=False)
    before = held()
    boxes = [stile.Sandbox(gate=gate) for _ in range(100)]
    for number, box in enumerate(boxes):
        assert box.run(f"n={number}; setsid bash -c 'sleep 500; : {work}' &", "bash")
    assert [int(box.run("echo $n", "bash").stdout) for box in boxes] == list(range(100))
    wait_until(lambda: len(namespaces()) == 100)
    for box in boxes[::2]:
        box.close()
    del boxes, box  # the rest are merely dropped
    gc.collect()
    assert (namespaces(), list(work.iterdir())) == (set(), [])
    wait_until(lambda: held() <= before and children() == before[2])
