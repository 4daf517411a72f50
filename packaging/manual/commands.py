"""Reads the command's own help, so that the manual and the completions cannot drift from it."""

from __future__ import annotations

import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field

OPTION = re.compile(r"^  (?:-(\w),|   ) --([\w-]+)(?: (\S+))?\s{2,}(.+)$", re.MULTILINE)
CHOICES = re.compile(r"(?:^|: | is )((?:\w+,\s)*\w+)\sor (?:a file|(\w+)(?:$|\.))", re.MULTILINE)


@dataclass
class Option:
    letter: str
    name: str
    value: str  # as the help names it; empty for a switch
    help: str

    @property
    def choices(self) -> list[str]:
        return choices_in(re.sub(r" \(.*?\)", "", self.help))

    @property
    def takes_path(self) -> bool:
        return "FILE" in self.value or "DIR" in self.value

    @property
    def spellings(self) -> list[str]:
        return [f"-{self.letter}"] * bool(self.letter) + [f"--{self.name}"]


@dataclass
class Command:
    path: tuple[str, ...]  # after "stile"
    summary: str
    synopsis: str
    about: str
    options: list[Option]
    examples: list[str]
    operands: list[str]  # the choices, if they are few
    children: list[Command] = field(default_factory=list)

    @property
    def takes_path(self) -> bool:
        return "FILE" in self.synopsis or "PATH" in self.synopsis

    def walk(self) -> Iterator[Command]:
        yield self
        for child in self.children:
            yield from child.walk()


def choices_in(text: str) -> list[str]:
    found = CHOICES.search(text)
    return [word for word in (*re.split(r",\s", found[1]), found[2]) if word] if found else []


def output_of(program: str, *args: str) -> str:
    return subprocess.run([program, *args], capture_output=True, check=True).stdout.decode()


def section(text: str, title: str) -> str:
    return text.partition(f"\n{title}:\n")[2].partition("\n\n")[0]


def read(program: str, path: tuple[str, ...] = (), summary: str = "", agents: str = "") -> Command:
    text = output_of(program, *path, "--help")
    usage, _, rest = text.partition("\n\n")
    about = re.split(r"\n\n(?:Options|Commands):\n", rest)[0]
    agents = agents or about
    command = Command(
        path,
        summary,
        usage.removeprefix("Usage: "),
        about,
        [Option(*found) for found in OPTION.findall(section(text, "Options"))],
        [line.strip() for line in section(text, "Examples").splitlines()],
        choices_in(agents) if "AGENT" in usage else [],
    )
    # A command that has a job of its own lists its subcommands in its description.
    listed = re.findall(r"^  (\w+) +(.+)$", section(text, "Commands"), re.MULTILINE)
    listed += re.findall(rf"^  stile {' '.join(path)} (\w+) \S+ +(.+)$", about, re.MULTILINE)
    for name, line in listed:
        command.children.append(read(program, (*path, name), line, agents if path else ""))
    return command
