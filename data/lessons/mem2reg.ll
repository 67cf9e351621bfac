; LESSON: Where PHIs come from
; PASSES: mem2reg
; ORDER: 10
; PART: SSA form
; INTRO:
;   A front end keeps each variable in memory. mem2reg turns the loads and stores into SSA values,
;   with a PHI wherever two assignments meet.
;
;   This function adds up the numbers below %limit:
;
;   ```
;   int sum = 0;
;   for (int i = 1; i < limit; i++)
;     sum += i;
;   ```
;
;   %sum and %i are each stored twice: in %entry and in %body. Before you step, decide which block
;   needs a PHI.

define i32 @sum_below(i32 %limit) {
entry:
  %sum = alloca i32
  %i = alloca i32
  store i32 0, ptr %sum
  store i32 1, ptr %i
  br label %test

test:
  %i.now = load i32, ptr %i
  %more = icmp slt i32 %i.now, %limit
  br i1 %more, label %body, label %exit

body:
  %sum.now = load i32, ptr %sum
  %sum.next = add i32 %sum.now, %i.now
  store i32 %sum.next, ptr %sum
  %i.next = add i32 %i.now, 1
  store i32 %i.next, ptr %i
  br label %test

exit:
  %result = load i32, ptr %sum
  ret i32 %result
}

; STEP: edit:insert op:phi
;   The store in %entry and the store in %body both reach %test, so %sum needs a PHI there. In
;   other words, %test is in the dominance frontier of %body. The PHI starts with no inputs, so
;   the IR is not valid for a while.

; STEP: edit:erase op:store
;   With the PHIs placed, the pass walks the blocks from %entry and remembers the current value of
;   each variable. A store only changes what it remembers: %sum is now 0, and the store can go.

; STEP: edit:change op:phi
;   The walk crosses the edge from %entry to %test. Each PHI gets its variable's current value as
;   the input for that edge, and becomes the current value itself.

; STEP: edit:erase value:%i.now
;   A load asks for the current value, and the pass knows it: the PHI. Every use of the load takes
;   the PHI instead.

; STEP: edit:change op:phi #last
;   The back edge brings the values that %body stored. Now each PHI has one input for each edge
;   into %test.

; STEP: edit:erase value:%result
;   %exit has only one predecessor, so it needs no PHI of its own. Nothing reads or writes the
;   allocas any more, and they are deleted.
