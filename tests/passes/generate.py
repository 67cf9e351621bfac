"""Seeded programs with no undefined behaviour, made to give one pass work.

Variables live in allocas, and mem2reg turns them into PHIs. A subclass supplies the statements;
the control flow around them is random.
"""

import itertools
import random

from support.programs import llvm

MEMORY_WORDS = 64
PRELUDE = """
@format = constant [6 x i8] c"%llx\\0A\\00"
@state = global i32 1
@arena = global [1048576 x i8] zeroinitializer
declare i32 @printf(ptr, ...)

define void @show(i64 %x) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %x)
  ret void
}

define i32 @roll(i32 %sides) {
  %old = load i32, ptr @state
  %scaled = mul i32 %old, 1664525
  %new = add i32 %scaled, 1013904223
  store i32 %new, ptr @state
  %high = lshr i32 %new, 16
  %result = urem i32 %high, %sides
  ret i32 %result
}
"""


class Generator:
    variables = {}  # name: type

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.numbers = itertools.count()
        self.lines = []

    def emit(self, line):
        self.lines.append(line)

    def value(self, instruction):
        name = f"%t{next(self.numbers)}"
        self.emit(f"{name} = {instruction}")
        return name

    def pick(self, *choices):
        return self.random.choice(choices)

    def read(self, variable):
        return self.value(f"load {self.variables[variable]}, ptr %{variable}")

    def write(self, variable, value):
        self.emit(f"store {self.variables[variable]} {value}, ptr %{variable}")

    def roll(self, sides):
        return self.value(f"call i32 @roll(i32 {sides})")

    def address(self):
        word = self.random.randrange(MEMORY_WORDS - 4)
        return self.value(f"getelementptr i32, ptr @memory, i64 {word}")

    def labels(self, count):
        return [f"b{next(self.numbers)}" for _ in range(count)]

    def branch(self, depth):
        *arms, join = self.labels(self.pick(2, 3, 3, 4))
        default = self.pick(join, arms[0])
        cases = " ".join(f"i32 {n}, label %{arm}" for n, arm in enumerate(arms))
        self.emit(f"switch i32 {self.roll(len(arms) + 1)}, label %{default} [{cases}]")
        for arm in arms:
            self.emit(f"{arm}:")
            self.block(depth + 1)
            self.emit(f"br label %{join}")
        self.emit(f"{join}:")

    def loop(self, depth):
        head, end = self.labels(2)
        counter = f"%laps{depth}"
        self.emit(f"store i32 {self.pick(1, 2, 4)}, ptr {counter}\nbr label %{head}\n{head}:")
        self.block(depth + 1)
        left = self.value(f"sub i32 {self.value(f'load i32, ptr {counter}')}, 1")
        self.emit(f"store i32 {left}, ptr {counter}")
        self.emit(f"br i1 {self.value(f'icmp ne i32 {left}, 0')}, label %{head}, label %{end}")
        self.emit(f"{end}:")

    def block(self, depth):
        for _ in range(self.random.randint(1, 3)):
            if depth < 3 and self.random.random() < (0.9, 0.35, 0.15)[depth]:
                self.pick(self.branch, self.loop)(depth)
            else:
                self.statement(self.pick(*self.variables))

    def function(self, name):
        self.emit(f"define void @{name}() {{")
        for variable, kind in {**self.variables, **{f"laps{n}": "i32" for n in range(3)}}.items():
            self.emit(f"%{variable} = alloca {kind}")
        self.start()
        self.block(0)
        for variable in self.variables:
            self.show(variable)
        self.emit("ret void\n}")

    def main(self, names):
        self.emit("define i32 @main() {")
        for name in names * 3:
            self.emit(f"call void @{name}()")
            self.emit("call void @show_memory()")
        self.emit("ret i32 0\n}\ndefine void @show_memory() {")
        for word in range(0, MEMORY_WORDS, 2):
            address = self.value(f"getelementptr i32, ptr @memory, i64 {word}")
            self.emit(f"call void @show(i64 {self.value(f'load i64, ptr {address}')})")
        self.emit("ret void\n}")

    def module(self, n_functions):
        words = ", ".join(f"i32 {self.random.getrandbits(30)}" for _ in range(MEMORY_WORDS))
        self.emit(f"{PRELUDE}\n@memory = global [{MEMORY_WORDS} x i32] [{words}], align 16")
        names = [f"f{n}" for n in range(n_functions)]
        for name in names:
            self.function(name)
        self.main(names)
        return llvm("opt", "-passes=mem2reg", "-S", stdin="\n".join(self.lines)).stdout


