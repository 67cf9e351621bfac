; LESSON: Turn a while loop into do-while
; PASSES: licm,loop-rotate,licm,simplifycfg
; ORDER: 50
; PART: Optimizing
; INTRO:
;   Loop rotation moves a loop's test from its top to its bottom. That saves a branch on every
;   lap, and it lets other passes do more.
;
;   The load of %factor is invariant, yet the first run of LICM leaves it alone. The loop may
;   run no laps at all, and then %factor need not be a valid pointer.

define void @print_multiples(ptr noalias %factor, i32 %limit) {
entry:
  br label %test

test:
  %i = phi i32 [ 0, %entry ], [ %i.next, %body ]
  %more = icmp slt i32 %i, %limit
  br i1 %more, label %body, label %exit

body:
  %scale = load i32, ptr %factor
  %multiple = mul i32 %i, %scale
  call void @print(i32 %multiple)
  %i.next = add i32 %i, 1
  br label %test

exit:
  ret void
}

declare void @print(i32)

; STEP: pass:loop-rotate #last
;   The test now exists twice. A copy in %entry, with 0 for %i, guards the loop. The original
;   ends %body and tests %i.next, so a lap takes one branch in place of two.
;
;   %body is the new header, and has the PHI. The two small new blocks give the loop a preheader
;   and an exit of its own, as loop passes expect.

; STEP: pass:licm value:%scale
;   This is what rotation was for. Whoever reaches the preheader has passed the guard, and is
;   sure to run the load. So the second run of LICM may hoist it.

; STEP: pass:simplifycfg #last
;   Nothing was put in the loop's own exit block, so it goes again. What is left is “if (0 <
;   limit) do … while (++i < limit)”.
