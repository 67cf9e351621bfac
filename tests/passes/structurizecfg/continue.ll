; PIPELINE: explain-structurizecfg
; PIPELINE: explain-structurizecfg<before-fix>
;
; Two back edges bring the same pointer. Merging them takes two PHIs that choose nothing.

declare void @put(i8)

define void @print_without_spaces(ptr %text) {
entry:
  br label %read

read:
  %cursor = phi ptr [ %text, %entry ], [ %next, %check ], [ %next, %print ]
  %next = getelementptr i8, ptr %cursor, i64 1
  %char = load i8, ptr %cursor
  %at.end = icmp eq i8 %char, 0
  br i1 %at.end, label %done, label %check

check:
  %is.space = icmp eq i8 %char, 32
  br i1 %is.space, label %read, label %print

print:
  call void @put(i8 %char)
  br label %read

done:
  ret void
}

; ======== Expected, written by test_golden.py ========
; ---- explain-structurizecfg
; In @print_without_spaces:
; 1. already-structured: The region from %check to %read is already structured
; 2. order-blocks: Order the region from %read to %done
; 3. gather-predicate: %print leads to %read
; 4. gather-predicate: %check leads to %read if %is.space is true
; 5. insert-join: Insert %Flow to join %print, %check
;      + %Flow
;      + br label %read
;      ~ br label %Flow
;      ~ br i1 %is.space, label %Flow, label %print
; 6. close-loop: Insert %Flow1 to end the loop at %read
;      + %Flow1
;      + %leave.read = phi i1 [ false, %Flow ], [ true, %read ]
;      + br i1 %leave.read, label %done, label %read
;      ~ br label %Flow1
;      ~ br i1 %at.end, label %Flow1, label %check
; 7. carry-value: Carry the value for %cursor through %Flow
;      at: among the PHIs at the top of the block
;      + %cursor.Flow = phi ptr [ %next, %print ], [ %next, %check ]
; 8. carry-value: Carry the value for %cursor through %Flow1
;      at: among the PHIs at the top of the block
;      + %cursor.Flow1 = phi ptr [ %cursor.Flow, %Flow ], [ poison, %read ]
; 9. rebuild-phi: Give %cursor its values by way of %Flow1
;      ~ %cursor = phi ptr [ %text, %entry ], [ %cursor.Flow1, %Flow1 ]
; 10. simplify-all-equal: Replace %cursor.Flow with %next: all inputs are equal
;      ~ %cursor.Flow1 = phi ptr [ %next, %Flow ], [ poison, %read ]
;      - %cursor.Flow = phi ptr [ %next, %print ], [ %next, %check ]
; 11. simplify-one-value: Replace %cursor.Flow1 with %next: one value besides poison
;      ~ %cursor = phi ptr [ %text, %entry ], [ %next, %Flow1 ]
;      - %cursor.Flow1 = phi ptr [ %next, %Flow ], [ poison, %read ]
; 12. count-phis: PHIs left in @print_without_spaces: 2
; Result:
; define void @print_without_spaces(ptr %text) {
; entry:
;   br label %read
;
; read:
;   %cursor = phi ptr [ %text, %entry ], [ %next, %Flow1 ]
;   %next = getelementptr i8, ptr %cursor, i64 1
;   %char = load i8, ptr %cursor, align 1
;   %at.end = icmp eq i8 %char, 0
;   br i1 %at.end, label %Flow1, label %check
;
; check:
;   %is.space = icmp eq i8 %char, 32
;   br i1 %is.space, label %Flow, label %print
;
; print:
;   call void @put(i8 %char)
;   br label %Flow
;
; Flow:
;   br label %Flow1
;
; Flow1:
;   %leave.read = phi i1 [ false, %Flow ], [ true, %read ]
;   br i1 %leave.read, label %done, label %read
;
; done:
;   ret void
; }
; ---- explain-structurizecfg<before-fix>
; In @print_without_spaces:
; 1. already-structured: The region from %check to %read is already structured
; 2. order-blocks: Order the region from %read to %done
; 3. gather-predicate: %print leads to %read
; 4. gather-predicate: %check leads to %read if %is.space is true
; 5. insert-join: Insert %Flow to join %print, %check
;      + %Flow
;      + br label %read
;      ~ br label %Flow
;      ~ br i1 %is.space, label %Flow, label %print
; 6. close-loop: Insert %Flow1 to end the loop at %read
;      + %Flow1
;      + %leave.read = phi i1 [ false, %Flow ], [ true, %read ]
;      + br i1 %leave.read, label %done, label %read
;      ~ br label %Flow1
;      ~ br i1 %at.end, label %Flow1, label %check
; 7. carry-value: Carry the value for %cursor through %Flow
;      at: among the PHIs at the top of the block
;      + %cursor.Flow = phi ptr [ %next, %print ], [ %next, %check ]
; 8. carry-value: Carry the value for %cursor through %Flow1
;      at: among the PHIs at the top of the block
;      + %cursor.Flow1 = phi ptr [ %cursor.Flow, %Flow ], [ poison, %read ]
; 9. rebuild-phi: Give %cursor its values by way of %Flow1
;      ~ %cursor = phi ptr [ %text, %entry ], [ %cursor.Flow1, %Flow1 ]
; 10. leave-redundant-phi: Leave %cursor.Flow, though it could be %next
; 11. count-phis: PHIs left in @print_without_spaces: 4
; Result:
; define void @print_without_spaces(ptr %text) {
; entry:
;   br label %read
;
; read:
;   %cursor = phi ptr [ %text, %entry ], [ %cursor.Flow1, %Flow1 ]
;   %next = getelementptr i8, ptr %cursor, i64 1
;   %char = load i8, ptr %cursor, align 1
;   %at.end = icmp eq i8 %char, 0
;   br i1 %at.end, label %Flow1, label %check
;
; check:
;   %is.space = icmp eq i8 %char, 32
;   br i1 %is.space, label %Flow, label %print
;
; print:
;   call void @put(i8 %char)
;   br label %Flow
;
; Flow:
;   %cursor.Flow = phi ptr [ %next, %print ], [ %next, %check ]
;   br label %Flow1
;
; Flow1:
;   %leave.read = phi i1 [ false, %Flow ], [ true, %read ]
;   %cursor.Flow1 = phi ptr [ %cursor.Flow, %Flow ], [ poison, %read ]
;   br i1 %leave.read, label %done, label %read
;
; done:
;   ret void
; }
