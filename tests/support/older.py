"""The tests' IR is written for LLVM 22. This spells it as the LLVM under test does."""

import itertools
import re
import tempfile
from pathlib import Path

from support.programs import LLVM_VERSION

_folder = tempfile.TemporaryDirectory()


def respell(text):
    numbers = itertools.count()
    if LLVM_VERSION < 22:
        text = re.sub(r"(?=call void @llvm\.coro\.end)", lambda _: f"%end.{next(numbers)} = ", text)
        text = text.replace("void @llvm.coro.end", "i1 @llvm.coro.end")
        text = re.sub(r"(call void @llvm\.lifetime\.\w+\.p0\()", r"\1i64 -1, ", text)
        text = re.sub(r"(declare void @llvm\.lifetime\.\w+\.p0\()", r"\1i64, ", text)
    if LLVM_VERSION < 21:
        text = text.replace("captures(none)", "nocapture")
    if LLVM_VERSION < 20:
        text = text.replace(" samesign ", " ")
    return text


def respelled(path):
    """A copy of the file."""
    copy = Path(tempfile.mkdtemp(dir=_folder.name)) / path.name
    copy.write_text(respell(path.read_text()))
    return copy
