; LESSON: Move it out of the loop
; PASSES: licm
; ORDER: 40
; PART: Optimizing
; INTRO:
;   Loop-invariant code motion does once, outside a loop, what would give the same result on
;   every lap. It can also keep a variable in a register while the loop runs.
;
;   Each lap multiplies, and adds to the memory at %total. Which instructions must stay in the
;   loop?

define void @accumulate(ptr noalias %total, i32 %width, i32 %height, i32 %n) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %area = mul i32 %width, %height
  %volume = mul i32 %area, %i
  %old = load i32, ptr %total
  %new = add i32 %old, %volume
  store i32 %new, ptr %total
  %i.next = add i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %loop, label %exit

exit:
  ret void
}

; STEP: edit:move value:%area
;   Both operands come from outside the loop, so %area is invariant. It moves to the preheader,
;   the one block that leads into the loop. %volume depends on %i, and stays.

; STEP: edit:insert op:phi block:loop
;   The value at %total changes on every lap, so the load is not invariant. But its address is,
;   and nothing else in the loop touches that memory. It is loaded once before the loop, and a
;   new PHI carries it from lap to lap. This is scalar promotion.

; STEP: edit:insert op:store
;   Memory must be right again when the loop ends, so the last value is stored in %exit. It gets
;   there through a PHI with one input: loop passes let a value leave a loop only through a PHI
;   in an exit block, which is called LCSSA form.

; STEP: edit:erase op:store
;   Nothing can read the values that this store wrote on the way, so the one in %exit is enough.

; STEP: #last
;   The loop no longer touches memory. For n laps, n loads and n stores have become one of each.