class Punning(Generator):
    """Values that are loaded, stored and reinterpreted, and seldom computed with."""

    variables = {"a": "i32", "b": "i32", "c": "float", "d": "i64", "e": "double"}
    other = {"i32": "float", "float": "i32", "i64": "double", "double": "i64"}

    def start(self):
        for variable in self.variables:
            self.load(variable, self.variables[variable])

    def statement(self, variable):
        actions = [self.load, self.extract, self.constant, self.pun, self.store, self.copy]
        self.pick(*actions * 3, self.volatile)(variable, self.variables[variable])

    def load(self, variable, kind):
        self.write(variable, self.value(f"load {kind}, ptr {self.address()}, align 4"))

    def volatile(self, variable, kind):
        self.write(variable, self.value(f"load volatile {kind}, ptr {self.address()}, align 4"))

    def extract(self, variable, kind):
        vector = self.value(f"load <2 x {kind}>, ptr {self.address()}, align 4")
        self.write(variable, self.value(f"extractelement <2 x {kind}> {vector}, i32 1"))

    def constant(self, variable, kind):
        self.write(variable, f"{self.random.randrange(-99, 99)}{'' if kind[0] == 'i' else '.5'}")

    def pun(self, variable, kind):
        other = self.other[kind]
        made = self.value(f"{'zext' if other[0] == 'i' else 'uitofp'} i8 {self.byte()} to {other}")
        loaded = self.value(f"load {other}, ptr {self.address()}, align 4")
        source = self.pick(made, loaded)
        self.write(variable, self.value(f"bitcast {other} {source} to {kind}"))

    def byte(self):
        return self.value(f"trunc i32 {self.roll(256)} to i8")

    def copy(self, variable, kind):
        names = [name for name, its in self.variables.items() if its in (kind, self.other[kind])]
        source = self.pick(*names)
        value = self.read(source)
        if self.variables[source] != kind:
            value = self.value(f"bitcast {self.other[kind]} {value} to {kind}")
        self.write(variable, value)

    def store(self, variable, kind):
        self.emit(f"store {kind} {self.read(variable)}, ptr {self.address()}, align 4")

    def show(self, variable):
        kind = self.variables[variable]
        other = self.other[kind]
        value = self.value(f"bitcast {kind} {self.read(variable)} to {other}")
        if self.pick(True, False):
            value = self.value(f"freeze {other} {value}")  # a use that anchors the bitcast
        self.emit(f"store {other} {value}, ptr {self.address()}, align 4")
        self.emit("call void @show_memory()")


class Pointers(Generator):
    """Pointers that wander from the middle of @arena, in steps too small to leave it."""

    variables = {"p": "ptr", "q": "ptr"}

    def start(self):
        middle = self.value("freeze ptr getelementptr (i8, ptr @arena, i64 524288)")
        self.usual_step = self.pick("i8, {}, i64 1", "i32, {}, i64 -3", "i16, {}, i32 2")
        for variable in self.variables:
            self.write(variable, middle)
            self.step(variable)

    def statement(self, variable):
        self.pick(*[self.step] * 6, self.copy, self.show)(variable)

    def unusual_step(self):
        index = self.value(f"sub i32 {self.roll(7)}, 3")
        byte = self.pick(100, 127, -128)
        return self.pick(
            f"i32, {{}}, i32 {index}",
            f"i8, {{}}, i8 {byte}",
            f"[4 x i32], {{}}, i64 0, i32 {self.roll(4)}",
            "[2 x [4 x i32]], {}, i64 1, i64 1",
            f"{{{{i8, i32}}}}, {{}}, i64 0, i32 {self.pick(0, 1)}",
        )

    def step(self, variable):
        step = self.usual_step if self.random.random() < 0.65 else self.unusual_step()
        operands = step.format(f"ptr {self.read(variable)}")
        flags = self.pick("", "inbounds", "inbounds", "nusw")
        self.write(variable, self.value(f"getelementptr {flags} {operands}"))

    def copy(self, variable):
        self.write(variable, self.read(self.pick(*self.variables)))

    def show(self, variable):
        self.step(variable)
        address = self.value(f"ptrtoint ptr {self.read(variable)} to i64")
        offset = self.value(f"sub i64 {address}, ptrtoint (ptr @arena to i64)")
        self.emit(f"call void @show(i64 {offset})")


