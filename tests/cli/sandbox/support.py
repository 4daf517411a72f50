"""A user who runs stile, and servers on loopback."""

import contextlib
import ctypes
import http.server
import json
import os
import re
import shutil
import socket
import socketserver
import subprocess
import textwrap
import threading
import time
from pathlib import Path

NOBODY = 65534
PYTHON = "/usr/bin/python3"


def number_of(call):
    return ctypes.CDLL("libseccomp.so.2").seccomp_syscall_resolve_name(call.encode())


def programs_with(folder, bwrap):
    """A folder like /usr/bin, but for its bubblewrap."""
    if not folder.exists():
        folder.mkdir()
        shutil.copy(bwrap, folder / "bwrap")
        for program in Path("/usr/bin").iterdir():
            if program.name not in ("bwrap", "python3"):
                (folder / program.name).symlink_to(program)
    return folder


class Box:
    """Call it to run stile as one user, in folders of that user's own."""

    def __init__(self, stile, program, scratch, identity):
        self.path = program
        self.scratch = scratch
        self.home, self.work = self.folder("home"), self.folder("work")
        self.log = self.home / stile.log.relative_to(stile.home)
        self.records = lambda: stile.records(self.log)
        self.env = {k: v.replace(str(stile.home), str(self.home)) for k, v in stile.env.items()}
        self.env.update(PATH="/usr/bin:/bin", TMPDIR=str(self.folder("tmp")))
        self.prefix = []
        if other := os.environ.get("STILE_TEST_BWRAP"):  # to try another version
            self.env["PATH"] = str(programs_with(program.parent / "programs", other))
        self.user = {}
        if os.geteuid() == 0 and identity != "root":
            self.user = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
            self.env["GCOV_PREFIX"] = str(scratch / "coverage")

    def folder(self, name):
        path = self.scratch / name
        path.mkdir(parents=True, exist_ok=True)
        return path

    def file(self, name, text, mode=0o644):
        path = self.scratch / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(mode)
        return path

    def copy_shell_to(self, image):
        """Makes the smallest root file system that can run a script."""
        libraries = re.findall(r"/\S+", subprocess.check_output(["ldd", "/bin/bash"], text=True))
        for path in ["/bin/bash", *libraries]:
            os.makedirs(image / Path(path).parent.relative_to("/"), exist_ok=True)
            shutil.copy(path, f"{image}{path}")
        (image / "bin/sh").symlink_to("bash")

    def hand_over(self):
        if self.user:
            subprocess.run(["chown", "-hR", f"{NOBODY}:{NOBODY}", self.scratch], check=False)

    def spawn(self, argv, env=None, **options):
        self.hand_over()
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        options = {**pipes, "cwd": self.work, "encoding": "utf-8", **self.user, **options}
        return subprocess.Popen(list(map(str, argv)), env={**self.env, **(env or {})}, **options)

    def execute(self, argv, stdin="", **options):
        with self.spawn(argv, **options) as process:
            try:
                out, err = process.communicate(stdin, timeout=120)
            finally:
                process.kill()
        return subprocess.CompletedProcess(argv, process.returncode, out, err)

    def __call__(self, *args, **options):
        return self.execute([*self.prefix, self.path, *args], **options)

    def start(self, *args, **options):
        return self.spawn([*self.prefix, self.path, *args], **options)

    def take_the_listener(self):
        """As some containers do: from now on stile starts under a filter that has one."""
        wrapper = f"""if True:
            import ctypes, os, struct, sys
            libc = ctypes.CDLL(None)
            allow = ctypes.create_string_buffer(struct.pack("HBBI", 6, 0, 0, 0x7FFF0000))
            libc.prctl(38, 1, 0, 0, 0)
            program = struct.pack("HP", 1, ctypes.addressof(allow))
            os.set_inheritable(libc.syscall({number_of("seccomp")}, 1, 8, program), True)
            os.execv(sys.argv[1], sys.argv[1:])
        """
        self.prefix = [PYTHON, "-c", wrapper]

    def policy(self, limits=None, protected=(), **sandbox):
        """Options for a policy whose gate stops nothing, so that only the sandbox is tested."""
        settings = {**sandbox, "limits": limits or {}}
        policy = {"version": 1, "mode": "observe", "sandbox": settings}
        if protected:
            policy["lists"] = {"protected": {"add": protected}}
        text = json.dumps(policy, default=str)
        return ["--policy", self.file("policy.yaml", text)]

    def run(self, code, *args, lang="bash", env=None, pass_fds=(), **sandbox):
        """The result of `stile run`, as JSON."""
        command = ["run", "--format", "json", "--lang", lang, *self.policy(**sandbox), *args]
        done = self(*command, "-c", textwrap.dedent(code), env=env, pass_fds=pass_fds)
        result = json.loads(done.stdout)
        assert result["exit_code"] == done.returncode, done.stderr
        return result

    def output(self, code, *args, **options):
        result = self.run(code, *args, **options)
        assert result["status"] == "ok", result
        return result["stdout"]

    def unprotected(self, code, lang="bash", **options):
        """What the same probe prints outside the sandbox."""
        program = PYTHON if lang == "python" else "/bin/bash"
        return self.execute([program, "-c", textwrap.dedent(code)], **options).stdout

    def reaches(self, test, **options):
        """Whether a shell test succeeds: outside the sandbox, and inside."""
        probe = f"if ({test}) >/dev/null 2>&1; then echo yes; fi"
        return bool(self.unprotected(probe, **options)), bool(self.output(probe, **options))


class Site(http.server.ThreadingHTTPServer):
    """A web server on loopback that serves `pages` and remembers what reached it."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Page)
        self.port = self.server_address[1]
        self.address = f"127.0.0.1:{self.port}"
        self.pages = {"/": b"hello\n"}
        self.connections = 0
        self.headers = []

    def verify_request(self, *_):
        self.connections += 1
        return True


class Page(http.server.BaseHTTPRequestHandler):
    def answer(self, body):
        self.server.headers.append(self.headers)
        self.send_response(404 if body is None else 200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(body or b"")))
        self.end_headers()
        self.wfile.write(body or b"")

    def do_GET(self):
        self.answer(self.server.pages.get(self.path))

    def do_POST(self):
        self.answer(self.rfile.read(int(self.headers["Content-Length"])))

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serving(handle):
    """The port of a TCP server on loopback that calls `handle` with each connection's file."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with self.request.makefile("rwb", buffering=0) as stream:
                handle(stream)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()
            thread.join()


def read_head(stream):
    head = b""
    while (line := stream.readline()).strip():
        head += line
    return head.decode()


def unix_listener(address):
    listener = socket.socket(socket.AF_UNIX)
    listener.bind(str(address))
    listener.listen()
    return listener


def attempts(result):
    return [(attempt["kind"], attempt["target"]) for attempt in result["attempts"]]


def processes_naming(text):
    """The ids of the processes whose command line holds `text`."""
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            if str(text).encode() in (entry / "cmdline").read_bytes():
                found.append(int(entry.name))
        except OSError:
            continue
    return found


def eventually(condition):
    deadline = time.monotonic() + 30
    # Not asked again once it holds: a process has no command line for a moment as it execs.
    while not (held := condition()) and time.monotonic() < deadline:
        time.sleep(0.01)
    return held
