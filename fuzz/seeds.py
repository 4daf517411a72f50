"""Writes each fuzzer's seeds and dictionary into a folder, from our own tests and rules."""

import gzip
import hashlib
import json
import re
import shutil
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml
from repositories import repositories

ROOT = Path(__file__).resolve().parent.parent
FUZZ = ROOT / "fuzz"
# The dictionaries under fuzz/dictionaries that a target uses beside its own.
BORROWED = {
    "markdown": ["bash"],
    "zsh": ["bash"],
    "safe": ["bash"],
    "transcript": ["json", "markdown"],
    "hook": ["json", "transcript"],
    "mcp": ["json"],
    "audit": ["json"],
}
# The languages that share a target, and the first line that chooses each.
DIALECTS = {
    "sh": ("bash", "#sh\n"),
    "ipython": ("python", "#cell\n"),
    "typescript": ("javascript", "//ts\n"),
}

Seed = tuple[str, str | bytes]  # the target, and the input


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def rule_entries() -> Iterator[tuple[str, dict[str, Any]]]:
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    for path in sorted(ROOT.glob("rules/**/*.yaml")):
        document = yaml.load(path.read_text(), loader)
        for section in ("models", "rules"):
            for entry in listed(document.get(section)):
                yield section, entry


def code_seed(language: str, code: str) -> Seed:
    target, prefix = DIALECTS.get(language, (language, ""))
    return target, prefix + code


def project_seed(target: str, start: str, files: Mapping[str, bytes]) -> Seed:
    laid_out = (f"\n--- {name}\n".encode() + contents for name, contents in files.items())
    return target, start.encode() + b"".join(laid_out)


def from_rule(section: str, entry: dict[str, Any]) -> Iterator[Seed]:
    for samples in entry.get("tests", {}).values():
        for sample in listed(samples):
            for language, code in ({"bash": sample} if isinstance(sample, str) else sample).items():
                yield code_seed(language, str(code))
    if "id" in entry:
        entry = {**entry, "id": "team." + entry["id"].replace(".", "-")}
    yield "policy", yaml.safe_dump({"version": 1, section: [entry]}, default_flow_style=None)


def from_tests() -> Iterator[Seed]:
    for path in [*ROOT.glob("tests/cases/*.jsonl"), *ROOT.glob("tests/syntax/*.jsonl")]:
        for line in path.read_text().splitlines():
            case = json.loads(line)
            yield code_seed(case["lang"], case["code"])
    for case in ("\n" + (ROOT / "tests/cases/zsh.txt").read_text()).split("\n=== ")[1:]:
        yield "zsh", case.partition("\n")[2]
    for case in (ROOT / "tests/cases/javascript-analysis.txt").read_text().split("\n=== "):
        header, _, code = case.partition("\n")
        yield code_seed(header.split(" | ")[1], code)
    for path in ROOT.glob("tests/windows/*.txt"):
        for line in path.read_text().splitlines():
            yield path.stem, line.partition("\t")[2].replace("⏎", "\n")
    for path in ROOT.glob("tests/transcripts/**/*.*"):
        name = path.name.encode()
        yield "transcript", name + b"\n" + path.read_bytes()
        if path.suffix == ".jsonl":
            yield "transcript", name + b".gz\n" + gzip.compress(path.read_bytes(), mtime=0)


def from_projects() -> Iterator[Seed]:
    for project in (ROOT / "tests/tasks/projects.txt").read_text().split("\n=== ")[1:]:
        layout, *runs = project.replace("→", "\t").split("\n$ ")
        for run in runs:
            yield "tasks", run.partition("\n")[0] + "\n" + layout.partition("\n")[2]
    for line in (ROOT / "tests/cases/projects/tasks.jsonl").read_text().splitlines():
        case = json.loads(line)
        files = {name: text.encode() for name, text in case.get("files", {}).items()}
        yield project_seed("tasks", case["code"], files)
    for files in repositories():
        yield project_seed("git", "main~1", files)
    for code in re.findall(r"(?m)^[-+?] (.*)", (ROOT / "tests/safe/commands.txt").read_text()):
        yield "safe", code


def from_seed_files() -> Iterator[Seed]:
    for path in FUZZ.glob("seeds/*.txt"):
        for seed in path.read_bytes().split(b"\n%%%%\n"):
            yield path.stem, seed


def model_names(entry: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for target, key in (("bash", "command"), ("python", "call"), ("python", "attribute")):
        for name in listed(entry.get(key))[:2]:
            short, is_script = re.subn(r"^(node:|npm:|globalThis\.|builtins\.[A-Z]\w+)", "", name)
            if is_script:
                yield "javascript", short
            elif name.startswith("safe/"):
                yield "safe", name.removeprefix("safe/")
            else:
                yield target, name.removeprefix("builtins.")


def main(out: Path) -> None:
    seeds = [*from_tests(), *from_projects(), *from_seed_files()]
    names = defaultdict(set)
    for section, entry in rule_entries():
        seeds += from_rule(section, entry)
        for target, name in model_names(entry):
            names[target].add(name)

    for target in (path.stem for path in FUZZ.glob("targets/*.c")):
        shutil.rmtree(out / target, ignore_errors=True)
        (out / target).mkdir(parents=True)
        for seed in (seed for owner, seed in seeds if owner == target):
            data = seed.encode(errors="surrogatepass") if isinstance(seed, str) else seed
            (out / target / hashlib.sha1(data).hexdigest()).write_bytes(data)
        sources = [target, *BORROWED.get(target, [])]
        written = [(FUZZ / f"dictionaries/{source}.dict").read_text() for source in sources]
        modelled = [f'"{name}"\n' for name in sorted(names[target]) if len(name) < 64]
        (out / f"{target}.dict").write_text("".join(written + modelled))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