class Vectors(Generator):
    """Vectors of 96 bits, so that any can be bitcast to any other."""

    shapes = {"a": (3, 32), "b": (3, 32), "c": (6, 16), "d": (2, 48), "e": (12, 8)}
    variables = {name: f"<{lanes} x i{width}>" for name, (lanes, width) in shapes.items()}

    def start(self):
        for variable in self.variables:
            self.write(variable, self.load(*self.shapes[variable]))

    def statement(self, variable):
        lanes, width = self.shapes[variable]
        actions = (self.arithmetic, self.choose, self.floats, self.shuffle, self.move_lane)
        actions += (self.intrinsic, self.store, self.addresses)
        self.write(variable, self.pick(*actions)(lanes, width))

    def load(self, lanes, width):
        return self.value(f"load <{lanes} x i{width}>, ptr {self.address()}, align 4")

    def operand(self, lanes, width):
        source = self.pick(*self.variables)
        value = self.read(source)
        if self.shapes[source] == (lanes, width) and self.random.random() < 0.9:
            return value
        return self.value(f"bitcast {self.variables[source]} {value} to <{lanes} x i{width}>")

    def typed(self, lanes, width):
        return f"<{lanes} x i{width}> {self.operand(lanes, width)}"

    def arithmetic(self, lanes, width):
        operation = self.pick("add", "sub", "mul", "xor", "lshr", "ashr", "urem")
        # No variable is ever all constant: LLVM 22 misfolds a bitcast from 2 lanes to 3.
        numbers = (f"i{width} {self.random.randrange(1, 99)}" for _ in range(lanes))
        right = self.pick(f"<{', '.join(numbers)}>", self.operand(lanes, width))
        if operation in ("lshr", "ashr", "urem"):
            right = self.value(f"and <{lanes} x i{width}> {right}, splat (i{width} 3)")
            right = self.value(f"add nuw nsw <{lanes} x i{width}> {right}, splat (i{width} 1)")
        return self.value(f"{operation} {self.typed(lanes, width)}, {right}")

    def choose(self, lanes, width):
        predicate = self.pick("slt", "ugt")
        mask = self.value(f"icmp {predicate} {self.typed(lanes, width)}, zeroinitializer")
        bits = self.value(f"bitcast <{lanes} x i1> {mask} to i{lanes}")
        any_set = self.value(f"icmp ne i{lanes} {bits}, 0")
        condition = self.pick(f"<{lanes} x i1> {mask}", f"i1 {any_set}")
        arms = f"{self.typed(lanes, width)}, {self.typed(lanes, width)}"
        return self.value(f"select {condition}, {arms}")

    def floats(self, lanes, width):
        kind = f"<{lanes} x double>"
        value = self.value(f"sitofp {self.typed(lanes, width)} to {kind}")
        value = self.value(f"fmul nnan {kind} {value}, splat (double 0.75)")
        value = self.value(f"fneg {kind} {value}")
        return self.value(f"fptosi {kind} {value} to <{lanes} x i{width}>")

    def shuffle(self, lanes, width):
        mask = ", ".join(f"i32 {self.random.randrange(2 * lanes)}" for _ in range(lanes))
        inputs = f"{self.typed(lanes, width)}, {self.typed(lanes, width)}"
        return self.value(f"shufflevector {inputs}, <{lanes} x i32> <{mask}>")

    def index(self, lanes):
        narrow = self.value(f"trunc i32 {self.roll(2)} to i1")
        known = self.random.randrange(lanes)
        return self.pick(f"i32 {known}", f"i64 {known}", f"i32 {self.roll(lanes)}", f"i1 {narrow}")

    def move_lane(self, lanes, width):
        lane = self.value(f"extractelement {self.typed(lanes, width)}, {self.index(lanes)}")
        target = self.typed(lanes, width)
        return self.value(f"insertelement {target}, i{width} {lane}, {self.index(lanes)}")

    def intrinsic(self, lanes, width):
        name = self.pick("smax", "uadd.sat", "ctlz", "abs")
        last = "i1 false" if name in ("ctlz", "abs") else self.typed(lanes, width)
        callee = f"<{lanes} x i{width}> @llvm.{name}.v{lanes}i{width}"
        return self.value(f"call {callee}({self.typed(lanes, width)}, {last})")

    def store(self, lanes, width):
        volatile = self.pick("", "", "volatile")
        self.emit(f"store {volatile} {self.typed(lanes, width)}, ptr {self.address()}, align 4")
        return self.load(lanes, width)

    def addresses(self, lanes, width):
        pointers = self.value(f"getelementptr i16, ptr null, {self.typed(lanes, width)}")
        return self.value(f"ptrtoint <{lanes} x ptr> {pointers} to <{lanes} x i{width}>")

    def show(self, variable):
        lanes, width = self.shapes[variable]
        vector = f"{self.variables[variable]} {self.read(variable)}"
        for lane in self.random.sample(range(lanes), self.pick(1, lanes, lanes)):
            value = self.value(f"extractelement {vector}, i32 {lane}")
            self.emit(f"call void @show(i64 {self.value(f'zext i{width} {value} to i64')})")
