#!/usr/bin/env python3
"""Resolves the names in hooks.def to this LLVM's symbols.

usage: find-hooks.py NM HOOKS_DEF OUTPUT_INC OUTPUT_LINK_FLAGS ARCHIVE...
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


def main(nm: str, table: str, output: str, link_flags: str, *archives: str) -> None:
    symbols = symbols_by_name(nm, list(archives))
    lines, flags = [], []
    for macro, name, rest in re.findall(r'^(\w+)\("(.*?)"(.*)\)$', Path(table).read_text(), re.M):
        found = sorted(s for match in fnmatch.filter(symbols, name) for s in symbols[match])
        if name.startswith(("LLVM", "ir_")):
            found = [name]
        if not found:
            print(f"{table}: warning: this LLVM has no {name}; steps will be coarser")
        lines += [f'{macro}({symbol}, "{name}"{rest})\n' for symbol in found]
        flags += [f"--wrap={symbol}\n" for symbol in found]
    Path(output).write_text("".join(lines))
    Path(link_flags).write_text("".join(flags))


if __name__ == "__main__":
    main(*sys.argv[1:])
