#!/usr/bin/env python3
"""Resolves the names in hooks.def to this LLVM's symbols, and writes what the build needs of them.

usage: find-hooks.py NM VERSION_NODE HOOKS_DEF WRAPPERS FLAGS HIDDEN STAND_IN ITS_MAP ARCHIVE...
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


def symbols_by_name(nm: str, archives: list[str]) -> dict[str, set[str]]:
    symbols: dict[str, set[str]] = defaultdict(set)
    for symbol, signature in zip(list_symbols(nm, archives), list_symbols(nm, archives, "-C")):
        if signature.startswith("llvm::") and not symbol.startswith("_ZZ"):
            symbols[signature.split("(")[0].replace("llvm::", "")].add(symbol)
    return symbols


def resolve(table: Path, symbols: dict[str, set[str]]) -> dict[str, str]:
    """Maps each symbol to its line of hooks.inc."""
    hooks = {}
    for macro, pattern, rest in re.findall(r'^(\w+)\("(.*?)"(.*)\)$', table.read_text(), re.M):
        found = sorted((s, n) for n in fnmatch.filter(symbols, pattern) for s in symbols[n])
        if pattern.startswith(("LLVM", "ir_")):
            found = [(pattern, pattern)]
        if not found:
            print(f"{table}: warning: this LLVM has no {pattern}; steps will be coarser")
        hooks.update({symbol: f'{macro}({symbol}, "{name}"{rest})' for symbol, name in found})
    return hooks


def main(nm: str, version_node: str, table: str, *paths: str) -> None:
    hooks = resolve(Path(table), symbols_by_name(nm, list(paths[5:])))
    outputs = [
        list(hooks.values()),
        [f"--wrap={symbol}" for symbol in hooks],
        # A plugin finds the hooked functions only in the stand-in, which jumps to their wrappers.
        ["{ local:", *(f"{symbol};" for symbol in hooks), "};"],
        [f"void __wrap_{s}(void), {s}(void); void {s}(void) {{ __wrap_{s}(); }}" for s in hooks],
        [f"{version_node} {{ global: *; }};"],
    ]
    for path, lines in zip(paths, outputs):
        Path(path).write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
