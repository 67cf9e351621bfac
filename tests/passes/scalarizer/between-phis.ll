; %position feeds a PHI before it has lanes, and another PHI follows it.
; PIPELINE: explain-scalarizer
; PIPELINE: explain-scalarizer<before-fix>

define <2 x i32> @wait(<2 x i32> %start, i32 %ticks) {
entry:
  br label %loop

loop:
  %position = phi <2 x i32> [ %start, %entry ], [ %position, %loop ]
  %left = phi i32 [ %ticks, %entry ], [ %fewer, %loop ]
  %fewer = sub i32 %left, 1
  %more = icmp ne i32 %fewer, 0
  br i1 %more, label %loop, label %done

done:
  ret <2 x i32> %position
}

; ======== Expected, written by test_golden.py ========
; ---- explain-scalarizer
; In @wait:
; 1. scatter: Scatter %start into its lanes
;      at: at the top of the entry block, where arguments are ready
;      + %start.e0 = extractelement <2 x i32> %start, i32 0
;      + %start.e1 = extractelement <2 x i32> %start, i32 1
; 2. scatter: Scatter %position into its lanes
;      at: after the last PHI
;      + %position.e0 = extractelement <2 x i32> %position, i32 0
;      + %position.e1 = extractelement <2 x i32> %position, i32 1
; 3. split-phi: Give each lane of %position its own PHI
;      at: among the PHIs at the top of the block
;      + %position.i0 = phi i32 [ %start.e0, %entry ], [ %position.e0, %loop ]
;      + %position.i1 = phi i32 [ %start.e1, %entry ], [ %position.e1, %loop ]
; 4. use-real-lanes: Use the real lanes of %position in place of its extracts
;      ~ %position.i0 = phi i32 [ %start.e0, %entry ], [ %position.i0, %loop ]
;      ~ %position.i1 = phi i32 [ %start.e1, %entry ], [ %position.i1, %loop ]
; 5. gather: Gather the lanes of %position into %position.upto1
;      at: after the last PHI
;      + %position.upto0 = insertelement <2 x i32> poison, i32 %position.i0, i32 0
;      + %position.upto1 = insertelement <2 x i32> %position.upto0, i32 %position.i1, i32 1
;      ~ ret <2 x i32> %position.upto1
; 6. delete-extracts: Delete the extracts from %position
;      - %position.e1 = extractelement <2 x i32> %position, i32 1
;      - %position.e0 = extractelement <2 x i32> %position, i32 0
; 7. delete-vector: Delete %position
;      - %position = phi <2 x i32> [ %start, %entry ], [ %position, %loop ]
; Result:
; define <2 x i32> @wait(<2 x i32> %start, i32 %ticks) {
; entry:
;   %start.e0 = extractelement <2 x i32> %start, i32 0
;   %start.e1 = extractelement <2 x i32> %start, i32 1
;   br label %loop
;
; loop:
;   %position.i0 = phi i32 [ %start.e0, %entry ], [ %position.i0, %loop ]
;   %position.i1 = phi i32 [ %start.e1, %entry ], [ %position.i1, %loop ]
;   %left = phi i32 [ %ticks, %entry ], [ %fewer, %loop ]
;   %position.upto0 = insertelement <2 x i32> poison, i32 %position.i0, i32 0
;   %position.upto1 = insertelement <2 x i32> %position.upto0, i32 %position.i1, i32 1
;   %fewer = sub i32 %left, 1
;   %more = icmp ne i32 %fewer, 0
;   br i1 %more, label %loop, label %done
;
; done:
;   ret <2 x i32> %position.upto1
; }
; ---- explain-scalarizer<before-fix>
; In @wait:
; 1. scatter: Scatter %start into its lanes
;      at: at the top of the entry block, where arguments are ready
;      + %start.e0 = extractelement <2 x i32> %start, i32 0
;      + %start.e1 = extractelement <2 x i32> %start, i32 1
; 2. scatter: Scatter %position into its lanes
;      at: straight after the PHI, whatever follows it
;      + %position.e0 = extractelement <2 x i32> %position, i32 0
;      + %position.e1 = extractelement <2 x i32> %position, i32 1
; 3. split-phi: Give each lane of %position its own PHI
;      at: among the PHIs at the top of the block
;      + %position.i0 = phi i32 [ %start.e0, %entry ], [ %position.e0, %loop ]
;      + %position.i1 = phi i32 [ %start.e1, %entry ], [ %position.e1, %loop ]
; 4. use-real-lanes: Use the real lanes of %position in place of its extracts
;      ~ %position.i0 = phi i32 [ %start.e0, %entry ], [ %position.i0, %loop ]
;      ~ %position.i1 = phi i32 [ %start.e1, %entry ], [ %position.i1, %loop ]
; 5. gather: Gather the lanes of %position into %position.upto1
;      at: at the first non-PHI, though more PHIs follow it
;      + %position.upto0 = insertelement <2 x i32> poison, i32 %position.i0, i32 0
;      + %position.upto1 = insertelement <2 x i32> %position.upto0, i32 %position.i1, i32 1
;      ~ ret <2 x i32> %position.upto1
; 6. delete-extracts: Delete the extracts from %position
;      - %position.e1 = extractelement <2 x i32> %position, i32 1
;      - %position.e0 = extractelement <2 x i32> %position, i32 0
; 7. delete-vector: Delete %position
;      - %position = phi <2 x i32> [ %start, %entry ], [ %position, %loop ]
; Fault: malformed at step 5
; Result:
; define <2 x i32> @wait(<2 x i32> %start, i32 %ticks) {
; entry:
;   %start.e0 = extractelement <2 x i32> %start, i32 0
;   %start.e1 = extractelement <2 x i32> %start, i32 1
;   br label %loop
;
; loop:
;   %position.i0 = phi i32 [ %start.e0, %entry ], [ %position.i0, %loop ]
;   %position.i1 = phi i32 [ %start.e1, %entry ], [ %position.i1, %loop ]
;   %position.upto0 = insertelement <2 x i32> poison, i32 %position.i0, i32 0
;   %position.upto1 = insertelement <2 x i32> %position.upto0, i32 %position.i1, i32 1
;   %left = phi i32 [ %ticks, %entry ], [ %fewer, %loop ]
;   %fewer = sub i32 %left, 1
;   %more = icmp ne i32 %fewer, 0
;   br i1 %more, label %loop, label %done
;
; done:
;   ret <2 x i32> %position.upto1
; }
