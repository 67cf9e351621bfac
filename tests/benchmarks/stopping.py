"""Times what is asked about an early step beside `opt -S`, and `bisect` beside a script that
bisects over `opt -opt-bisect-limit`.

    stopping.py [WORD...]

Words such as "steps", "bisect", "stb", "duktape", "early" and "grep" pick rows. The programs come
from Debian's libstb-dev and duktape-dev. For "steps", a word may also be a file of IR.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from costs import SKIPPED, report, side_by_side  # noqa: E402
from support.programs import BUILD, CLI, LLVM_VERSION, cli, llvm, llvm_tool, run  # noqa: E402

PLUGIN = BUILD.resolve() / f"tests/benchmarks/libseeded-{LLVM_VERSION}.so"

# Each program ends with 0 if a library and `mix`, where the bug is planted, work.
MIX = "__attribute__((noinline)) unsigned mix(unsigned sum, unsigned n) { return sum * 31 + n; }"
PROGRAMS = {
    "stb": """
        #define STB_IMAGE_IMPLEMENTATION
        #define STB_IMAGE_WRITE_IMPLEMENTATION
        unsigned char *encode(int *size);
        unsigned char *decode(unsigned char *png, int size);
        unsigned mix(unsigned sum, unsigned n);
        int main(void) {
            int size;
            unsigned char *png = encode(&size);
            return mix(1, decode(png, size)[0]) != 38;
        }
        #include <stb/stb_image_write.h>
        unsigned char *encode(int *size) { return stbi_write_png_to_mem("\\7", 1, 1, 1, 1, size); }
        MIX
        #include <stb/stb_image.h>
        unsigned char *decode(unsigned char *png, int size) {
            return stbi_load_from_memory(png, size, &size, &size, &size, 1);
        }""",
    "vorbis": """
        #include <stb/stb_vorbis.h>
        MIX
        int main(void) {
            int channels, rate;
            short *samples;
            const unsigned char *ogg = (const unsigned char *)"OggS";
            return mix(1, stb_vorbis_decode_memory(ogg, 4, &channels, &rate, &samples)) != 30;
        }""",
    "duktape": """
        #include "/usr/share/duktape/duktape.c"
        MIX
        int main(void) {
            duk_context *context = duk_create_heap_default();
            duk_eval_string(context, "[1, 2, 4].reduce(function (a, b) { return a + b; })");
            return mix(1, duk_get_int(context, -1)) != 38;
        }""",
}
TESTS = {
    "grep": """sed -n '/^define.*@mix(/,/^}/{p;/^}/q}' "$1" | { ! grep -q xor; }""",
    "run": f'{llvm_tool("clang")} -w -O0 "$1" -lm -o program && ./program',
}
PLACES = ["early", "middle", "late"]


def pick(choices):
    return [choice for choice in choices if choice in sys.argv] or list(choices)


def compile_program(name):
    flags = "-O2 -w -Xclang -disable-llvm-passes -S -emit-llvm -x c - -o".split()
    llvm("clang", *flags, f"{name}.ll", stdin=PROGRAMS[name].replace("MIX", MIX))
    return Path(f"{name}.ll")


def measure_early_step(source):
    """With -f, of the first function that has ten steps."""
    opt = (llvm_tool("opt"), "-S", source)
    command = [CLI, "steps", "--json", source, "-p", "O2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as listing:
        seen = []
        while len(seen) < 10 or seen.count(seen[-1]) < 10:
            seen.append(json.loads(listing.stdout.readline())["function"])
        listing.kill()
    rows = [(name, *only) for name in ("show", "emit") for only in ((), ("-f", seen[-1]))]
    commands = [(CLI, *row, source, "-p", "O2", "--step", 10) for row in rows]
    peer, *ours = side_by_side(opt, *commands, rounds=3)
    for row, cost in zip(rows, ours):
        report(" ".join(row), cost.seconds, peer.seconds, "s", "opt -S; at most 2")


def seeding(seed):
    return "-seed-kind=change-opcode", "-seed-function=mix", f"-seed={seed}"


def optimise(source, seed, limit, log=subprocess.DEVNULL):
    command = [llvm_tool("opt"), f"-load-pass-plugin={PLUGIN}", *seeding(seed), "-O2", "-S", source]
    command += [f"-opt-bisect-limit={limit}", "-o", "limited.ll"]
    return subprocess.run(command, stderr=log, check=True, text=True).stderr


def passes_test():
    return run("sh", "test", "limited.ll", status=None).returncode == 0


def bisect_by_script(source, seed):
    """Returns the number of the pass, and how many there are."""
    optimise(source, seed, 0)
    assert passes_test()
    passing = 0
    failing = n_passes = optimise(source, seed, 2**31 - 2, subprocess.PIPE).count("BISECT")
    assert not passes_test()
    while passing + 1 < failing:
        limit = (passing + failing) // 2
        optimise(source, seed, limit)
        passing, failing = (limit, failing) if passes_test() else (passing, limit)
    return failing, n_passes


def measure_bisect(source, seed, what):
    start = time.perf_counter()
    options = [f"--llvm-option={option}" for option in seeding(seed)]
    options += ["--load-pass-plugin", PLUGIN, "--test", "sh test", "--json"]
    found = json.loads(cli("bisect", source, "-p", "O2", *options).stdout)
    middle = time.perf_counter()
    number, n_passes = bisect_by_script(source, seed)
    assert found["function"] == "mix" and "Seeded" in found["pass"] and "xor" in found["summary"]
    what += f" ({number / n_passes:.0%} of passes, step {found['step']}, {found['runs']} runs)"
    report(what, middle - start, time.perf_counter() - middle, "s", "the script; at most 0.5")


def measure_bisects(source):
    n_places = int(re.search(r"places: (\d+)", optimise(source, 0, -1, subprocess.PIPE))[1])
    seeds = dict(zip(PLACES, (1, (n_places + 1) // 2, n_places)))
    for test in pick(TESTS):
        Path("test").write_text(TESTS[test])
        for place in pick(PLACES):
            measure_bisect(source, seeds[place], f"bisect, {test}, {place}")


def main():
    files = [Path(word).resolve() for word in sys.argv if word.endswith(".ll")]
    if not all(map(os.path.exists, ("/usr/include/stb", "/usr/share/duktape"))):
        print("Install libstb-dev and duktape-dev.")
        return SKIPPED
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for source in files or map(compile_program, pick(PROGRAMS)):
            print(source.name)
            if "steps" in pick(["steps", "bisect"]):
                measure_early_step(source)
            if "bisect" in pick(["steps", "bisect"]) and not files:
                measure_bisects(source)
    return 0


if __name__ == "__main__":
    sys.exit(main())
