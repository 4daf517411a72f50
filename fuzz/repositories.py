"""Small git repositories, in each of the forms that stile reads. They are the same on every run."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

WHO = {"NAME": "a", "EMAIL": "a@example.com", "DATE": "1800000000 +0000"}
# Uncompressed, so that a changed byte of a file is a changed byte of an object.
SETTINGS = ["-c", "core.compression=0", "-c", "pack.threads=1", "-c", "pack.writeReverseIndex=no"]
# The options of `git init`, and the commands that follow the commits.
FORMS: list[tuple[str, list[str]]] = [
    ("", []),
    ("", ["repack -adf", "pack-refs --all"]),
    ("", ["-c repack.useDeltaBaseOffset=no repack -adf"]),
    ("", ["update-index --index-version 4", "add -N new"]),
    ("", ["update-index --split-index", "rm --cached .gitignore"]),
    ("", ["tag -am Tag v1", "update-ref refs/remotes/origin/main HEAD~1"]),
    (
        "",
        ["update-ref --create-reflog -m Stash refs/stash HEAD", "update-ref --no-deref HEAD main"],
    ),
    ("--object-format=sha256", []),
]


def git(folder: Path, command: str) -> None:
    people = {f"GIT_{role}_{key}": WHO[key] for role in ("AUTHOR", "COMMITTER") for key in WHO}
    subprocess.run(
        ["git", *SETTINGS, *command.split()],
        cwd=folder,
        env={"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1", **people},
        capture_output=True,
        check=True,
    )


def build(folder: Path, options: str, commands: list[str]) -> None:
    git(folder, f"init --template= -b main {options}")
    git(folder, "config core.logAllRefUpdates false")
    (folder / "src").mkdir()
    for name, text in ((".gitignore", "*.o\n!b.o\n"), ("src/a", "a\n")):
        (folder / name).write_text(text)
        git(folder, "add .")
        git(folder, "commit -m " + "Alike," * 20)  # so that one commit is packed as a delta
    for name in ("new", "src/a.o"):
        (folder / name).write_text("b\n")
    (folder / ".git/COMMIT_EDITMSG").unlink()
    # An index that is read from a tree holds no times or inodes.
    (folder / ".git/index").unlink()
    for command in ["read-tree HEAD", *commands]:
        git(folder, command)


def repositories() -> Iterator[dict[str, bytes]]:
    for options, commands in FORMS:
        with tempfile.TemporaryDirectory() as name:
            build(Path(name), options, commands)
            paths = (path for path in sorted(Path(name).rglob("*")) if path.is_file())
            yield {str(path.relative_to(name)): path.read_bytes() for path in paths}
