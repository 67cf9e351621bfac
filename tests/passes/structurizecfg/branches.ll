; PIPELINE: explain-structurizecfg

declare void @work()

define i32 @if_else(i32 %a, i32 %b) {
entry:
  %less = icmp slt i32 %a, %b
  br i1 %less, label %then, label %else

then:
  %up = sub i32 %b, %a
  br label %join

else:
  %down = sub i32 %a, %b
  br label %join

join:
  %distance = phi i32 [ %up, %then ], [ %down, %else ]
  ret i32 %distance
}

; %second may be poison when %first is true, so it must not be branched on then.
define void @short_circuit(i1 %first, i1 %second) {
entry:
  br i1 %first, label %body, label %other

other:
  br i1 %second, label %end, label %body

body:
  call void @work()
  br label %end

end:
  ret void
}

define void @already_structured(i1 %wanted, i1 %again) {
entry:
  br i1 %wanted, label %loop, label %end

loop:
  call void @work()
  br i1 %again, label %loop, label %after

after:
  br label %end

end:
  ret void
}

; ======== Expected, written by test_golden.py ========
; ---- explain-structurizecfg
; In @if_else:
; 1. order-blocks: Order the region from %entry to %join
; 2. gather-predicate: %entry leads to %else if %less is false
; 3. insert-flow: Insert %Flow to run or skip %else
;      + %Flow
;      + %run.else = phi i1 [ false, %then ], [ true, %entry ]
;      + br i1 %run.else, label %else, label %join
;      ~ br label %Flow
;      ~ br i1 %less, label %then, label %Flow
; 4. carry-value: Carry the value for %distance through %Flow
;      at: among the PHIs at the top of the block
;      + %distance.Flow = phi i32 [ %up, %then ], [ poison, %entry ]
; 5. rebuild-phi: Give %distance its values by way of %Flow
;      ~ %distance = phi i32 [ %down, %else ], [ %distance.Flow, %Flow ]
; 6. keep-phi: Keep %distance.Flow: %up does not dominate it
; 7. count-phis: PHIs left in @if_else: 3
; In @short_circuit:
; 8. order-blocks: Order the region from %entry to %end
; 9. gather-predicate: %entry leads to %body if %first is true
; 10. gather-predicate: %other leads to %body if %second is false
; 11. invert-condition: Invert %second
;      at: above the branch that it stands in for
;      + %second.not = xor i1 %second, true
; 12. insert-flow: Insert %Flow to run or skip %body
;      + %Flow
;      + br label %Flow
;      + %run.body = phi i1 [ %second.not, %other ], [ true, %entry ]
;      + br i1 %run.body, label %body, label %end
;      ~ br i1 %first, label %Flow, label %other
;      - br i1 %second, label %end, label %body
; 13. count-phis: PHIs left in @short_circuit: 1
; In @already_structured:
; 14. already-structured: The region from %loop to %after is already structured
; 15. already-structured: The region from %entry to %end is already structured
; Result:
; define i32 @if_else(i32 %a, i32 %b) {
; entry:
;   %less = icmp slt i32 %a, %b
;   br i1 %less, label %then, label %Flow
;
; then:
;   %up = sub i32 %b, %a
;   br label %Flow
;
; Flow:
;   %run.else = phi i1 [ false, %then ], [ true, %entry ]
;   %distance.Flow = phi i32 [ %up, %then ], [ poison, %entry ]
;   br i1 %run.else, label %else, label %join
;
; else:
;   %down = sub i32 %a, %b
;   br label %join
;
; join:
;   %distance = phi i32 [ %down, %else ], [ %distance.Flow, %Flow ]
;   ret i32 %distance
; }
;
; define void @short_circuit(i1 %first, i1 %second) {
; entry:
;   br i1 %first, label %Flow, label %other
;
; other:
;   %second.not = xor i1 %second, true
;   br label %Flow
;
; Flow:
;   %run.body = phi i1 [ %second.not, %other ], [ true, %entry ]
;   br i1 %run.body, label %body, label %end
;
; body:
;   call void @work()
;   br label %end
;
; end:
;   ret void
; }
;
; define void @already_structured(i1 %wanted, i1 %again) {
; entry:
;   br i1 %wanted, label %loop, label %end
;
; loop:
;   call void @work()
;   br i1 %again, label %loop, label %after
;
; after:
;   br label %end
;
; end:
;   ret void
; }
