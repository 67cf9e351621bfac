; LESSON: A register spill
; PASSES: llc
; ORDER: 80
; PART: The back end
; INTRO:
;   A value that can have no register waits on the stack: it is spilled, and later reloaded.
;
;   %scale and %offset are needed after the call. On x86-64 Linux a call may overwrite every
;   floating-point register, so for that moment there is none for them, however few values are
;   live.
;
;   Press N to go to the register allocator, and watch the live intervals beside the graph.

target triple = "x86_64-unknown-linux-gnu"

declare double @measure()

define double @weigh(double %scale, double %offset) nounwind {
entry:
  %reading = call double @measure()
  %scaled = fmul double %reading, %scale
  %result = fsub double %offset, %scaled
  ret double %result
}

; STEP: pass:greedy #1
;   The easy case first. The result of the call is live only after it, and can stay in the
;   register that it arrives in.

; STEP: pass:greedy rule:tryLocalSplit
;   This register holds %offset, and later the result. No register is free for all of that, but
;   one is for the stretch after the call. So the allocator cuts the interval in two, joined by a
;   copy, and places each part by itself.

; STEP: pass:greedy edit:insert op:MOVSDmr
;   The part that crosses the call lives in a slot of the frame. The copy that gave it its value
;   becomes a store: the spill.

; STEP: pass:greedy edit:insert op:MOVSDrm_alt
;   The copy between the two parts becomes a load: the reload.

; STEP: pass:greedy edit:insert op:MULSDrm
;   %scale was spilled too, but needs no reload of its own. An x86 multiplication can take one
;   operand from memory.

; STEP: rule:emitPrologue
;   Only now is it known how large the frame is. Two slots take 16 bytes, and 8 more keep the
;   stack aligned for the call. The slots get their offsets.

; STEP: pass:asm-printer
;   LLVM marks each spill and reload with a comment.
;
;   Try it: change x86_64 in the triple to aarch64. There a call preserves eight floating-point
;   registers, so both values stay in registers. The stack is still used, as the prologue must
;   save those two for this function's own caller.
