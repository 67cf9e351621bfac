; PIPELINE: explain-structurizecfg

declare i1 @ask()
declare i32 @read()
declare void @barrier() convergent

; %value is defined in the middle of the loop and used after it.
define i32 @leave_from_the_middle() {
entry:
  br label %head

head:
  %skip = call i1 @ask()
  br i1 %skip, label %head, label %body

body:
  %value = call i32 @read()
  %found = icmp sgt i32 %value, 0
  br i1 %found, label %done, label %head

done:
  ret i32 %value
}

define void @break_out_of_two_loops() {
entry:
  br label %outer

outer:
  br label %inner

inner:
  %stop = call i1 @ask()
  br i1 %stop, label %done, label %inner.end

inner.end:
  %more = call i1 @ask()
  br i1 %more, label %inner, label %outer.end

outer.end:
  %again = call i1 @ask()
  br i1 %again, label %outer, label %done

done:
  ret void
}

; %plain stays inside the loop. %waiting may not.
define void @side_exits(i1 %a, i1 %b) {
entry:
  br label %head

head:
  br i1 %a, label %plain, label %tail

tail:
  br i1 %b, label %waiting, label %head

plain:
  %ignored = call i32 @read()
  br label %done

waiting:
  call void @barrier()
  br label %done

done:
  ret void
}

