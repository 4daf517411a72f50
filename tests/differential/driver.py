"""Runs inside the sandbox: runs each program of a JSON file, and prints the marker's calls."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
from pathlib import Path

SECONDS = 60
MEMORY = 200 << 20
LONGEST_CALL, MOST_CALLS = 1000, 200  # of one program, to stay within the sandbox's output limit
# Records its arguments in one write. `m no` fails, and `m say` prints something.
MARKER = r"""#!/bin/dash
printf '%s\0' "$#" "$@" >>/tmp/calls
case $1 in no) exit 1 ;; say) echo "o p" ;; esac
"""
TOOLS = {"bash": "bash", "sh": "dash", "zsh": "zsh"}
NODE = shutil.which("node")


def prepare():
    """The programs can name nothing but the marker and the shells."""
    folder = Path("/tmp/bin")
    folder.mkdir()
    (folder / "m").write_text(MARKER)
    (folder / "m").chmod(0o755)
    for name, program in TOOLS.items():
        (folder / name).symlink_to(shutil.which(program))
    os.environ.clear()
    os.environ.update(PATH=str(folder), LC_ALL="C.UTF-8", HOME="/home/user")


def become(program):
    null = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(null, stream)
    signal.alarm(SECONDS)
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))  # doubling text ends only its program
    if program["lang"] == "python":
        exec(compile(program["code"].encode(), "program.py", "exec"), {"__name__": "__main__"})
    else:
        script = Path("program.sh").resolve()  # where stile takes a script without a name to be
        script.write_bytes(program["code"].encode())
        os.execv(f"/tmp/bin/{program['lang']}", [program["lang"], script])


def run_in_node(programs):
    """One Node runs them all: starting one for each would take most of the time."""
    done = subprocess.run(
        [NODE, Path(__file__).with_name("driver.js")],
        input=json.dumps([program["code"] for program in programs]).encode(),
        stdout=subprocess.PIPE,
        check=True,
    )
    return [brief(calls) for calls in json.loads(done.stdout)]


def brief(calls):
    return [call for call in calls if sum(map(len, call)) <= LONGEST_CALL][:MOST_CALLS]


def run(program):
    log = Path("/tmp/calls")
    log.write_bytes(b"")
    # Every descendant holds this pipe, so its end means that background jobs are over too.
    over, held = os.pipe()
    os.dup2(held, 100)
    os.close(held)
    child = os.fork()
    if child == 0:
        try:
            become(program)
        finally:
            os._exit(0)
    os.close(100)
    os.read(over, 1)
    os.close(over)
    os.waitpid(child, 0)
    for name in os.listdir():
        os.unlink(name)

    fields = log.read_bytes().decode(errors="replace").split("\0")[:-1]
    calls = []
    while fields:
        count = int(fields[0])
        calls.append(["m", *fields[1 : count + 1]])
        del fields[: count + 1]
    return brief(calls)


if __name__ == "__main__":
    if os.getcwd() != "/workspace" or os.listdir():
        sys.exit("this runs only inside `stile run`")
    programs = json.loads(Path(sys.argv[1]).read_text())
    prepare()
    in_node = programs[0]["lang"] == "javascript"
    print(json.dumps(run_in_node(programs) if in_node else [run(program) for program in programs]))
