import errno
import json
import platform
import re
import termios
from pathlib import Path

import pytest

from .support import attempts, number_of, unix_listener

PROTECTED = (True, False)  # the probe succeeds outside, and fails inside
BAD_POINTER = 1
QUOTACTL_FD, OPEN_TREE_ATTR = 443, 467
CLONE_FS, CLONE_NEWUSER = 0x200, 0x10000000

# Arguments that the kernel rejects, so that each call does nothing even if it gets through.
REFUSED_CALLS = [
    ("mount", [BAD_POINTER] * 3),
    ("umount2", [BAD_POINTER, -1]),
    ("chroot", [BAD_POINTER]),
    ("unshare", [-1]),
    ("setns", [-1, 0]),
    ("clone", [CLONE_NEWUSER | CLONE_FS]),
    ("ptrace", [-1, 0]),
    ("process_vm_readv", [0, 0, 0, 0, 0, -1]),
    ("ioctl", [-1, termios.TIOCSTI]),
    ("ioctl", [-1, termios.TIOCSTI | 1 << 32]),
    ("ioctl", [-1, termios.TIOCLINUX]),
    ("socket", [255, -1]),
    ("seccomp", [-1, 8]),
    ("keyctl", [-1]),
    ("add_key", [BAD_POINTER] * 3),
]
# Many kernels refuse these to an ordinary user of their own accord.
PRIVILEGED_CALLS = [
    ("bpf", [-1]),
    ("io_uring_setup", [0, 0]),
    ("perf_event_open", [0, 0, 0, 0, -1]),
    ("userfaultfd", [-1]),
    ("init_module", [0, 0, 0]),
    ("finit_module", [-1, 0, -1]),
    ("delete_module", [BAD_POINTER]),
]


def calling(calls):
    """Python that makes each call and prints the list of their errors."""
    return f"""
        import ctypes
        libc = ctypes.CDLL(None, use_errno=True)
        def error_of(number, arguments):
            words = [number, *arguments, 0, 0, 0, 0, 0, 0][:7]
            return ctypes.get_errno() if libc.syscall(*map(ctypes.c_long, words)) < 0 else 0
        print([error_of(*call) for call in {calls}])
    """


def test_every_namespace_is_new(box):
    probe = "cd /proc/self/ns; readlink user mnt pid net ipc uts cgroup"
    outside, inside = box.unprotected(probe).split(), box.output(probe).split()
    assert len(outside) == len(inside) == 7
    assert not set(outside) & set(inside)


def test_there_are_no_capabilities_and_no_way_to_gain_any(box):
    status = dict(re.findall(r"(\w+):\s+(\S+)", box.output("cat /proc/self/status")))
    for kind in ("CapInh", "CapPrm", "CapEff", "CapBnd", "CapAmb"):
        assert int(status[kind], 16) == 0
    assert (status["NoNewPrivs"], status["Seccomp"], status["Uid"]) == ("1", "2", "1000")
    assert box.reaches("! grep -E '^CapBnd:\\s0+$' /proc/self/status") == PROTECTED
    assert "Operation not permitted" in box.run("unshare --user true")["stderr"]


def test_kernel_facing_calls_are_refused_and_recorded(box):
    calls = REFUSED_CALLS + PRIVILEGED_CALLS
    probe = calling([(number_of(name), arguments) for name, arguments in calls])
    outside = json.loads(box.unprotected(probe, "python"))
    assert all(outside) and errno.EPERM not in outside[: len(REFUSED_CALLS)]

    result = box.run(probe, lang="python")
    assert json.loads(result["stdout"]) == [errno.EPERM] * len(calls)
    assert set(attempts(result)) == {("syscall", name) for name, _ in calls}
    assert box.records()[-1]["attempts"] == result["attempts"]


