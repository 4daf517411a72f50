from dataclasses import dataclass


@dataclass
class CodeRunResult:
    output: str
    exit_code: int
