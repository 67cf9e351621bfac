#!/usr/bin/env python3
"""The share of steps that have a reason, and the rules of those that have none."""

import argparse
import json
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from support.programs import BUILD  # noqa: E402

Step = dict[str, Any]
SIGNS = {"insert": "+", "erase": "-", "change": "~", "move": ">"}


def read_steps(file: Path, pipeline: str) -> Iterator[Step]:
    command = [str(BUILD / "src/cli/phistep-cli"), "steps", "--json", str(file)]
    if file.suffix != ".phitrace":
        command += ["-p", pipeline]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        yield from (step for step in map(json.loads, process.stdout or ()) if "edits" in step)
    if process.returncode:
        sys.exit(f"{file}: phistep-cli failed")


def sign(edit: dict[str, Any]) -> str:
    return SIGNS[edit["kind"].partition("-")[0]]


def print_step(step: Step) -> None:
    print(f"\n{step['step']} {step['pass']} [{step['rule']}] {step['summary']}")
    print(f"  {step['entry']}: {step['why']}")
    for edit in step["edits"][:12]:
        if "old_text" in edit:
            print(f"    {edit['old_text']}")
        print(f"  {sign(edit)} {edit['text']}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="C, C++, IR or saved traces")
    parser.add_argument("-p", "--pipeline", default="O2")
    parser.add_argument("-n", "--count", type=int, default=20, help="how many to list")
    parser.add_argument("--entry", help="print random steps of this entry instead; '' for any")
    options = parser.parse_args()

    missing: Counter[str] = Counter()
    found: list[Step] = []
    for file in options.files:
        counts: Counter[str] = Counter()
        for step in read_steps(file, options.pipeline):
            is_rewrite = not step.get("bookkeeping")
            counts.update(steps=1, rewrites=int(is_rewrite), missing=int("entry" not in step))
            if "entry" not in step:
                shape = "".join(sorted(set(map(sign, step["edits"]))))
                missing[f"{step['pass']} {step['rule']} {shape}"] += 1
            elif options.entry in ("", step["entry"]):
                found.append(step)
        shares = [1 - counts["missing"] / max(counts[key], 1) for key in ("steps", "rewrites")]
        print(
            f"{file.name}: {counts['steps']} steps, {shares[0]:.1%} with a reason; "
            f"{counts['rewrites']} that are not bookkeeping, {shares[1]:.1%}"
        )
    if options.entry is None:
        for rule, count in missing.most_common(options.count):
            print(f"{count:7} {rule}")
    for step in random.sample(found, min(options.count, len(found))):
        print_step(step)


if __name__ == "__main__":
    main()
