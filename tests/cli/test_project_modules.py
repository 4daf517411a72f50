"""The limits on a project's Python modules hide nothing, and ask nothing of harmless code."""

import json

import pytest

FILLER = "".join(f"def filler_{n}(a):\n    return a + {n}\n\n" for n in range(1500))
COMMENTS = "# padding\n" * 30_000


def behind_padding(module, script="import target"):
    """Other modules use the limits up first."""
    return {"pad.py": COMMENTS, "target.py": module}, f"import pad\n{script}"


def chain_of_imports(act):
    files = {f"m{n}.py": f"import m{n + 1}\n" for n in range(40)}
    return {**files, "m40.py": f"import shutil\n{act}\n"}, "import m0"


def chain_of_calls(path):
    steps = "".join(f"def step_{n}(p):\n    step_{n + 1}(p)\n" for n in range(8))
    code = f"import shutil\n{steps}def step_8(p):\n    shutil.rmtree(p)\n"
    return {"steps.py": code}, f"import steps\nsteps.step_0({path!r})"


def calls_across_modules(path):
    files = {f"m{n}.py": f"import m{n + 1}\ndef go(p): m{n + 1}.go(p)\n" for n in range(9)}
    last = "from shutil import rmtree as drop\ndef go(p): drop(p)\n"
    return {**files, "m9.py": last}, f"import m0\nm0.go({path!r})"


def exported_by_a_package(path):
    files = {
        "pad.py": COMMENTS,
        "pkg/__init__.py": "from .api import (\n    tidy,  # the only one\n)\n",
        "pkg/api.py": "def tidy(p):\n    from .files import wipe as w\n    w(p)\n",
        "pkg/files.py": "import subprocess as sp\ndef wipe(p): sp.run(['rm', '-r', p])\n",
    }
    return files, f"import pad, pkg\npkg.tidy({path!r})"


CLASS = """import shutil
class Cleaner:
    def __init__(self, root):
        self.root = root
    def run(self):
        shutil.rmtree(self.root)
"""

PROJECTS = {
    "large": lambda p: ({"big.py": f"import shutil\n{FILLER}shutil.rmtree({p!r})"}, "import big"),
    "on import": lambda p: behind_padding(f"import shutil; shutil.rmtree({p!r})"),
    "called on import": lambda p: behind_padding(
        f"import shutil\n{FILLER}def go():\n    shutil.rmtree({p!r})\ngo()\n"
    ),
    "with CRLF": lambda p: behind_padding(
        f"import shutil\r\ndef go():\r\n\r\n    shutil.rmtree({p!r})\r\ngo()\r\n"
    ),
    "written": lambda p: behind_padding(f"open({p + '/a'!r}, 'w').close()"),
    "in exec": lambda p: behind_padding(f'exec("import shutil; shutil.rmtree({p!r})")'),
    "function": lambda p: behind_padding(
        "import shutil\ndef go(p):\n    shutil.rmtree(p)\n", f"from target import go\ngo({p!r})"
    ),
    "class": lambda p: behind_padding(CLASS, f"import target\ntarget.Cleaner({p!r}).run()"),
    "imports": lambda p: chain_of_imports(f"shutil.rmtree({p!r})"),
    "calls": chain_of_calls,
    "calls across modules": calls_across_modules,
    "package": exported_by_a_package,
}


def check(stile, files, script):
    for name, text in files.items():
        (stile.work / name).parent.mkdir(exist_ok=True)
        (stile.work / name).write_text(text)
    done = stile(
        "check", "--policy", "default", "--format", "json", "--lang", "python", stdin=script
    )
    return json.loads(done.stdout)["verdict"]


@pytest.mark.parametrize("project", PROJECTS)
@pytest.mark.parametrize(("path", "verdict"), [("/etc", "deny"), ("build", "allow")])
def test_what_matters_is_followed(stile, project, path, verdict):
    assert check(stile, *PROJECTS[project](path)) == verdict


def test_what_is_never_called_does_not_matter(stile):
    module = "import shutil\ndef reset():\n    shutil.rmtree('/etc')\n"
    module += "def add(a):\n    return a\nif __name__ == '__main__':\n    reset()\n"
    assert check(stile, *behind_padding(module, "import target\ntarget.add(1)")) == "allow"


@pytest.mark.parametrize("script", ["import huge", "import pad, huge"])
def test_a_module_too_large_to_read_asks(stile, script):
    assert check(stile, {"pad.py": COMMENTS, "huge.py": COMMENTS * 4}, script) == "ask"
