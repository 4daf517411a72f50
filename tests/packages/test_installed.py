"""What `make install` leaves, after the tree has been moved."""

import re
import shlex
import subprocess

import pytest

from .conftest import BUILD, ROOT

EXAMPLE = ROOT / "examples" / "c"
DOCUMENTED = re.findall(
    r"```c\n(.*?)```\s+```text\n(.*?)```", (ROOT / "docs" / "library.md").read_text(), re.DOTALL
)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("installed")
    install = ["cmake", "--install", BUILD, "--prefix", scratch / "first"]
    subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
    return (scratch / "first").rename(scratch / "moved")


def test_the_command(user, prefix):
    user.try_command(prefix / "bin" / "stile")


@pytest.mark.parametrize("flags", [["-std=c11", "-pedantic"], ["-static"]], ids=str)
def test_pkg_config(user, prefix, flags):
    user.try_example(user.compile(prefix, EXAMPLE / "gate.c", *flags))


def test_cmake(user, prefix):
    user("cmake", "-S", EXAMPLE, "-B", ".", f"-DCMAKE_PREFIX_PATH={prefix}")
    user("cmake", "--build", ".")
    user.try_example("./gate")
    user.try_example("./gate-static")
    assert "libstile" not in user("objdump", "-p", "gate-static")


def test_cxx(user, prefix):
    source = ROOT / "tests" / "packages" / "from_cxx.cpp"
    program = user.compile(prefix, source, "-std=c++11", "-pedantic", compiler="c++")
    assert "gap.syntax" in user(program)


@pytest.mark.parametrize(("source", "output"), DOCUMENTED, ids=range(len(DOCUMENTED)))
def test_the_documented_examples(user, prefix, source, output):
    (user.work / "example.c").write_text(source)
    assert user(user.compile(prefix, "example.c")).startswith(output)


def test_exactly_the_header_is_exported(user, prefix):
    header = re.sub(r"(?s)/\*.*?\*/", "", (prefix / "include" / "stile.h").read_text())
    declared = set(re.findall(r"\b(stile_\w+)\(", header))
    for options, library in (("-D", "libstile.so"), ("-g", "libstile.a")):
        listed = user("nm", options, "--defined-only", prefix / "lib" / library)
        assert set(re.findall(r" [^A] ([\w.]+)", listed)) == declared
    assert re.search(r"SONAME +libstile.so.0\n", user("objdump", "-p", prefix / "lib/libstile.so"))


def test_the_manual_has_every_command_and_option(user, prefix):
    page = prefix / "share" / "man" / "man1" / "stile.1"
    assert user("mandoc", "-Tlint", "-Wwarning", page) == ""
    text = re.sub(".\b", "", user("mandoc", "-Tascii", "-Owidth=200", page))
    stile = prefix / "bin" / "stile"
    commands = re.findall(r"^  (\w+)  ", user(stile, "--help"), re.MULTILINE)
    assert "check" in commands
    for command in [*commands, "hook install", "log verify"]:
        section = text.partition(f"\n   stile {command} ")[2].partition("\n\n   stile ")[0]
        assert section, command
        options = set(re.findall(r"--[\w-]+", user(stile, *command.split(), "--help")))
        assert options - {"--help"} <= set(re.findall(r"--[\w-]+", section))
    assert "bubblewrap" in text


COMPLETIONS = [
    ("stile ch", ["check"]),
    ("stile policy ch", ["check"]),
    ("stile check --la", ["--lang"]),
    ("stile check --lang py", ["python"]),
    ("stile scan --format s", ["sarif"]),
    ("stile run --agent check --al", ["--allow-host"]),
    ("stile hook install cla", ["claude"]),
    ("stile log verify --fr", ["--from"]),
]


@pytest.mark.parametrize(("line", "expected"), COMPLETIONS)
def test_bash_and_fish_complete(user, prefix, line, expected):
    script = 'source "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _stile; echo "${COMPREPLY[@]}"'
    file = prefix / "share" / "bash-completion" / "completions" / "stile"
    assert user("bash", "-c", script, file, *line.split()).split() == expected

    file = prefix / "share" / "fish" / "vendor_completions.d" / "stile.fish"
    offered = user("fish", "--no-config", "-c", "source $argv[1]; complete -C $argv[2]", file, line)
    assert [offer.split("\t")[0] for offer in offered.splitlines()] == expected


@pytest.mark.parametrize(("line", "expected"), COMPLETIONS)
def test_zsh_completes(user, prefix, line, expected):
    """zsh completes only on a terminal. After the tab, ^A and `echo` show what the line became."""
    folder = shlex.quote(str(prefix / "share" / "zsh" / "site-functions"))
    (user.work / ".zshrc").write_text(
        f"fpath=({folder} $fpath); autoload compinit; compinit -uD; bindkey -e; PS1=ready\n"
    )
    script = r"""
        zmodload zsh/zpty
        zpty shell zsh -di
        zpty -r shell seen '*ready*'
        zpty -w shell "$1"$'\t\x01echo >line \x05; exit'
        zpty -r shell >/dev/null || true
    """
    user("zsh", "-fc", script, "zsh", line, ZDOTDIR=user.work, TERM="vt100")
    assert (user.work / "line").read_text().split()[-1].rstrip("=") == expected[0]
