#!/usr/bin/env python3
"""Resolves the names in hooks.def to this LLVM's symbols, and writes what the build needs of them.

usage: find-hooks.py NM VERSION_NODE HOOKS_DEF OUTPUT... ARCHIVE...

What an output holds goes by the end of its name.
"""

import fnmatch
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path


def list_symbols(nm: str, archives: list[str], *options: str) -> list[str]:
    command = [nm, "--defined-only", "--extern-only", "--no-sort", "-j", *options, *archives]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()


def overloads_by_name(nm: str, archives: list[str]) -> dict[str, dict[str, str]]:
    """Maps each function's name to the parameters of each of its symbols."""
    overloads: dict[str, dict[str, str]] = defaultdict(dict)
    for symbol, signature in zip(list_symbols(nm, archives), list_symbols(nm, archives, "-C")):
        if re.match("(non-virtual thunk to )?llvm::", signature) and not symbol.startswith("_ZZ"):
            name, _, parameters = signature.replace("llvm::", "").partition("(")
            overloads[name][symbol] = parameters
    return overloads


def find_symbols(pattern: str, overloads: dict[str, dict[str, str]]) -> list[tuple[str, str]]:
    if pattern.startswith(("LLVM", "ir_")):
        return [(pattern, pattern)]
    names, _, wanted = pattern.partition("(")
    return sorted(
        (symbol, name)
        for name in fnmatch.filter(overloads, names)
        for symbol, parameters in overloads[name].items()
        if parameters.startswith(wanted.removesuffix("...)"))
    )


def resolve(table: Path, overloads: dict[str, dict[str, str]]) -> dict[str, str]:
    """Maps each symbol to its line of hooks.inc."""
    hooks = {}
    for macro, pattern, rest in re.findall(r'^(\w+)\("(.*?)"(.*)\)$', table.read_text(), re.M):
        found = find_symbols(pattern, overloads)
        if not found:
            print(f"{table}: warning: this LLVM has no {pattern}; steps will be coarser")
        hooks.update({symbol: f'{macro}({symbol}, "{name}"{rest})' for symbol, name in found})
    return hooks


def main(nm: str, version_node: str, table: str, *paths: str) -> None:
    archives = [path for path in paths if path.endswith(".a")]
    hooks = resolve(Path(table), overloads_by_name(nm, archives))
    outputs = {
        ".inc": list(hooks.values()),
        ".flags": [f"--wrap={symbol}" for symbol in hooks],
        # A plugin finds the hooked functions only in the stand-in, which jumps to their wrappers.
        ".hidden": ["{ local:", *(f"{symbol};" for symbol in hooks), "};"],
        ".c": [
            f"void __wrap_{s}(void), {s}(void); void {s}(void) {{ __wrap_{s}(); }}" for s in hooks
        ],
        ".map": [f"{version_node} {{ global: *; }};"],
    }
    for output in (Path(path) for path in paths if path not in archives):
        output.write_text("\n".join(outputs[output.suffix]) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
