"""Each package, installed outside the checkout. `make test-packages` builds them first."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from .conftest import BUILD, ROOT

DIST = os.environ.get("STILE_DIST")
pytestmark = pytest.mark.skipif(not DIST, reason="`make test-packages` runs these")

PROGRAM = """\
import stile

report: stile.Report = stile.check("touch canary")
print(report.findings[0].rule, stile.run("print(6 * 7)", "python").stdout, stile.__file__)
"""


def package(pattern):
    return max(Path(DIST).resolve().glob(pattern), key=os.path.getmtime)


def assert_licences(user, folder):
    """They are all there, and the command can be linked again as NOTICE says."""
    assert "bubblewrap" in (folder / "NOTICE").read_text()
    names = " ".join(path.name for path in (folder / "third-party").iterdir())
    for name in "tree-sitter yaml pcre2 yajl libmd cmark utf8proc zlib zstd libc6 LGPL-2.1".split():
        assert name in names
    assert "glibc (= " in (folder / "third-party" / "SOURCES").read_text()
    (user.work / "stile.o.gz").write_bytes((folder / "third-party" / "stile.o.gz").read_bytes())
    user("sh", "-c", re.search(r"gzip -dc .*", (folder / "NOTICE").read_text())[0])
    user.try_command("./stile")


def test_deb(user, tmp_path):
    deb, root = package("*.deb"), tmp_path / "root"
    assert "bubblewrap" in user("dpkg-deb", "--field", deb, "Depends")
    assert "Inst stile " in user("apt-get", "install", "--simulate", "--reinstall", deb)
    # The dependencies are this machine's, as apt has just confirmed.
    (root / "var" / "lib" / "dpkg").mkdir(parents=True)
    forced = "--force-depends", "--force-not-root", "--force-bad-path"
    user("dpkg", f"--root={root}", f"--log={tmp_path}/log", *forced, "--install", deb)
    user.try_command(root / "usr" / "bin" / "stile")
    user.try_example(user.compile(root / "usr", ROOT / "examples" / "c" / "gate.c"))
    assert (
        "tree-sitter-bash" in (root / "usr" / "share" / "doc" / "stile" / "copyright").read_text()
    )
    user("lintian", "--allow-root", "--fail-on", "error", deb)


@pytest.mark.parametrize("arch", os.environ.get("MACOS", "arm64 x86_64").split())
def test_macos_tarball(user, tmp_path, arch):
    """It cannot be run here, but it is for that Mac, and needs no library that a Mac lacks."""
    user("tar", "-xf", package(f"*-macos-{arch}.tar.gz"), "-C", tmp_path)
    [root] = tmp_path.glob("stile-*")
    assert f"Mach-O 64-bit {arch} executable" in user("file", root / "bin" / "stile")
    header = (root / "bin" / "stile").read_bytes()[:8192]
    assert set(re.findall(rb"[ -~]+\.dylib", header)) == {b"/usr/lib/libSystem.B.dylib"}
    assert "yajl (= " in (root / "share/doc/stile/third-party/SOURCES").read_text()


def test_tarball(user, tmp_path):
    user("tar", "-xf", package("*-linux-*.tar.gz"), "-C", tmp_path)
    [root] = tmp_path.glob("stile-*")
    assert "NEEDED" not in user("objdump", "-p", root / "bin" / "stile")
    assert "bubblewrap" in (root / "README").read_text()
    assert (root / "share" / "man" / "man1" / "stile.1").exists()
    user.try_command(root / "bin" / "stile")
    assert_licences(user, root / "share" / "doc" / "stile")


def pip_install(user, venv, *args, **env):
    user(sys.executable, "-m", "venv", venv)
    user(venv / "bin" / "pip", "install", "--no-index", "--no-cache-dir", *args, **env)
    user.try_command(venv / "bin" / "stile")
    (user.work / "program.py").write_text(PROGRAM)
    assert user(venv / "bin" / "python", "program.py").startswith(f"test.canary 42\n {venv}")


def test_wheel(user, tmp_path):
    wheel, venv = package("*-manylinux_*.whl"), tmp_path / "venv"
    pip_install(user, venv, wheel)
    [info] = venv.glob("lib/*/site-packages/stile_gate-*.dist-info")
    assert "Requires-External: bubblewrap" in (info / "METADATA").read_text()
    assert "Requires-Dist" not in (info / "METADATA").read_text()
    assert_licences(user, info / "licenses")

    mypy = ["mypy", "--strict", "--python-executable", venv / "bin" / "python"]
    user(*mypy, "program.py")
    assert "arg-type" in user(*mypy, "-c", "import stile; stile.check(1)", status=1)

    user(venv / "bin" / "pip", "uninstall", "--yes", "stile-gate")
    assert [path for path in venv.rglob("*stile*") if path.is_file()] == []


def tarballs():
    """The grammars that the build has already fetched."""
    [given] = re.findall(r"STILE_TARBALLS:PATH=(.*)", (BUILD / "CMakeCache.txt").read_text())
    return given or BUILD / "grammars"


def test_pip_builds_what_is_committed(user, tmp_path):
    source = f"git+file://{ROOT}"
    pip_install(user, tmp_path / "venv", "--no-build-isolation", source, STILE_TARBALLS=tarballs())


def test_the_source_distribution_configures(user):
    script = "import wheel_backend; print(wheel_backend.build_sdist('.'))"
    name = user(sys.executable, "-Bc", script, PYTHONPATH=ROOT / "packaging").strip()
    user("tar", "-xf", name, "--strip-components=1")
    assert "Name: stile-gate" in (user.work / "PKG-INFO").read_text()
    user("cmake", "-B", "build", "-DSTILE_TESTS=OFF", STILE_TARBALLS=tarballs())


def test_npm(user):
    """The manual's first example, from the installed package."""
    user.env["PATH"] += os.pathsep + str(Path(shutil.which("node")).parent)
    (user.work / "package.json").write_text("{}")
    user("npm", "install", "--offline", "--no-audit", "--no-fund", package("stile-gate-*.tgz"))
    assert "test.canary" in user(
        "npx", "--offline", "stile", "check", "-c", "touch canary", status=1
    )
    example = re.search(r"```js\n(.*?)```", (ROOT / "docs" / "node.md").read_text(), re.S)[1]
    (user.work / "example.mjs").write_text(example)
    assert user("node", "example.mjs").split() == ["ask", "ok", "42"]
    assert_licences(user, user.work / "node_modules" / "stile-gate")
    assert (user.work / "node_modules" / "stile-gate" / "dist" / "index.d.ts").exists()
