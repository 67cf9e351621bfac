; Only lane 0 of the sum is read, so the whole of lane 1 dies, round the loop.
; PIPELINE: explain-scalarizer

define float @sum_x(ptr %points, ptr %end) {
entry:
  br label %loop

loop:
  %sum = phi nnan <2 x float> [ zeroinitializer, %entry ], [ %next, %loop ]
  %at = phi ptr [ %points, %entry ], [ %after, %loop ]
  %point = load <2 x float>, ptr %at, align 8
  %next = fadd fast <2 x float> %sum, %point
  %after = getelementptr <2 x float>, ptr %at, i64 1
  %more = icmp ne ptr %after, %end
  br i1 %more, label %loop, label %done

done:
  %x = extractelement <2 x float> %next, i32 0
  ret float %x
}

; ======== Expected, written by test_golden.py ========
; ---- explain-scalarizer
; In @sum_x:
; 1. scatter: Scatter %next into its lanes
;      at: straight after the definition
;      + %next.e0 = extractelement <2 x float> %next, i32 0
;      + %next.e1 = extractelement <2 x float> %next, i32 1
; 2. split-phi: Give each lane of %sum its own PHI
;      at: among the PHIs at the top of the block
;      + %sum.i0 = phi nnan float [ 0.000000e+00, %entry ], [ %next.e0, %loop ]
;      + %sum.i1 = phi nnan float [ 0.000000e+00, %entry ], [ %next.e1, %loop ]
; 3. split-load: Load %point lane by lane
;      at: just before the instruction that is being split
;      + %point.i0 = load float, ptr %at, align 8
;      + %at.at1 = getelementptr inbounds float, ptr %at, i32 1
;      + %point.i1 = load float, ptr %at.at1, align 4
; 4. split-operator: Compute %next lane by lane
;      at: just before the instruction that is being split
;      + %next.i0 = fadd fast float %sum.i0, %point.i0
;      + %next.i1 = fadd fast float %sum.i1, %point.i1
; 5. use-real-lanes: Use the real lanes of %next in place of its extracts
;      ~ %sum.i0 = phi nnan float [ 0.000000e+00, %entry ], [ %next.i0, %loop ]
;      ~ %sum.i1 = phi nnan float [ 0.000000e+00, %entry ], [ %next.i1, %loop ]
; 6. split-extract: Replace %x with %next.i0
;      ~ ret float %next.i0
;      - %x = extractelement <2 x float> %next, i32 0
; 7. delete-extracts: Delete the extracts from %next
;      - %next.e1 = extractelement <2 x float> %next, i32 1
;      - %next.e0 = extractelement <2 x float> %next, i32 0
; 8. delete-vector: Delete %next, %sum
;      - %next = fadd fast <2 x float> %sum, %point
;      - %sum = phi nnan <2 x float> [ zeroinitializer, %entry ], [ %next, %loop ]
; 9. delete-vector: Delete %point
;      - %point = load <2 x float>, ptr %at, align 8
; 10. delete-lanes: Delete the unused lanes of %next
;      - %next.i1 = fadd fast float %sum.i1, %point.i1
;      - %sum.i1 = phi nnan float [ 0.000000e+00, %entry ], [ %next.i1, %loop ]
; 11. delete-lanes: Delete the unused lanes of %point
;      - %point.i1 = load float, ptr %at.at1, align 4
;      - %at.at1 = getelementptr inbounds float, ptr %at, i32 1
; Result:
; define float @sum_x(ptr %points, ptr %end) {
; entry:
;   br label %loop
;
; loop:
;   %sum.i0 = phi nnan float [ 0.000000e+00, %entry ], [ %next.i0, %loop ]
;   %at = phi ptr [ %points, %entry ], [ %after, %loop ]
;   %point.i0 = load float, ptr %at, align 8
;   %next.i0 = fadd fast float %sum.i0, %point.i0
;   %after = getelementptr <2 x float>, ptr %at, i64 1
;   %more = icmp ne ptr %after, %end
;   br i1 %more, label %loop, label %done
;
; done:
;   ret float %next.i0
; }
