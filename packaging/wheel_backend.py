"""The build backend for pip. It needs only CMake and the standard library, so it works with no
package index. To pack a finished build:

    wheel_backend.py BUILD-DIR OUT-DIR LICENCES-DIR
"""

from __future__ import annotations

import base64
import csv
import hashlib
import io
import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NAME = "stile_gate"  # on PyPI, `stile` is someone else's
VERSION = re.findall(r"project\(stile VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
STEM = f"{NAME}-{VERSION}"
SOURCES = """CMakeLists.txt LICENSE NOTICE README.md pyproject.toml assets bench cmake docs grammars
    include packaging python rules schema src""".split()


def cmake(*args: object) -> None:
    subprocess.run(["cmake", *map(str, args)], check=True)


def metadata() -> str:
    head = (ROOT / "packaging" / "METADATA.in").read_text(encoding="utf-8")
    body = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    return head.format(name=NAME.replace("_", "-"), version=VERSION) + body


def platform_tag(library: Path) -> str:
    """manylinux promises that nothing but glibc is needed, so only then is it claimed."""
    headers = subprocess.run(["objdump", "-p", library], capture_output=True, check=True).stdout
    needed = re.findall(rb"NEEDED +(\S+)", headers)
    minors = [int(minor) for minor in re.findall(rb"GLIBC_2\.(\d+)", headers)]
    if minors and all(re.match(rb"lib[cm]\.so|ld-linux", name) for name in needed):
        return f"manylinux_2_{max(minors)}_{platform.machine()}"
    return f"linux_{platform.machine()}"


def lay_out(build: Path, tree: Path, licences: Path | None) -> str:
    """Fills `tree` with what the wheel holds, and returns the wheel's tag."""
    data, info = tree / f"{STEM}.data", tree / f"{STEM}.dist-info"
    cmake("--install", build, "--strip", "--component", "python", "--prefix", tree)
    cmake("--install", build, "--strip", "--component", "command", "--prefix", data / "data")
    (data / "data" / "bin").rename(data / "scripts")
    info.mkdir()
    (data / "data" / "share" / "doc" / "stile").rename(info / "licenses")
    if licences:
        shutil.copytree(licences, info / "licenses", dirs_exist_ok=True)
    tag = f"py3-none-{platform_tag(tree / 'stile' / 'libstile.so')}"
    (info / "METADATA").write_text(metadata(), encoding="utf-8")
    (info / "WHEEL").write_text(
        f"Wheel-Version: 1.0\nGenerator: stile\nRoot-Is-Purelib: false\nTag: {tag}\n"
    )
    return tag


def add(wheel: zipfile.ZipFile, name: str, contents: bytes, executable: bool = False) -> None:
    entry = zipfile.ZipInfo(name)  # with no date, so that one build gives one wheel
    entry.external_attr = (0o100755 if executable else 0o100644) << 16
    wheel.writestr(entry, contents, zipfile.ZIP_DEFLATED)


def pack(build: Path, out: Path, licences: Path | None = None) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch)
        filename = f"{STEM}-{lay_out(build, tree, licences)}.whl"
        record_name, record = f"{STEM}.dist-info/RECORD", io.StringIO()
        rows = csv.writer(record, lineterminator="\n")
        with zipfile.ZipFile(out / filename, "w") as wheel:
            for path in sorted(path for path in tree.rglob("*") if path.is_file()):
                name, contents = str(path.relative_to(tree)), path.read_bytes()
                add(wheel, name, contents, bool(path.stat().st_mode & 0o100))
                digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).rstrip(b"=")
                rows.writerow([name, f"sha256={digest.decode()}", len(contents)])
            rows.writerow([record_name, "", ""])
            add(wheel, record_name, record.getvalue().encode())
    return filename


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    with tempfile.TemporaryDirectory() as build:
        cmake("-S", ROOT, "-B", build, "-DSTILE_TESTS=OFF", f"-DSTILE_PYTHON={sys.executable}")
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or len(os.sched_getaffinity(0))
        cmake("--build", build, "--parallel", jobs, "--target", "stile_manual", "stile_wheel")
        return pack(Path(build), Path(wheel_directory))


def prepare_metadata_for_build_wheel(directory: str, config_settings: object = None) -> str:
    """Without this, pip compiles everything just to learn the name."""
    info = Path(directory, f"{STEM}.dist-info")
    info.mkdir()
    (info / "METADATA").write_text(metadata(), encoding="utf-8")
    return info.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    def wanted(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
        return None if entry.name.endswith("__pycache__") else entry

    with tarfile.open(Path(sdist_directory, f"{STEM}.tar.gz"), "w:gz") as sdist:
        for name in SOURCES:
            sdist.add(ROOT / name, f"{STEM}/{name}", filter=wanted)
        contents = metadata().encode()
        entry = tarfile.TarInfo(f"{STEM}/PKG-INFO")
        entry.size = len(contents)
        sdist.addfile(entry, io.BytesIO(contents))
    return f"{STEM}.tar.gz"


if __name__ == "__main__":
    pack(*map(Path, sys.argv[1:]))
