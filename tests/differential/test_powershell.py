"""Every call that real PowerShell makes is one that stile foresaw.

The sandbox does not run PowerShell, so one `pwsh` runs all the programs in a scratch folder, with
nothing on its path but the marker. `STILE_PWSH` names it, if it is not on ours.
"""

import os
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from compare import HERE, describe, expected_calls, outcome
from powershell_programs import PowerShell

BUILD = Path(os.environ.get("STILE", HERE.parents[1] / "build" / "stile")).resolve().parent
PWSH = os.environ.get("STILE_PWSH") or shutil.which("pwsh")
PROGRAMS = int(os.environ.get("STILE_PROGRAMS", "100"))
MARKER = """#!/bin/sh\nprintf '%s\\0' "$#" "$@" >>"$CALLS"\n"""
DRIVER = """foreach ($number in 0..($args[0] - 1)) {
    $env:CALLS = "$PWD/$number.calls"
    try { & "./$number.ps1" *> $null } catch { }
}
"""


def real_calls(programs, folder):
    (folder / "bin").mkdir()
    (folder / "bin" / "m").write_text(MARKER)
    (folder / "bin" / "m").chmod(0o755)
    (folder / "driver.ps1").write_text(DRIVER)
    for number, program in enumerate(programs):
        (folder / f"{number}.ps1").write_text(program["code"], "utf-8")
        (folder / f"{number}.calls").touch()
    quiet = {
        "POWERSHELL_TELEMETRY_OPTOUT": "1",
        "POWERSHELL_UPDATECHECK": "Off",
        "DOTNET_EnableDiagnostics": "0",
    }
    driver = f"$env:PATH = './bin'; ./driver.ps1 {len(programs)}"
    subprocess.run(
        [PWSH, "-NoProfile", "-NonInteractive", "-Command", driver],
        cwd=folder,
        env={"HOME": str(folder), "PATH": os.defpath, "LC_ALL": "C.UTF-8", **quiet},
        check=True,
    )
    for number in range(len(programs)):
        fields = (folder / f"{number}.calls").read_text("utf-8").split("\0")[:-1]
        calls = set()
        while fields:
            count = int(fields[0])
            calls.add(("m", *fields[1 : count + 1]))
            del fields[: count + 1]
        yield calls


@pytest.mark.skipif(not PWSH, reason="needs pwsh, which conda-forge has as `powershell`")
def test_generated_programs(tmp_path):
    programs = [
        {"id": f"powershell {seed}", "lang": "powershell", "code": PowerShell(seed).program()}
        for seed in range(PROGRAMS)
    ]
    tally, misses = Counter(), []
    foreseen = expected_calls(BUILD, programs)
    for program, calls, expected in zip(programs, real_calls(programs, tmp_path), foreseen):
        outcomes = {call: outcome(call, expected) for call in calls}
        tally.update(outcomes.values())
        missed = [call for call in sorted(calls) if outcomes[call] == "missed"]
        misses += [describe(call, expected, program) for call in missed[:1]]
    print(dict(tally))
    assert not misses, "\n".join(sorted(misses, key=len))
    # Programs that never ran, or an analysis that knows nothing, would miss nothing either.
    calls = sum(tally.values())
    assert calls > PROGRAMS * 2
    assert tally["exact"] > calls * 0.5
    assert tally["gap"] + tally["unknown"] < calls * 0.05
