"""Step 0 is the input, for every kind of constant and operand that the language has."""

import pytest
from support.ir_text import normalise
from support.programs import LLVM_VERSION, cli, llvm

PRELUDE = """
%pair = type { i8, ptr }
%0 = type { i32 }
@number = global i32 0
@0 = private constant [2 x i16] [i16 1, i16 2]
@"odd name" = external global i8
@other = alias i32, ptr @number
@chosen = ifunc void (), ptr @resolve
declare void @outside()
declare void @take(...)
declare i32 @personality(...)
declare i64 @llvm.read_register.i64(metadata)
declare float @llvm.experimental.constrained.fadd.f32(float, float, metadata, metadata)
!0 = !{!"sp"}
"""

# A block without a name can be mentioned only above its function.
RESOLVER = """
define ptr @resolve() {
  br label %1
1:
  br label %named
named:
  ret ptr @outside
}
"""

CONSTANTS = """
i1 true
i7 -64
i129 340282366920938463463374607431768211455
half 0xH3C00
bfloat 0xR3F80
float 0x7FF8000000000000
double -0.0
x86_fp80 0xK3FFF8000000000000000
fp128 0xL00000000000000003FFF000000000000
ppc_fp128 0xM3FF00000000000000000000000000000
ptr null
ptr addrspace(3) null
i32 undef
i32 poison
target("spirv.Event") zeroinitializer
[3 x i8] c"a;\\22"
[2 x ptr] [ptr @number, ptr @0]
[0 x i8] undef
%pair { i8 1, ptr @"odd name" }
%0 { i32 5 }
<{ i8, i32 }> <{ i8 1, i32 2 }>
{} zeroinitializer
<2 x i32> <i32 1, i32 poison>
<4 x i32> splat (i32 9)
<vscale x 2 x i64> splat (i64 3)
<2 x ptr> <ptr @number, ptr @outside>
<2 x ptr> splat (ptr @0)
ptr @other
ptr @chosen
ptr blockaddress(@resolve, %named)
ptr blockaddress(@resolve, %1)
ptr dso_local_equivalent @outside
ptr no_cfi @outside
ptr ptrauth (ptr @outside, i32 1, i64 77, ptr @number)
i64 ptrtoint (ptr @0 to i64)
i8 trunc (i64 ptrtoint (ptr @number to i64) to i8)
ptr inttoptr (i64 4096 to ptr)
ptr addrspace(1) addrspacecast (ptr @number to ptr addrspace(1))
double bitcast (i64 ptrtoint (ptr @number to i64) to double)
ptr getelementptr inbounds (i16, ptr @0, i64 1)
ptr getelementptr nuw (i8, ptr @number, i64 2)
ptr getelementptr inbounds inrange(0, 2) (i8, ptr @0, i64 2)
i64 sub (i64 ptrtoint (ptr dso_local_equivalent @outside to i64), i64 ptrtoint (ptr @0 to i64))
i64 add nuw (i64 ptrtoint (ptr no_cfi @outside to i64), i64 1)
i64 xor (i64 ptrtoint (ptr blockaddress(@resolve, %1) to i64), i64 1)
""".strip().splitlines()
if LLVM_VERSION >= 22:
    CONSTANTS.append("i64 ptrtoaddr (ptr @number to i64)")

OPERANDS = """
call void dso_local_equivalent @outside()
call void no_cfi @outside()
call void ptrauth (ptr @outside, i32 0)()
call void %p() [ "ptrauth"(i32 0, i64 1) ]
call void @chosen()
call void @outside() [ "deopt"(i32 %n, ptr @0), "a; b"() ]
call void asm sideeffect "nop ; #0 %0 <0x1>", "r,~{memory}"(i32 %n) nounwind
call void (...) @take(ptr byval(%0) %p) "key"="a # b"
call i64 @llvm.read_register.i64(metadata !0)
call float @llvm.experimental.constrained.fadd.f32(float 1.0, float 2.0, {ROUNDING}) strictfp
va_arg ptr %p, i32
atomicrmw volatile add ptr %p, i32 %n syncscope("one thread") acq_rel
cmpxchg weak ptr %p, i32 %n, i32 0 seq_cst monotonic
shufflevector <2 x i8> zeroinitializer, <2 x i8> poison, <2 x i32> <i32 poison, i32 3>
alloca inalloca %pair, i32 %n, addrspace(0)
callbr void asm "", "!i"() to label %a [label %b]\\na:\\nbr label %b\\nb:
indirectbr ptr blockaddress(@f, %a), [label %a]\\na:
switch i32 %n, label %a [i32 1, label %a]\\na:
invoke void @outside() to label %a unwind label %b\\nb:\\n{PAD}\\nbr label %a\\na:
invoke void @outside() to label %a unwind label %b\\nb:\\n{FUNCLET}\\na:
""".strip().splitlines()
PARTS = {
    "{ROUNDING}": 'metadata !"round.dynamic", metadata !"fpexcept.strict"',
    "{PAD}": "landingpad { ptr, i32 } catch ptr @number filter [1 x ptr] [ptr @0]",
    "{FUNCLET}": "%s = catchswitch within none [label %c] unwind to caller\nc:\n"
    "%t = catchpad within %s [ptr null]\ncatchret from %t to label %a",
    "\\n": "\n",
}


def function(name, body):
    for part, text in PARTS.items():
        body = body.replace(part, text)
    header = f"define void @{name}(ptr %p, i32 %n) personality ptr @personality"
    return f"{header} {{\n{body.replace('(@f,', f'(@{name},')}\nret void\n}}\n"


def assert_shown_as_read(module):
    expected = normalise(llvm("opt", "-S", stdin=module).stdout)
    assert normalise(cli("show", "-", stdin=module).stdout) == expected


def test_every_kind_of_constant():
    module = PRELUDE
    for number, constant in enumerate(CONSTANTS):
        module += function(f"f{number}", f"store volatile {constant}, ptr %p")
        if "vscale" not in constant and "target" not in constant:
            module += f"@g{number} = global {constant}\n"
    module += RESOLVER
    assert_shown_as_read(module)
    assert cli("check", "-", "-p", "O2", stdin=module).returncode == 0


def test_every_kind_of_operand():
    bodies = [function(f"f{number}", body) for number, body in enumerate(OPERANDS)]
    assert_shown_as_read(PRELUDE + "".join(bodies) + RESOLVER)


@pytest.mark.parametrize("wrapper", ["dso_local_equivalent", "no_cfi"])
def test_a_wrapped_function_follows_its_name(wrapper):
    module = PRELUDE + RESOLVER + function("f", f"call void {wrapper} @resolve()")
    expected = llvm("opt", "-S", "-passes=metarenamer", stdin=module).stdout
    shown = cli("show", "-", "-p", "metarenamer", stdin=module).stdout
    assert f"{wrapper} @resolve" not in shown and normalise(shown) == normalise(expected)
