"""Writes programs with random control flow, which print a hash of the path that they take."""

import random

N_VARIABLES = 3
N_CALLS = 24

# `visit` is the only source of decisions. It ends a call that has run for too long by longjmp, so
# that a function may have endless loops.
RUNTIME = r"""
@hash = global i32 1
@fuel = global i32 0
@escape = global [64 x i64] zeroinitializer, align 16
@format = constant [4 x i8] c"%u\0A\00"

declare i32 @printf(ptr, ...)
declare i32 @_setjmp(ptr) returns_twice
declare void @_longjmp(ptr, i32) noreturn

define i32 @visit(i32 %value, i32 %cost) {
  %old = load i32, ptr @hash
  %mixed = xor i32 %old, %value
  %scaled = mul i32 %mixed, 1664525
  %new = add i32 %scaled, 1013904223
  store i32 %new, ptr @hash
  %fuel = load i32, ptr @fuel
  %left = sub i32 %fuel, %cost
  store i32 %left, ptr @fuel
  %empty = icmp slt i32 %left, 0
  br i1 %empty, label %stop, label %go
stop:
  call void @_longjmp(ptr @escape, i32 1)
  br label %go
go:
  %high = lshr i32 %new, 16
  ret i32 %high
}

define void @try(ptr %function) {
  store i32 200, ptr @fuel
  %escaped = call i32 @_setjmp(ptr @escape)
  %first = icmp eq i32 %escaped, 0
  br i1 %first, label %run, label %done
run:
  %result = call i32 %function()
  call i32 @visit(i32 %result, i32 0)
  br label %done
done:
  ret void
}

define void @test(ptr %function) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @try(ptr %function)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, N_CALLS
  br i1 %more, label %loop, label %done
done:
  %hash = load i32, ptr @hash
  call i32 (ptr, ...) @printf(ptr @format, i32 %hash)
  ret void
}
""".replace("N_CALLS", str(N_CALLS))


def dominators_of(block, graph):
    def reaches_without(avoided):
        seen, pending = {avoided}, [0]
        while pending:
            if (node := pending.pop()) not in seen:
                seen.add(node)
                pending += graph[node]
        return block in seen - {avoided}

    return [node for node in range(1, block + 1) if not reaches_without(node)]


def make_graph(rng):
    """Forward edges, then back edges. In most graphs these go to dominators, which makes loops."""
    size = rng.randint(2, 24)
    span = rng.choice([2, 3, 6, size])
    graph = []
    for block in range(size):
        degree = rng.choice([0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 4]) if block else 2
        targets = [block + rng.randint(1, span) for _ in range(degree)]
        graph.append([target for target in targets if target < size])

    for block in range(1, size):
        if not any(block in targets for targets in graph) and rng.random() < 0.95:
            graph[rng.randrange(max(0, block - span), block)].append(block)

    reducible = rng.random() < 0.8
    for block in rng.choices(range(1, size), k=rng.randint(0, size // 3 + 1)):
        headers = dominators_of(block, graph) if reducible else range(1, block + 1)
        graph[block].insert(rng.randint(0, len(graph[block])), rng.choice(headers))
    return graph


def write_terminator(rng, block, targets):
    labels = [f"label %b{target}" for target in targets]
    if not targets and rng.random() < 0.3:
        return ["call i32 @visit(i32 0, i32 1000)", "unreachable"]
    if not targets:
        return [f"ret i32 %x{block}"]
    if len(targets) == 1:
        return [f"br {labels[0]}"]
    if len(targets) == 2 and rng.random() < 0.9:
        return [f"%c{block} = trunc i32 %r{block} to i1", f"br i1 %c{block}, {', '.join(labels)}"]
    cases = " ".join(f"i32 {number}, {label}" for number, label in enumerate(labels[1:]))
    return [
        f"%s{block} = urem i32 %r{block}, {len(targets)}",
        f"switch i32 %s{block}, {labels[0]} [ {cases} ]",
    ]


def write_function(rng, name):
    variables = [f"%v{number}" for number in range(N_VARIABLES)]
    lines = [f"define i32 @{name}() {{"]
    for block, targets in enumerate(make_graph(rng)):
        lines.append(f"b{block}:")
        if block == 0:
            for variable in variables:
                lines += [f"{variable} = alloca i32", f"store i32 7, ptr {variable}"]
        lines += [
            f"%l{block} = load i32, ptr {rng.choice(variables)}",
            f"%x{block} = add i32 %l{block}, {block}",
            f"%r{block} = call i32 @visit(i32 %x{block}, i32 1)",
        ]
        if rng.random() < 0.5:
            lines.append(f"store i32 %r{block}, ptr {rng.choice(variables)}")
        lines += write_terminator(rng, block, targets)
    return [*lines, "}"]


def write_program(seed, n_functions):
    """The variables are allocas: mem2reg turns them into PHIs."""
    rng = random.Random(seed)
    names = [f"f{number}" for number in range(n_functions)]
    lines = [line for name in names for line in write_function(rng, name)]
    lines += ["define i32 @main() {", *(f"call void @test(ptr @{name})" for name in names)]
    return RUNTIME + "\n".join([*lines, "ret i32 0", "}", ""])