; ======== Expected, written by test_golden.py ========
; ---- explain-structurizecfg
; In @leave_from_the_middle:
; 1. order-blocks: Order the region from %head to %done
; 2. gather-predicate: %head leads to %head if %skip is true
; 3. gather-predicate: %body leads to %head if %found is false
; 4. close-loop: Insert %Flow to end the loop at %head
;      + %Flow
;      + br label %Flow
;      + %leave.head = phi i1 [ %found, %body ], [ false, %head ]
;      + br i1 %leave.head, label %done, label %head
;      ~ br i1 %skip, label %Flow, label %body
;      - br i1 %found, label %done, label %head
; 5. rebuild-ssa: Carry %value out of its loop
;      at: where paths with and without the value meet
;      + %value.out = phi i32 [ poison, %head ], [ %value, %body ]
;      ~ ret i32 %value.out
; 6. keep-phi: Keep %value.out: %value does not dominate it
; 7. count-phis: PHIs left in @leave_from_the_middle: 2
; In @break_out_of_two_loops:
; 8. order-blocks: Order the region from %outer to %done
; 9. gather-predicate: %inner.end leads to %inner if %more is true
; 10. invert-condition: Invert %more
;      at: above the branch that it stands in for
;      + %more.not = xor i1 %more, true
; 11. gather-predicate: %inner.end leads to %outer.end if %more is false
; 12. gather-predicate: %outer.end leads to %outer if %again is true
; 13. invert-condition: Invert %again
;      at: above the branch that it stands in for
;      + %again.not = xor i1 %again, true
; 14. close-loop: Insert %Flow to end the loop at %inner
;      + %Flow
;      + br label %Flow
;      + %leave.inner = phi i1 [ %more.not, %inner.end ], [ true, %inner ]
;      + br i1 %leave.inner, label %outer.end, label %inner
;      ~ br i1 %stop, label %Flow, label %inner.end
;      - br i1 %more, label %inner, label %outer.end
; 15. carry-predicate: Remember in %Flow whether to run %outer.end
;      at: among the PHIs at the top of the block
;      + %run.outer.end.Flow = phi i1 [ %more.not, %inner.end ], [ false, %inner ]
; 16. insert-flow: Insert %Flow1 to run or skip %outer.end
;      + %Flow1
;      + br i1 %run.outer.end.Flow, label %outer.end, label %done
;      ~ br i1 %leave.inner, label %Flow1, label %inner
; 17. close-loop: Insert %Flow2 to end the loop at %outer
;      + %Flow2
;      + br label %Flow2
;      + %leave.outer = phi i1 [ %again.not, %outer.end ], [ true, %Flow1 ]
;      + br i1 %leave.outer, label %done, label %outer
;      ~ br i1 %run.outer.end.Flow, label %outer.end, label %Flow2
;      - br i1 %again, label %outer, label %done
; 18. count-phis: PHIs left in @break_out_of_two_loops: 3
; In @side_exits:
; 19. order-blocks: Order the region from %head to %done
; 20. gather-predicate: %head leads to %tail if %a is false
; 21. gather-predicate: %tail leads to %head if %b is false
; 22. gather-predicate: %tail leads to %waiting if %b is true
; 23. insert-flow: Insert %Flow to run or skip %tail
;      + %Flow
;      + %run.tail = phi i1 [ false, %plain ], [ true, %head ]
;      + br i1 %run.tail, label %tail, label %done
;      ~ br label %Flow
;      ~ br i1 %a, label %plain, label %Flow
; 24. close-loop: Insert %Flow1 to end the loop at %head
;      + %Flow1
;      + br label %Flow1
;      + %leave.head = phi i1 [ %b, %tail ], [ true, %Flow ]
;      + br i1 %leave.head, label %waiting, label %head
;      ~ br i1 %run.tail, label %tail, label %Flow1
;      - br i1 %b, label %waiting, label %head
; 25. carry-predicate: Remember in %Flow1 whether to run %waiting
;      at: among the PHIs at the top of the block
;      + %run.waiting.Flow1 = phi i1 [ %b, %tail ], [ false, %Flow ]
; 26. insert-flow: Insert %Flow2 to run or skip %waiting
;      + %Flow2
;      + br i1 %run.waiting.Flow1, label %waiting, label %done
;      ~ br i1 %leave.head, label %Flow2, label %head
; 27. sort-blocks: List the blocks in the order that they run
;      > %plain
;      > %Flow
; 28. count-phis: PHIs left in @side_exits: 3
; Result:
; define i32 @leave_from_the_middle() {
; entry:
;   br label %head
;
; head:
;   %skip = call i1 @ask()
;   br i1 %skip, label %Flow, label %body
;
; body:
;   %value = call i32 @read()
;   %found = icmp sgt i32 %value, 0
;   br label %Flow
;
; Flow:
;   %leave.head = phi i1 [ %found, %body ], [ false, %head ]
;   %value.out = phi i32 [ poison, %head ], [ %value, %body ]
;   br i1 %leave.head, label %done, label %head
;
; done:
;   ret i32 %value.out
; }
;
; define void @break_out_of_two_loops() {
; entry:
;   br label %outer
;
; outer:
;   br label %inner
;
; inner:
;   %stop = call i1 @ask()
;   br i1 %stop, label %Flow, label %inner.end
;
; inner.end:
;   %more = call i1 @ask()
;   %more.not = xor i1 %more, true
;   br label %Flow
;
; Flow:
;   %leave.inner = phi i1 [ %more.not, %inner.end ], [ true, %inner ]
;   %run.outer.end.Flow = phi i1 [ %more.not, %inner.end ], [ false, %inner ]
;   br i1 %leave.inner, label %Flow1, label %inner
;
; Flow1:
;   br i1 %run.outer.end.Flow, label %outer.end, label %Flow2
;
; outer.end:
;   %again = call i1 @ask()
;   %again.not = xor i1 %again, true
;   br label %Flow2
;
; Flow2:
;   %leave.outer = phi i1 [ %again.not, %outer.end ], [ true, %Flow1 ]
;   br i1 %leave.outer, label %done, label %outer
;
; done:
;   ret void
; }
;
; define void @side_exits(i1 %a, i1 %b) {
; entry:
;   br label %head
;
; head:
;   br i1 %a, label %plain, label %Flow
;
; plain:
;   %ignored = call i32 @read()
;   br label %Flow
;
; Flow:
;   %run.tail = phi i1 [ false, %plain ], [ true, %head ]
;   br i1 %run.tail, label %tail, label %Flow1
;
; tail:
;   br label %Flow1
;
; Flow1:
;   %leave.head = phi i1 [ %b, %tail ], [ true, %Flow ]
;   %run.waiting.Flow1 = phi i1 [ %b, %tail ], [ false, %Flow ]
;   br i1 %leave.head, label %Flow2, label %head
;
; Flow2:
;   br i1 %run.waiting.Flow1, label %waiting, label %done
;
; waiting:
;   call void @barrier()
;   br label %done
;
; done:
;   ret void
; }
