"""The list `protected` holds against tools that change files without naming a write."""

import pytest

PATCH = "diff --git a/{0} b/{0}\n--- a/{0}\n+++ b/{0}\n@@ -1 +1 @@\n-a\n+b\n"
RENAME = "diff --git a/migrations/1.py b/old.py\nrename from migrations/1.py\nrename to old.py\n"


@pytest.fixture
def verdict(stile, tmp_path):
    policy = tmp_path / "policy.yaml"
    policy.write_text("version: 1\nlists:\n  protected: {add: [./migrations]}\n")
    (stile.work / "bad.patch").write_text(PATCH.format("migrations/1.py"))
    (stile.work / "crlf.txt").write_bytes(
        PATCH.format("migrations/1.py").encode().replace(b"\n", b"\r\n")
    )
    (stile.work / "good.patch").write_text(PATCH.format("src/a.py"))
    (stile.work / "rename.patch").write_text(RENAME)
    names = {0: "allow", 1: "deny", 3: "ask"}
    return lambda code: names[
        stile("check", "--policy", policy, "--lang", "bash", "-c", code).returncode
    ]


DENIED = [
    "git mv migrations/1.py old.py",
    "git mv a.py migrations/2.py",
    "git mv migrations old",
    "git restore --source HEAD~ migrations",
    "git checkout v1 -- migrations/1.py",
    "git apply bad.patch",
    "git apply crlf.txt",
    "git apply rename.patch",
    "git apply --directory migrations good.patch",
    "git am < bad.patch",
    f"git apply <<'END'\n{PATCH.format('migrations/1.py')}END",
    "patch -p1 < bad.patch",
    "cat bad.patch | patch -p 1",
    "patch -p2 -d migrations -i good.patch",
    "black migrations",
    "python -m black -l 100 migrations/1.py",
    "isort migrations",
    "ruff format migrations",
    "ruff check --fix migrations",
    "npx prettier --write 'migrations/*.json'",
    "eslint --fix migrations",
    "gofmt -w migrations",
    "clang-format -i migrations/*.c",
    "rustfmt migrations/a.rs",
]
ASKED = [
    "black .",
    "ruff format",
    "prettier --write .",
    "gofmt -w .",
    "go fmt ./...",
    "cargo fmt",
    "git apply missing.patch",
    "git diff main | patch -p1",
]
ALLOWED = [
    "git mv a.py b.py",
    "git apply good.patch",
    "git apply --check bad.patch",
    "patch -p1 < good.patch",
    "patch --dry-run -p1 < bad.patch",
    "black src",
    "black --check .",
    "ruff check .",
    "prettier --check .",
    "gofmt -l .",
    "clang-format migrations/a.c",
    "cargo fmt -- --check",
]


@pytest.mark.parametrize(
    ("wanted", "samples"),
    [("deny", DENIED), ("ask", ASKED), ("allow", ALLOWED)],
    ids=["deny", "ask", "allow"],
)
def test_protected(verdict, wanted, samples):
    assert [code for code in samples if verdict(code) != wanted] == []
