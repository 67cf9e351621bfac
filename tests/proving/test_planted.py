"""Plants bugs in small random functions. An interpreter of its own, which tries every input, says
which of them change behaviour."""

import itertools
import json
import os
import random
import re
from collections import Counter

from support.programs import cli, plugin

N_FUNCTIONS = int(os.environ.get("PHISTEP_PLANTED", 60))
WIDTH = 3
SIZE = 1 << WIDTH
FLAGS = {"add": ["nsw", "nuw"], "sub": ["nsw", "nuw"], "mul": ["nsw", "nuw"], "shl": ["nuw"],
         "lshr": ["exact"], "udiv": ["exact"], "and": [], "or": [], "xor": []}


def make_function(name, rng):
    """A diamond within a loop of two laps, with memory and an outside call."""
    lines, numbers = [], itertools.count()

    def fill(values):
        values = list(values)

        def pick():
            return rng.choice(values[-4:]) if rng.random() < 0.7 else str(rng.randrange(1, 4))

        for _ in range(rng.randint(1, 3)):
            own, kind = f"%v{next(numbers)}", rng.random()
            if kind < 0.1:
                lines.append(f"store i3 {pick()}, ptr @cell")
                continue
            if kind < 0.2:
                lines.append(f"{own} = load i3, ptr @cell")
            elif kind < 0.35:
                lines.append(f"{own}c = icmp ult i3 {values[-1]}, {pick()}")
                lines.append(f"{own} = select i1 {own}c, i3 {pick()}, i3 {pick()}")
            else:
                op = rng.choice(list(FLAGS))
                flags = "".join(f" {flag}" for flag in FLAGS[op] if rng.random() < 0.2)
                lines.append(f"{own} = {op}{flags} i3 {rng.choice(values)}, {pick()}")
            values.append(own)
        return values

    lines += ["entry:", "br label %head", "head:", "%lap = phi i3 [ 0, %entry ], [ 1, %join ]",
              "%kept = phi i3 [ %a, %entry ], [ %met, %join ]"]
    head = fill(["%a", "%b", "%kept"])
    lines += [f"%c = icmp slt i3 {rng.choice(head)}, 1",
              "br i1 %c, label %side, label %join", "side:"]
    side = fill(head)
    lines += [f"call void @show(i3 {rng.choice(side)})", "br label %join", "join:",
              f"%met = phi i3 [ {side[-1]}, %side ], [ {head[-1]}, %head ]",
              "%again = icmp eq i3 %lap, 0", "br i1 %again, label %head, label %exit", "exit:"]
    lines.append(f"ret i3 {fill(head + ['%met'])[-1]}")
    return f"define i3 @{name}(i3 %a, i3 %b) {{\n" + "\n".join(lines) + "\n}\n"


def signed(number):
    return number - SIZE if number >= SIZE // 2 else number


def calculate(op, flags, a, b):
    """None is poison."""
    if op == "udiv" and not b:
        raise ArithmeticError
    if a is None or b is None or (op in ("shl", "lshr") and b >= WIDTH):
        return None
    if op == "icmp":
        a, b = (signed(a), signed(b)) if flags[0][0] == "s" else (a, b)
        answers = {"eq": a == b, "ne": a != b, "lt": a < b, "le": a <= b, "gt": a > b, "ge": a >= b}
        return int(answers[flags[0][-2:]])

    def exactly(x, y):
        return {"add": x + y, "sub": x - y, "mul": x * y, "shl": x << b, "lshr": x >> b,
                "udiv": x // (b or 1), "and": x & y, "or": x | y, "xor": x ^ y}[op]

    result = exactly(a, b) % SIZE
    breaks = {"nuw": exactly(a, b) != result,
              "nsw": exactly(signed(a), signed(b)) != signed(result),
              "exact": a % ((1 << b if op == "lshr" else b) or 1) != 0}
    return None if any(breaks[flag] for flag in flags) else result


def parse(module):
    functions = {}
    for name, body in re.findall(r"define i3 @(\w+)\(.*?\{\n(.*?)\n\}", module, re.S):
        blocks = functions[name] = {}
        for line in filter(None, (line.split(";")[0].strip() for line in body.splitlines())):
            if line.endswith(":"):
                rows = blocks["%" + line[:-1]] = []
                continue
            own, _, rest = re.sub(r", align \d+", "", line).rpartition(" = ")
            words = [word for word in re.findall(r"[%@]?-?\w+", rest)
                     if word not in ("i1", "i3", "label", "ptr", "void")]
            rows.append((own, words[0], words[1:]))
    return functions


def interpret(blocks, a, b, cell):
    """What the caller sees, in order. It may end with "undefined" or "endless"."""
    values, seen, block, previous = {"%a": a, "%b": b, "true": 1, "false": 0}, [], "%entry", None

    def get(word):
        return values[word] if word in values else int(word) % SIZE

    try:
        for _ in range(40):
            values.update({own: get(words[words.index(previous) - 1])
                           for own, op, words in blocks[block] if op == "phi"})
            for own, op, words in blocks[block]:
                if op == "ret":
                    return seen + ["returns", get(words[0]), cell]
                if op == "br":
                    taken = 0 if len(words) == 1 else get(words[0])
                    if taken is None:
                        raise ArithmeticError
                    previous, block = block, words[-1 - taken]
                elif op == "call":
                    seen += ["calls", get(words[1]), cell]
                elif op == "store":
                    cell = get(words[0])
                elif op == "load":
                    values[own] = cell
                elif op == "select":
                    values[own] = None if get(words[0]) is None else get(words[2 - get(words[0])])
                elif op != "phi":
                    values[own] = calculate(op, words[:-2], get(words[-2]), get(words[-1]))
    except ArithmeticError:
        return seen + ["undefined"]
    return seen + ["endless"]


def refines(old, new):
    inputs = [None, *range(SIZE)]
    for arguments in itertools.product(inputs, repeat=3):
        for before, after in itertools.zip_longest(
                interpret(old, *arguments), interpret(new, *arguments), fillvalue="nothing"):
            if before == "undefined":
                break
            if before is not None and before != after:
                return False
    return True


def test_no_wrong_change_is_proved_and_no_right_one_refuted(tmp_path):
    rng = random.Random(N_FUNCTIONS)
    path = tmp_path / "functions.ll"
    path.write_text("@cell = global i3 0\ndeclare void @show(i3) memory(read)\n"
                    + "".join(make_function(f"f{i}", rng) for i in range(N_FUNCTIONS)))
    planted = (path, "-p", "plant", "--load-pass-plugin", plugin("plant"))
    old, new = parse(path.read_text()), parse(cli("emit", *planted).stdout)
    verdicts = {True: [], False: []}
    for line in map(json.loads, cli("prove", "--json", *planted, status=1).stdout.splitlines()):
        is_right = refines(old[line["function"]], new[line["function"]])
        assert line["verdict"] != ("refuted" if is_right else "proved"), line
        assert "crashed" not in line.get("reason", ""), line
        verdicts[is_right].append(line["verdict"])
    print("right:", Counter(verdicts[True]), "wrong:", Counter(verdicts[False]))
    assert verdicts[False].count("refuted") > len(verdicts[False]) / 2 > 0
    assert verdicts[True].count("proved") > len(verdicts[True]) / 3 > 0