if platform.machine() == "x86_64":

    def test_calls_of_another_architecture_are_refused(box):
        probe = calling([(0x40000000 | number_of("getpid"), [])])  # the x32 interface
        assert json.loads(box.unprotected(probe, "python")) != [errno.EPERM]
        result = box.run(probe, lang="python")
        assert json.loads(result["stdout"]) == [errno.EPERM]
        assert [kind for kind, _ in attempts(result)] == ["syscall"]


def test_calls_are_still_refused_where_the_one_listener_is_taken(box):
    box.take_the_listener()
    probe = calling([(number_of("ptrace"), [-1, 0]), (OPEN_TREE_ATTR, [-1]), (470, [-1, -1])])
    result = box.run(probe, lang="python")
    assert json.loads(result["stdout"]) == [errno.EPERM, errno.EPERM, errno.ENOSYS]
    assert result["calls_unrecorded"]
    assert "refused, but not recorded" in box("doctor").stdout


def test_recent_calls_are_refused_and_those_newer_than_the_list_are_absent(box):
    """Outside, each fails on its arguments, or is absent from an older kernel."""
    probe = calling([(number, [-1, -1, -1, -1]) for number in (QUOTACTL_FD, OPEN_TREE_ATTR)])
    assert errno.EPERM not in json.loads(box.unprotected(probe, "python"))
    result = box.run(probe, lang="python")
    assert json.loads(result["stdout"]) == [errno.EPERM] * 2
    assert attempts(result) == [("syscall", "quotactl_fd"), ("syscall", "open_tree_attr")]
    newer = calling([(number, [-1] * 6) for number in range(470, 480)])
    assert set(json.loads(box.output(newer, lang="python"))) == {errno.ENOSYS}


def test_user_namespaces_are_also_forbidden_by_the_kernel_and_only_inside(box):
    before = Path("/proc/sys/user/max_user_namespaces").read_text()
    assert box.reaches("unshare --user true") == PROTECTED
    assert Path("/proc/sys/user/max_user_namespaces").read_text() == before


def test_ordinary_programs_fork_exec_and_talk_among_themselves(box):
    code = """
        import asyncio, multiprocessing, socket, subprocess
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(abs, [-1, -2]))
        print(subprocess.check_output("echo a | tr a b", shell=True, text=True), end="")
        asyncio.run(asyncio.to_thread(print, "thread"))
        with socket.create_server(("127.0.0.1", 0)) as server:
            socket.create_connection(("localhost", server.getsockname()[1])).close()
        for name in ("own.sock", "\\0own"):
            server = socket.socket(socket.AF_UNIX)
            server.bind(name), server.listen()
            socket.socket(socket.AF_UNIX).connect(name)
    """
    result = box.run(code, lang="python")
    assert (result["status"], result["stdout"]) == ("ok", "[1, 2]\nb\nthread\n")
    assert result["attempts"] == []


def test_the_host_is_out_of_sight(box):
    secret, other = box.file("home/notes", "canary"), box.file("tmp/other", "canary")
    assert box.reaches(f"cat {secret}") == PROTECTED
    assert box.reaches("cat ~/notes") == PROTECTED
    assert box.reaches(f"echo more >>{other}") == PROTECTED
    assert other.read_text() == "canarymore\n"
    assert box.reaches('[ "$CANARY" ]', env={"CANARY": "1"}) == PROTECTED
    assert box.reaches("grep -qs CANARY /proc/1/environ", env={"CANARY": "1"})[1] is False
    assert box.reaches("[ -e /run ] || [ -e /sys/kernel ]") == PROTECTED
    assert box.reaches("grep ^root: /etc/passwd") == PROTECTED
    with open(secret) as inherited:
        number = inherited.fileno()
        assert box.reaches(f": <&{number}", pass_fds=[number]) == PROTECTED
    with box.spawn(["cat"]) as neighbour:
        assert box.reaches(f"kill -0 {neighbour.pid}") == PROTECTED


def test_only_the_standard_streams_are_open(box):
    assert box.output("ls /proc/self/fd").split() == ["0", "1", "2", "3"]  # the last is ls's own


