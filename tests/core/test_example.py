"""The example in docs/library.md compiles and does what the page says."""

import re

from support.ir_text import bodies
from support.programs import BUILD, ROOT, cli, run, steps


def test_example():
    (source,) = re.findall(r"```c\n(.*?)```", (ROOT / "docs/library.md").read_text(), re.S)
    library = BUILD / "src/engine"
    flags = [f"-I{ROOT}/src", f"-L{library}", f"-Wl,-rpath,{library}", "-lphistep"]
    flags += run("pkg-config", "--cflags", "--libs", "gio-2.0").stdout.split()
    run("cc", "-Wall", "-Werror", "-xc", "-", "-o", "example", *flags, stdin=source)

    arguments = ["program.ll", "-p", "sroa,instcombine"]
    lines = [f"{step['step']} {step['pass']}: {step['summary']}" for step in steps(*arguments)]
    lines += bodies(cli("show", *arguments).stdout)
    assert run("./example", "program.ll", "sroa,instcombine").stdout == "\n".join(lines) + "\n"
    assert "Unknown pass" in run("./example", "program.ll", "nonsense", status=2).stderr
