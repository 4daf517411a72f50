"""Real repositories in a test's own folder. Git builds them; the code under test is only judged."""

import json
import os
import subprocess

HOME = "/home/user"


class Project:
    def __init__(self, root, home):
        self.root = root
        self.home = home
        root.mkdir(parents=True, exist_ok=True)

    def git(self, *args, check=True):
        settings = ["user.name=user", "user.email=user@example.com", "protocol.file.allow=always"]
        done = subprocess.run(
            ["git", *(word for setting in settings for word in ("-c", setting)), *map(str, args)],
            cwd=self.root,
            env={"PATH": os.environ["PATH"], "HOME": str(self.home), "LC_ALL": "C"},
            capture_output=True,
        )
        assert not (check and done.returncode), done.stderr
        return done.stdout.decode()

    def write(self, files):
        """`files` maps names to text, or lists names that each get some."""
        for name in files:
            path = self.home / name[2:] if name.startswith("~/") else self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            text = files[name] if isinstance(files, dict) else f"text of {name}\n"
            path.write_bytes(text.encode())

    def commit(self, files, message="More"):
        self.write(files)
        self.git("add", "-f", "--", *files)
        self.git("commit", "--allow-empty", "-m", message)

    def start(self, files, *options):
        self.git("init", "-b", "main", *options)
        self.commit(files, "Start")
        return self


def findings(stile, project, code, *options):
    """What stops the code in a project, as it lies."""
    check = ["check", "--no-log", "--policy", "default", "--format", "json", "--lang", "bash"]
    done = stile(*check, *options, stdin=code, cwd=project.root)
    assert done.returncode in (0, 1, 3), done.stderr
    return [f for f in json.loads(done.stdout)["findings"] if f["action"] != "warn"]


def report_at_home(stile, home, lang, code):
    """Judges code in `home`'s folder `proj`. bubblewrap moves that out of scratch."""
    view = ["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", "--tmpfs", "/home"]
    view += ["--tmpfs", "/tmp", "--bind", home, HOME, "--ro-bind", stile.path, "/home/stile"]
    check = ["check", "--no-log", "--policy", "default", "--format", "json", "--lang", lang]
    kept = {name: value for name, value in stile.env.items() if not name.startswith("XDG_")}
    done = subprocess.run(
        ["bwrap", *view, "--chdir", f"{HOME}/proj", "/home/stile", *check],
        input=code,
        env={**kept, "HOME": HOME},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert done.returncode in (0, 1, 3) and done.stdout, done.stderr
    return json.loads(done.stdout)
