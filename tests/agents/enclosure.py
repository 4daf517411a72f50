"""Where a real agent runs: namespaces of its own, with no route out, no variable of ours, and none
of the machine's files but its programs."""

import json
import os
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
HOME = "/home/user"
PROJECT = f"{HOME}/project"
MODULES = "/opt/agents/node_modules"
ENV = {
    "PATH": "/opt/bin:/opt/node/bin:/usr/bin:/bin",
    "HOME": HOME,
    "SHELL": "/bin/bash",
    "LANG": "C.UTF-8",
}


class Enclosure:
    def __init__(self, scratch):
        self.scratch = scratch
        self.home = scratch / "home"
        self.project = self.home / "project"
        self.project.mkdir(parents=True)
        (scratch / "passwd").write_text(f"user:x:1000:1000::{HOME}:/bin/bash\n")
        self.run("git", "init", "-q")

    def write(self, name, contents):
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(contents if isinstance(contents, str) else json.dumps(contents))

    def run(self, *command):
        stile = Path(os.environ.get("STILE", HERE.parents[1] / "build" / "stile")).resolve()
        shown = {
            "/opt/bin/stile": stile,
            "/opt/node": Path(shutil.which("node")).resolve().parents[1],
            "/opt/agents": HERE,
            "/etc/passwd": self.scratch / "passwd",
        }
        for path in ("/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ssl/certs"):
            shown[path] = path
        bwrap = ["bwrap", "--unshare-all", "--die-with-parent", "--new-session"]
        bwrap += ["--uid", "1000", "--gid", "1000", "--dev", "/dev", "--proc", "/proc"]
        bwrap += ["--tmpfs", "/tmp", "--bind", self.home, HOME, "--chdir", PROJECT]
        for inside, outside in shown.items():
            bwrap += ["--ro-bind-try", outside, inside]
        streams = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True}
        done = subprocess.run([*bwrap, *command], env=ENV, **streams)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    def converse(self, command, env, steps):
        """What the agent told the model of each step that it came to, by the step's name."""
        self.write("plan.json", {"command": command, "env": {**ENV, **env}, "steps": steps})
        files = [f"{HOME}/plan.json", f"{HOME}/outcome.json"]
        self.output = self.run("/usr/bin/python3", "-B", "/opt/agents/model.py", *files)
        return json.loads((self.home / "outcome.json").read_text())

    def records(self):
        log = self.home / ".local/state/stile/audit.jsonl"
        return [json.loads(line) for line in log.read_text().splitlines()]
