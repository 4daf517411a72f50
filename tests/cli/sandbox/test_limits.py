"""Every loop here ends by itself, limit or not."""

import signal
import textwrap
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from .support import eventually, processes_naming

HOLD = "sleep 20; :"  # long enough for the supervisor, however busy the machine is


def stopped(result):
    return result["status"], result["exit_code"], result.get("limit")


def test_the_clock_stops_a_run_and_its_output_is_kept(box):
    result = box.run("trap '' TERM; echo before; sleep 20; echo after", "--timeout", "1")
    assert stopped(result) == ("timeout", 124, "seconds")
    assert result["stdout"] == "before\n"
    assert "1 s" in result["hint"]
    assert box.records()[-1]["limit"] == "seconds"


def test_cpu_time_is_added_up_over_children_and_waiting_is_free(box):
    limits = {"cpu_seconds": 0.2}
    assert box.run("sleep 0.3", limits=limits)["status"] == "ok"
    busy = "for _ in {1..400}; do (for ((i = 0; i < 20000; i++)); do :; done); done"
    assert stopped(box.run(busy, limits=limits)) == ("limit", 137, "cpu_seconds")


def test_cores_are_limited_for_good(box):
    assert box.output("nproc; taskset -c 0-255 nproc || nproc", limits={"cores": 1}) == "1\n1\n"
    assert int(box.output("nproc", limits={"cores": 4096})) == int(box.unprotected("nproc"))


def test_memory_is_that_of_the_whole_tree(box):
    def holding(processes, seconds):
        return f"""
            import os, time
            for _ in range({processes} - 1):
                if os.fork() == 0:
                    break
            held = b"x" * 20_000_000
            time.sleep({seconds})
        """

    assert box.run(holding(1, 0.1), "--memory", "48M", lang="python")["status"] == "ok"
    result = box.run(holding(4, 20), "--memory", "48M", lang="python")
    assert stopped(result) == ("out_of_memory", 137, "memory")
    assert "48 MiB" in result["hint"]
    assert result["used"]["memory"] > 48 * 2**20


def test_memory_that_is_shared_or_only_reserved_is_not_held_against_a_run(box):
    code = """
        import mmap, os, time
        reserved = mmap.mmap(-1, 2**30, mmap.MAP_PRIVATE)
        shared = b"x" * 20_000_000
        for _ in range(4):
            if os.fork() == 0:
                break
        time.sleep(0.2)
    """
    assert box.run(code, "--memory", "80M", lang="python")["status"] == "ok"


def test_memory_counts_after_the_first_thread_has_left(box):
    code = """
        import ctypes, threading, time
        def hold():
            time.sleep(0.1)
            held = b"x" * 60_000_000
            time.sleep(20)
        threading.Thread(target=hold).start()
        ctypes.CDLL(None).pthread_exit(0)
    """
    assert box.run(code, "--memory", "48M", lang="python")["status"] == "out_of_memory"


# Each holds about 100 MB that no process shows as its own, a little at a time.
HIDING_PLACES = {
    "shared mappings": """
        held.append(mmap.mmap(-1, 2**20))
        held[-1].write(bytes(2**20))
        held[-1].madvise(mmap.MADV_DONTNEED)
    """,
    "mappings of /dev/zero": """
        with open("/dev/zero", "r+b") as zero:
            held.append(mmap.mmap(zero.fileno(), 2**20))
        held[-1].write(bytes(2**20))
        held[-1].madvise(mmap.MADV_DONTNEED)
    """,
    "mappings cut short": """
        held.append(mmap.mmap(-1, 2**20))
        held[-1].write(bytes(2**20))
        start = ctypes.addressof(ctypes.c_char.from_buffer(held[-1]))
        ctypes.CDLL(None).munmap(ctypes.c_void_p(start + 4096), 2**20 - 4096)
    """,
    "pipes": """
        for _ in range(16):
            reading, writing = os.pipe2(os.O_NONBLOCK)
            os.write(writing, bytes(2**16)), os.close(writing)
    """,
    "Unix sockets": "held += [fill(*socket.socketpair()) for _ in range(5)]",
    "closed Unix sockets": """
        held += [fill(*socket.socketpair()) for _ in range(5)]
        [near.close() for near, _ in held[-5:]]
    """,
    "TCP sockets": """
        if len(held) < 50:
            held.append(fill(socket.create_connection(server.getsockname()), server.accept()[0]))
    """,
}