def test_only_scratch_space_is_writable(box):
    mounts = [line.split() for line in box.output("cat /proc/mounts").splitlines()]
    writable = {path: kind for _, path, kind, flags, *_ in mounts if flags.startswith("rw")}
    scratch = dict.fromkeys(["/tmp", "/dev/shm", "/home/user", "/workspace"], "tmpfs")
    assert writable == {**scratch, "/dev/pts": "devpts"}
    assert all("nosuid" in flags for _, _, _, flags, *_ in mounts)


def test_the_code_cannot_change_itself(box):
    probe = 'chmod u+w "$0" && echo "#" >>"$0"'
    assert box.execute(["bash", box.file("probe.sh", probe + "\n")]).returncode == 0
    assert "Read-only file system" in box.run(probe)["stderr"]


def test_nothing_carries_over_to_the_next_run(box):
    places = "/workspace/f /tmp/f /dev/shm/f ~/f"
    assert len(box.output(f"touch {places}; ls {places}").split()) == 4
    assert box.run(f"ls {places}")["stdout"] == ""


def test_tmp_can_be_noexec(box):
    probe = "cp /bin/true /tmp/true && /tmp/true"
    assert box.run(probe)["exit_code"] == 0
    assert "Permission denied" in box.run(probe, noexec_tmp=True)["stderr"]


def test_the_hosts_sockets_are_out_of_reach(box):
    path, abstract = box.folder("data") / "host.sock", f"\0{box.scratch}"

    def connecting(address):
        return f"""
            import socket
            print(socket.socket(socket.AF_UNIX).connect_ex({str(address)!r}) == 0)
        """

    with unix_listener(path), unix_listener(abstract):
        for address in (path, abstract):
            assert box.unprotected(connecting(address), "python") == "True\n"
        for address, grant in [
            (path, []),
            (abstract, []),
            (path, ["--read", path.parent]),
            (path.name, ["--write", path.parent]),
            (path.name, ["--write", path.parent, "--dry-run"]),
        ]:
            result = box.run(connecting(address), *grant, lang="python")
            assert (result["stdout"], result["files"]) == ("False\n", [])
            if "--dry-run" not in grant:
                assert attempts(result) == [("connect", str(address).replace("\0", "@"))]
        assert box.output(connecting(path), "--read", path, lang="python") == "True\n"


@pytest.mark.parametrize("grant", ["--read", "--write"])
def test_the_hosts_sockets_are_covered_where_the_one_listener_is_taken(box, grant):
    box.take_the_listener()
    path = box.work / "host.sock"
    probe = f"[ -S {path} ] || [ -S host.sock ]"
    with unix_listener(path):
        assert box.run(probe, grant, box.work)["exit_code"] == 1
        assert box.run(probe, grant, box.work, "--read", path)["exit_code"] == 0


def test_a_root_file_system_replaces_the_hosts(box):
    image = box.folder("image")
    box.copy_shell_to(image)
    assert box.output("echo /bin/* /usr/*", rootfs=image) == "/bin/bash /bin/sh /usr/*\n"
    assert "Read-only" in box.run(": >/bin/new", rootfs=image)["stderr"]

    empty = box.run("true", rootfs=box.folder("empty"))
    assert (empty["status"], empty["exit_code"]) == ("error", 125)
    assert "/bin/sh" in empty["error"]


@pytest.mark.parametrize("bwrap", [None, "echo 'bwrap: no namespaces here' >&2; exit 1"])
def test_code_never_runs_without_the_sandbox(box, bwrap):
    if bwrap:
        box.file("bin/bwrap", f"#!/bin/sh\n{bwrap}\n", 0o755)
    result = box.run(f": >{box.work}/canary", env={"PATH": str(box.folder("bin"))})
    assert (result["status"], result["exit_code"]) == ("error", 125)
    assert "stile doctor" in result["error"]
    assert ("no namespaces here" if bwrap else "not on the PATH") in result["error"]
    assert not (box.work / "canary").exists()
    assert box.records()[-1]["status"] == "error"
