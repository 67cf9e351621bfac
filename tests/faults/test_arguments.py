"""Whatever is typed as an argument of `run` gives a value or a refusal that names it.

LLVM's parser reads it in the worker, so this fuzzes whole runs. PHISTEP_ARGUMENT_SEEDS sets how
many.
"""

import json
import os
import random

import pytest
from support.programs import cli

VALUES = {
    "i8": ["17", "i8 -128", "poison", "undef", "u0xff", "ptrtoint (ptr @table to i8)"],
    "i128": ["170141183460469231731687303715884105727", "add (i128 1, i128 2)"],
    "double": ["1.5e308", "0x7FF8000000000001", "bitcast (i64 1 to double)"],
    "ptr": ["null", "fresh", "@table", "@f", "getelementptr inbounds (i16, ptr @table, i64 2)"],
    "<2 x i8>": ["<i8 1, i8 poison>", "splat (i8 3)", "zeroinitializer"],
    "[2 x i8]": ['c"a\\00"', "[i8 1, i8 2]"],
    "{ i1, ptr }": ["{ i1 true, ptr @table }", "{ i1 0, ptr inttoptr (i64 8 to ptr) }"],
}
WORDS = [
    *"@absent @0 %x %0 !0 !{} #0 $c none void label token metadata".split(),
    *'(){}<>[],;"é',
    *["\n", "i8388608", "[4294967296 x i8]", "<vscale x 2 x i8>", "%T", "ptr addrspace(1)"],
    *["blockaddress(@f, %entry)", "blockaddress(@absent, %b)", "dso_local_equivalent @absent"],
    *["no_cfi @f", 'asm "", ""', "ptrauth (ptr @f, i32 0)", 'target("t") zeroinitializer'],
]
MODULE = """@table = constant [3 x i16] [i16 1, i16 2, i16 3]
define {0} @f({0} %x) {{
entry:
  ret {0} %x
}}"""


def run(kind, text):
    arguments = ("run", "-", "-f", "f", "--json", f"--arg={text}")
    return cli(*arguments, stdin=MODULE.format(kind), status=None)


def assert_answered(kind, text):
    result = run(kind, text)
    if result.returncode == 0:
        answer = json.loads(result.stdout)
        assert answer["outcome"] == "returned" and answer["value"].startswith(kind), text
    else:
        assert result.returncode == 2 and f"“{text}”" in result.stderr, text


def mutate(words, chance):
    others = WORDS + [word for texts in VALUES.values() for text in texts for word in text.split()]
    for _ in range(chance.randint(1, 2)):
        place = chance.randint(0, len(words))
        words[place : place + chance.randint(0, 2)] = chance.sample(others, chance.randint(0, 2))
    return words


@pytest.mark.parametrize("text", ["blockaddress(@absent, %b)", "{" * 100000], ids=["block", "deep"])
def test_what_crashes_llvms_parser(text):
    assert_answered("ptr", text)


def test_bits_that_a_float_cannot_hold_are_no_decimal():
    assert run("float", "0x3FB999999999999A").returncode == 2


@pytest.mark.parametrize("kind", VALUES)
def test_mutations(kind):
    for seed in range(int(os.environ.get("PHISTEP_ARGUMENT_SEEDS", 6))):
        chance = random.Random(f"{kind} {seed}")
        assert_answered(kind, " ".join(mutate(chance.choice(VALUES[kind]).split(), chance)))
