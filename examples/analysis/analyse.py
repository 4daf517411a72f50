#!/usr/bin/env python3
"""Takes the ten steps of steps.jsonl through one sandbox, as a data agent would, and saves the plot
and the table in the current directory. This Python needs stile, pandas, matplotlib and pip."""

from __future__ import annotations

import json
from pathlib import Path

import index

import stile

HERE = Path(__file__).parent


def analyse(box: stile.Sandbox) -> None:
    box.upload(HERE / "sales.csv")
    for step in map(json.loads, (HERE / "steps.jsonl").read_text().splitlines()):
        report = box.run(step["code"], step["lang"], timeout=step.get("timeout"))
        print(f"-- step {step['id']}: {report.status}")
        print(
            report.stdout,
            report.text,
            f"{report.result}\n" if report.result else "",
            sep="",
            end="",
        )
        for figure in report.displays:
            Path("revenue.png").write_bytes(figure.data)
    box.download("monthly.csv", to="monthly.csv")


def main() -> None:
    with index.serving() as address:
        env = {"PIP_INDEX_URL": f"http://{address}/simple"}
        with stile.Sandbox(allow_hosts=address, env=env) as box:
            analyse(box)


if __name__ == "__main__":
    main()
