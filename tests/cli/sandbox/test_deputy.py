"""With a folder granted, the supervisor makes some calls for the code. Each must come out as the
kernel's own would, so the same program runs with the sandbox and without."""

import itertools
import random
import textwrap

NAMES = [
    "a",
    "b",
    "d",
    "d/a",
    "d/e",
    "d/..",
    "d/../b",
    "./a",
    "l",
    "l/a",
    "m",
    "d/",
    "a/",
    "n/",
    ".",
]
FLAGS = ["O_CREAT", "O_CREAT", "O_EXCL", "O_TRUNC", "O_APPEND", "O_NOFOLLOW", "O_NONBLOCK"]
CALLS = [
    "os.mkdir({0!r}, 0o750)",
    "os.symlink({0!r}, {1!r})",
    "os.link({0!r}, {1!r}, follow_symlinks=False)",
    "os.link({0!r}, {1!r}, src_dir_fd=here)",
    "os.rename({0!r}, {1!r})",
    "os.rename({0!r}, {1!r}, src_dir_fd=here, dst_dir_fd=here)",
    "os.unlink({0!r})",
    "os.rmdir({0!r})",
    "os.truncate({0!r}, 3)",
    "os.mknod({0!r}, 0o666)",
    "opened(os.open({0!r}, os.O_WRONLY | {2}, 0o666))",
    "opened(os.open({0!r}, os.O_RDWR | {2}, 0o640, dir_fd=here))",
    "opened(os.open(os.getcwd() + '/' + {0!r}, {2}))",
]
PRELUDE = """
import errno, fcntl, os
os.umask(0o027)
os.makedirs("x/y/z"), os.chdir("x/y/z")
here = os.open(".", os.O_PATH)
def opened(fd):
    flags = fcntl.fcntl(fd, fcntl.F_GETFL) & (os.O_ACCMODE | os.O_APPEND | os.O_NONBLOCK)
    facts = flags, os.fstat(fd).st_mode, os.fstat(fd).st_nlink, os.get_inheritable(fd), fd
    os.close(fd)
    return facts
def attempt(call):
    try:
        print(call, eval(call))
    except OSError as error:
        # Of two paths that are both wrong, either may be blamed.
        print(call, bool(error.filename2) or errno.errorcode[error.errno])
"""


def same_either_way(box, code, lang="python"):
    code = textwrap.dedent(code)
    outside = box.unprotected(code, lang, cwd=box.folder("plain"))
    result = box.run(code, "--write=.", lang=lang)
    pairs = itertools.zip_longest(result["stdout"].splitlines(), outside.splitlines())
    assert not [pair for pair in pairs if pair[0] != pair[1]], result["stderr"]
    assert result["attempts"] == []
    return outside


def test_random_calls_have_the_kernels_own_results(box):
    chance, lines = random.Random(14), []
    for round_ in range(20):
        lines.append(f"os.mkdir('../{round_}'), os.chdir('../{round_}')")
        lines.append("os.dup2(os.open('.', os.O_PATH), here)")
        for _ in range(60):
            flags = " | ".join(f"os.{flag}" for flag in chance.sample(FLAGS, 2))
            call = chance.choice(CALLS).format(*chance.choices(NAMES, k=2), flags)
            lines.append(f"attempt({call!r})")
    assert "EEXIST" in same_either_way(box, PRELUDE + "\n".join(lines))


def test_streams_pipes_and_descriptors_by_name(box):
    code = """
        { echo out >/dev/stdout; echo fd >/dev/fd/1; echo null >/dev/null; } | cat
        echo self | tee /proc/self/fd/1 >(cat >copy) | cat; wait
        mkfifo pipe; (sleep 0.05; cat pipe) & echo waited >pipe; wait
        exec 5>file; rm file; echo unnamed >/dev/fd/5; cat /dev/fd/5
        echo x >/../../dev/null && echo root
        mkdir closed; chmod 0 closed; unshare --version >/dev/null; chmod 700 closed
        script -qc 'echo terminal >/dev/tty' /dev/null </dev/null
    """
    assert "waited\nunnamed\nroot\nterminal" in same_either_way(box, code, "bash")


def test_the_deputy_has_no_more_rights_than_the_code(box):
    other = box.file("tmp/other", "mine")
    code = f"""
        mkdir closed; chmod 500 closed; touch read-only; chmod 400 read-only; ln -s {other} out
        for path in closed/a read-only out ../../..{other} /usr/a /proc/self/comm /dev/tty \\
                /proc/1/root/../..{other} /proc/self/../1/root{other}; do
            echo x >$path && echo $path
        done; mknod device c 1 3 && echo device; :
    """
    assert box.output(code, "--write=.") == ""
    assert other.read_text() == "mine"


def test_the_codes_own_sockets_and_unnamed_files(box):
    code = """
        import multiprocessing, os, socket, tempfile, threading, time
        for name in ("own", tempfile.mkdtemp() + "/own", "\\0own" + str(os.getpid())):
            server = socket.socket(socket.AF_UNIX)
            server.bind(name), server.listen(0)
            threading.Timer(0.05, server.accept).start()
            for _ in range(2):  # the second has to wait for room
                print(socket.socket(socket.AF_UNIX).connect_ex(name))
        with socket.create_server(("127.0.0.1", 0)) as server:
            client = socket.create_connection(server.getsockname())
            client.send(b"a"), print(server.accept()[0].recv(1), client.getblocking())
        with multiprocessing.Manager() as manager:
            print(manager.list([1])[0])
        unnamed = os.open(".", os.O_TMPFILE | os.O_WRONLY, 0o640)
        os.link(f"/proc/self/fd/{unnamed}", "named", src_dir_fd=unnamed)
        print(os.stat("named").st_mode)
    """
    assert same_either_way(box, code).count("\n") == 9