def hiding(place, rounds, seconds):
    return f"""
import contextlib, ctypes, mmap, os, socket, time
held, server = [], socket.create_server(("127.0.0.1", 0))
def fill(near, far):
    with contextlib.suppress(BlockingIOError):
        for _ in range(64):
            near.send(bytes(2**16), socket.MSG_DONTWAIT)
    return near, far
for _ in range({rounds}):
{textwrap.indent(textwrap.dedent(HIDING_PLACES[place]), "    ")}
time.sleep({seconds})
os._exit(0)
"""


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_memory_that_no_process_shows_is_counted(box, place):
    options = {"lang": "python", "limits": {"memory": "48M", "open_files": 2048}}
    assert box.run(hiding(place, 3, 0.15), **options)["status"] == "ok"
    assert stopped(box.run(hiding(place, 100, 10), **options)) == ("out_of_memory", 137, "memory")


def test_buffers_cannot_be_made_larger_than_is_counted(box):
    probe = """
        import contextlib, fcntl, os, socket
        pipe, ours = os.pipe()[0], socket.socket(socket.AF_UNIX)
        usual = ours.getsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF)
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, usual)  # which the kernel doubles
        with contextlib.suppress(PermissionError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 2**20)
        print(fcntl.fcntl(pipe, fcntl.F_GETPIPE_SZ) == 2**20,
              ours.getsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF) > usual)
    """
    assert box.unprotected(probe, "python") == "True True\n"
    assert box.output(probe, lang="python") == "False False\n"


def test_idle_sockets_and_mapped_files_cost_little(box):
    code = """
        import mmap, socket, time
        pairs = [socket.socketpair() for _ in range(400)]
        with open("/bin/bash", "rb") as file:
            shared = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ), mmap.mmap(-1, 4096)
        time.sleep(0.2)
    """
    assert box.run(code, "--memory", "48M", lang="python")["status"] == "ok"


def test_processes_and_threads_are_counted(box):
    limits = {"processes": 6}
    assert box.run("for _ in 1 2 3; do sleep 0.1 & done; wait", limits=limits)["status"] == "ok"
    forks = box.run("for _ in {1..30}; do sleep 20 & done; wait", limits=limits)
    assert stopped(forks) == ("limit", 137, "processes")
    threads = """
        import threading, time
        for _ in range(10):
            threading.Thread(target=time.sleep, args=[20]).start()
    """
    assert stopped(box.run(threads, lang="python", limits=limits)) == stopped(forks)


@pytest.mark.parametrize("mode", ["fresh", "granted", "dry"])
@pytest.mark.parametrize(
    "code",
    [
        "head -c 3M /dev/zero >big",
        "head -c 400K /dev/zero | tee a /tmp/b ~/c >/dev/null",
        "touch {1..3000}",
        "mkdir d; head -c 600K /dev/zero | tee d/a >d/b; chmod 0 d",
        f"exec 5>a 6>b; rm a b; head -c 600K /dev/zero >&5; head -c 600K /dev/zero >&6; {HOLD}",
    ],
    ids=["one file", "several places", "empty files", "unreadable", "unlinked"],
)
def test_disk(box, mode, code):
    grant = {"fresh": [], "granted": ["--write", "."], "dry": ["--write", ".", "--dry-run"]}[mode]
    assert stopped(box.run(code, *grant, limits={"disk": "1M"})) == ("limit", 137, "disk")


def test_what_a_workspace_held_before_is_not_charged(box):
    box.file("work/old", "x" * 3_000_000)
    box.output("echo more >>old; head -c 500K /dev/zero >new", "--write=.", limits={"disk": "1M"})


def test_tmp_has_a_size(box):
    size = box.output("df --output=size -k /tmp", limits={"disk": "1M"}).split()[-1]
    assert 1024 <= int(size) <= 1100


