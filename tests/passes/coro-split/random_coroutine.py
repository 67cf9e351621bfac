"""Writes a seeded coroutine with a tangled control flow, and a main() that drives it.

Its variables are allocas, so that `sroa` turns them into a web of PHIs. With `plain=True` the same
program is an ordinary function, which asks at each suspend point whether to go on. That version
owes nothing to any coroutine pass.
"""

import random

N_VARIABLES = 4
SUPPORT = r"""
@format = constant [4 x i8] c"%d\0A\00"
@resumes = global i32 0
@fuel = global i32 0
@watched = global ptr null
declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @__gxx_personality_v0(...)

define i32 @show(i32 %value) noinline {
  %junk = alloca [512 x i8]
  call void @llvm.memset.p0.i64(ptr %junk, i8 90, i64 512, i1 true)
  call i32 (ptr, ...) @printf(ptr @format, i32 %value)
  %mixed = mul i32 %value, 31
  ret i32 %mixed
}

define i1 @take(ptr %counter) noinline {
  %left = load i32, ptr %counter
  %less = sub i32 %left, 1
  store i32 %less, ptr %counter
  %any = icmp sgt i32 %left, 0
  ret i1 %any
}

define i32 @main() {
entry:
  br label %again
again:
  %round = phi i32 [ 0, %entry ], [ %next, %again ]
  store i32 %round, ptr @resumes
  store i32 40, ptr @fuel
  call void @drive(i32 %round)
  %next = add i32 %round, 3
  %more = icmp ult i32 %next, 20
  br i1 %more, label %again, label %done
done:
  ret i32 0
}
"""
PLAIN_DRIVER = """
define void @drive(i32 %input) {
  call ptr @subject(i32 %input)
  ret void
}
define i8 @decide(i1 %final) {
  call i32 @show(i32 -1)
  %any = call i1 @take(ptr @resumes)
  %go = select i1 %final, i1 false, i1 %any
  %way = select i1 %go, i8 0, i8 1
  ret i8 %way
}
"""
DRIVER = """
define void @drive(i32 %input) {
entry:
  %handle = call ptr @subject(i32 %input)
  br label %ask
ask:
  call i32 @show(i32 -1)
  %any = call i1 @take(ptr @resumes)
  %final = call i1 @llvm.coro.done(ptr %handle)
  %go = select i1 %final, i1 false, i1 %any
  br i1 %go, label %resume, label %destroy
resume:
  call void @llvm.coro.resume(ptr %handle)
  br label %ask
destroy:
  call void @llvm.coro.destroy(ptr %handle)
  ret void
}
"""


class Writer:
    def __init__(self, seed, plain):
        self.random = random.Random(seed)
        self.plain = plain
        self.lines = []
        self.n_blocks = self.random.randint(2, 9)

    def add(self, line):
        self.lines.append(line)

    def define(self, instruction):
        name = f"%t{len(self.lines)}"
        self.add(f"{name} = {instruction}")
        return name

    def label(self):
        return f"l{len(self.lines)}"

    def variable(self):
        return f"%v{self.random.randrange(N_VARIABLES)}"

    def place(self):
        kind = self.random.randrange(10)
        if kind == 0:
            index = self.define(f"and i32 {self.read()}, 3")
            return self.define(f"getelementptr i32, ptr %array, i32 {index}")
        if kind == 1:
            return self.define(f"load ptr, ptr {self.random.choice(['@watched', '%pointer'])}")
        return "%early" if kind == 2 else self.variable()

    def read(self):
        return self.define(f"load i32, ptr {self.place()}")

    def target(self):
        return f"%b{self.random.randrange(self.n_blocks)}"

    def statement(self):
        kind = self.random.randrange(6)
        value = self.read()
        if kind == 0:
            value = self.define(f"call i32 @show(i32 {value})")
        elif kind == 1:
            after = self.label()
            edges = f"to label %{after} unwind label %pad"
            value = self.define(f"invoke i32 @show(i32 {value}) {edges}")
            self.add(f"{after}:")
        elif kind == 2:
            self.add(f"store ptr {self.random.choice(['%early', '%array'])}, ptr %pointer")
        elif kind == 3:
            value = self.define(f"add i32 {value}, {self.read()}")
        self.add(f"store i32 {value}, ptr {self.place()}")

    def suspend(self, resume, destroy, final="false"):
        callee = "@decide(" if self.plain else "@llvm.coro.suspend(token none, "
        way = self.define(f"call i8 {callee}i1 {final})")
        if self.random.randrange(4):
            self.add(f"switch i8 {way}, label %pause [i8 0, label {resume} i8 1, label {destroy}]")
            return
        awake = self.label()
        self.add(f"br i1 {self.define(f'icmp eq i8 {way}, -1')}, label %pause, label %{awake}")
        self.add(f"{awake}:")
        self.add(f"br i1 {self.define(f'icmp eq i8 {way}, 0')}, label {resume}, label {destroy}")

    def block(self, number):
        self.add(f"b{number}:")
        for _ in range(self.random.randrange(4)):
            self.statement()
        going = self.label()
        self.add(f"br i1 {self.define('call i1 @take(ptr @fuel)')}, label %{going}, label %final")
        self.add(f"{going}:")
        onward = f"%b{(number + 1) % self.n_blocks}"
        if self.random.randrange(2):
            self.suspend(self.random.choice([onward, self.target()]), "%cleanup")
        else:
            low = self.define(f"trunc i32 {self.read()} to i1")
            self.add(f"br i1 {low}, label {onward}, label {self.target()}")

    def prologue(self):
        self.add("%array = alloca [4 x i32], align 16\n%pointer = alloca ptr\n%shared = alloca i32")
        self.add("%early = getelementptr i32, ptr %array, i32 2")
        self.add("store [4 x i32] [i32 5, i32 6, i32 7, i32 8], ptr %array")
        for i in range(N_VARIABLES):
            self.add(f"%v{i} = alloca i32")
            self.add(f"store i32 {self.define(f'add i32 %input, {i}')}, ptr %v{i}")
        if self.plain:
            self.add("%frame = call ptr @malloc(i64 1)")
        else:
            self.add("%id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)")
            self.add("%size = call i64 @llvm.coro.size.i64()")
            self.add("%memory = call ptr @malloc(i64 %size)")
            self.add("%frame = call ptr @llvm.coro.begin(token %id, ptr %memory)")
        self.add("store i32 9, ptr %shared\nstore ptr %shared, ptr @watched")
        self.add("store ptr %early, ptr %pointer\nbr label %b0")

    def epilogue(self):
        self.add("final:")
        self.suspend("%never", "%cleanup", final="true")
        self.add("never:\nunreachable\npad:\nlandingpad { ptr, i32 } cleanup\nbr label %cleanup")
        self.add("cleanup:")
        for _ in range(3):
            self.define(f"call i32 @show(i32 {self.read()})")
        self.add("call void @free(ptr %frame)\nbr label %pause\npause:")
        if not self.plain:
            self.add("call void @llvm.coro.end(ptr %frame, i1 false, token none)")
        self.add("ret ptr %frame")


def write_program(seed, plain=False):
    writer = Writer(seed, plain)
    writer.prologue()
    for number in range(writer.n_blocks):
        writer.block(number)
    writer.epilogue()

    mark = "" if plain else "presplitcoroutine"
    head = f"define ptr @subject(i32 %input) {mark} personality ptr @__gxx_personality_v0 {{"
    body = "\n".join([head, "entry:", *writer.lines, "}"])
    return SUPPORT + (PLAIN_DRIVER if plain else DRIVER) + body
