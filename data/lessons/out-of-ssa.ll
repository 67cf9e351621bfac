; LESSON: From PHIs to copies
; PASSES: llc
; ORDER: 70
; PART: The back end
; INTRO:
;   No processor has a PHI. On the way to machine code each becomes copies, and two PHIs that swap
;   their values show why that takes care.
;
;   On every lap %mine takes %yours and %yours takes %mine, both at once. Written as two plain
;   copies, the first would destroy what the second needs. This is the swap problem.
;
;   Press N to pass over instruction selection. After it %mine is called %0, and %yours %1.

target triple = "x86_64-unknown-linux-gnu"

define i32 @trade(i32 %first, i32 %second, i32 %rounds) nounwind optsize {
entry:
  br label %loop

loop:
  %mine = phi i32 [ %first, %entry ], [ %yours, %loop ]
  %yours = phi i32 [ %second, %entry ], [ %mine, %loop ]
  %left = phi i32 [ %rounds, %entry ], [ %fewer, %loop ]
  %fewer = add i32 %left, -1
  %again = icmp ne i32 %fewer, 0
  br i1 %again, label %loop, label %done

done:
  ret i32 %mine
}

; STEP: pass:phi-node-elimination #1
;   The PHI of %0 is gone. Each predecessor copies its input at its end, in the colour of its
;   edge, but not to %0: to a new register, which the top of the loop then copies to %0.

; STEP: pass:phi-node-elimination #2
;   This is where the new register pays. The end of the loop must hand the old %0 to the second
;   PHI. Had the first copy written %0 itself, that value would be gone by now.
;
;   The two copies at the bottom only read %0 and %1, and the two at the top only write them. So
;   their order does not matter, just as that of the PHIs did not.

; STEP: pass:twoaddressinstruction
;   One more copy. On x86, a decrement overwrites its operand, which SSA form could not express.

; STEP: pass:register-coalescer #1
;   Copies were added freely, since the coalescer now takes away each one that it safely can. It
;   merges the two registers of a copy, unless they must hold different values at the same time.
;   Watch the live intervals join.

; STEP: pass:register-coalescer #last
;   The counter needs no copy any more. The swap keeps three: two values cannot trade places by
;   copying without a third register.

; STEP: pass:asm-printer
;   The three moves in the loop are all that is left of the PHIs.
;
;   Try it: in the PHI of %yours, take %second from %loop in place of %mine. Nothing is
;   swapped then, and the loop needs fewer moves.