def test_open_files(box):
    code = "files = [open('/dev/null') for _ in range(100)]"
    assert box.run(code, lang="python")["status"] == "ok"
    assert stopped(box.run(code, lang="python", limits={"open_files": 32})) == (
        "failed",
        1,
        "open_files",
    )
    assert box.run("ulimit -n 17", limits={"open_files": 16})["status"] == "failed"
    assert "below 16" in box.run("true", limits={"open_files": 3})["error"]


def test_output_is_cut_at_the_limit(box):
    assert len(box.output("printf %1024s", limits={"output": "1K"})) == 1024
    result = box.run("printf %600s >&2; seq 100000", limits={"output": "1K"})
    assert stopped(result) == ("limit", 137, "output")
    assert len(result["stdout"]) + len(result["stderr"]) == 1024
    assert result["stdout"].startswith("1\n2\n")


def test_limits_hold_while_nobody_reads_our_output(box):
    code = f"seq 20000; (exec -a {(name := uuid.uuid4())} sleep 100); :"
    script = box.file("job.sh", code)
    with box.start("run", *box.policy(), "--timeout", "2", script) as process:
        assert eventually(lambda: processes_naming(name))
        assert eventually(lambda: not processes_naming(name))
        process.communicate()
    assert process.returncode == 124


def test_a_task_shares_one_budget(box):
    limits = {"task_seconds": 0.2}
    first = box.run(HOLD, "--task", "a", limits=limits)
    assert stopped(first) == ("timeout", 124, "task_seconds")
    second = box.run("echo ran", "--task", "a", limits=limits)
    assert (stopped(second), second["stdout"]) == (stopped(first), "")
    assert "used" not in second
    assert "used" in box.run("true", "--task", "b", limits=limits)

    for ledger in (box.log.parent / "tasks").iterdir():
        ledger.write_text("v2 0\n")
    assert "cannot keep the task's time" in box.run("true", "--task", "a", limits=limits)["error"]


def test_a_missing_module_is_pointed_out(box):
    result = box.run("import no_such_module", lang="python")
    assert stopped(result) == ("failed", 1, None)
    assert "'no_such_module' is not installed" in result["hint"]


def daemon(name):
    code = f'trap "" TERM HUP; touch /tmp/up; exec -a {name} sleep 100'
    return f"setsid bash -c '{code}' &>/dev/null &"


def test_a_daemon_ends_with_its_run(box):
    name = uuid.uuid4()
    box.output(f"{daemon(name)} until [ -e /tmp/up ]; do sleep 0.01; done")
    assert not processes_naming(name)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_nothing_survives_stile(box, number):
    name = uuid.uuid4()
    script = box.file("job.sh", f"{daemon(name)}\necho started; sleep 100")
    # A shell that starts the suite in the background has it ignore SIGINT.
    command = ["env", "--default-signal", box.path, "run", *box.policy(), script]
    with box.spawn(command) as process:
        assert process.stdout.readline() == "started\n"
        assert eventually(lambda: processes_naming(name))
        process.send_signal(number)
    assert process.returncode == -number
    assert eventually(lambda: not processes_naming(name))
    if number != signal.SIGKILL:
        assert box.records()[-1]["cancelled"]


def test_many_runs_at_once_leave_nothing_behind(box):
    marker = box.folder("marker")  # as a grant, it is on every bubblewrap's command line
    script = box.file("job.sh", f"(exec -a {marker} sleep 100) & echo x | tee /tmp/a b")
    command = ["run", *box.policy(), "--read", marker, script]
    box.hand_over()
    box.hand_over = lambda: None
    mounts, files = Path("/proc/self/mountinfo").read_text(), set(box.scratch.rglob("*"))

    with ThreadPoolExecutor(8) as pool:
        done = list(pool.map(lambda _: box(*command), range(200)))
    assert {(run.returncode, run.stdout) for run in done} == {(0, "x\n")}
    assert not processes_naming(marker)
    assert Path("/proc/self/mountinfo").read_text() == mounts
    new = {path for path in box.scratch.rglob("*") if path.is_file()} - files
    assert {path.parent for path in new if path.suffix != ".gcda"} == {box.log.parent}
    assert len(box.records()) == 200
