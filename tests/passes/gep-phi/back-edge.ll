; Skips a header word, some padding words and a trailer word. %next comes back into %cursor.
; PIPELINE: explain-gep-phi
; PIPELINE: explain-gep-phi<before-fix>

define ptr @skip_record(ptr %text, i1 %padded) {
entry:
  %second = getelementptr inbounds i16, ptr %text, i64 1
  br i1 %padded, label %scan, label %done

scan:
  %cursor = phi ptr [ %second, %entry ], [ %next, %scan ]
  %next = getelementptr inbounds i16, ptr %cursor, i64 1
  %more = call i1 @more()
  br i1 %more, label %scan, label %done

done:
  %end = phi ptr [ %second, %entry ], [ %next, %scan ]
  %after = getelementptr inbounds i16, ptr %end, i64 1
  ret ptr %after
}

declare i1 @more()

; ======== Expected, written by test_golden.py ========
; ---- explain-gep-phi
; In @skip_record:
; 1. decline-phi-of-geps: Leave %cursor as a PHI of GEPs
; 2. decline-fold-into-itself: Do not fold %next into itself
; 3. decline-phi-of-geps: Leave %end as a PHI of GEPs
; 4. create-operand-phi: Create %end.base for the bases of the GEPs that enter %end
;      at: among the PHIs at the top of the block
;      + %end.base = phi ptr [ %text, %entry ], [ %cursor, %scan ]
; 5. fold-gep-of-phi: Base %after on %end.sunk in place of %end
;      at: just before its use
;      + %end.sunk = getelementptr inbounds i16, ptr %end.base, i64 1
;      ~ %after = getelementptr inbounds i16, ptr %end.sunk, i64 1
; 6. fold-gep-of-gep: Merge %end.sunk into %after
;      ~ %after = getelementptr inbounds i16, ptr %end.base, i64 2
; 7. delete-dead: Delete %end.sunk
;      - %end.sunk = getelementptr inbounds i16, ptr %end.base, i64 1
; 8. delete-dead: Delete %end
;      - %end = phi ptr [ %second, %entry ], [ %next, %scan ]
; 9. create-operand-phi: Create %cursor.base for the bases of the GEPs that enter %cursor
;      at: among the PHIs at the top of the block
;      + %cursor.base = phi ptr [ %text, %entry ], [ %cursor, %scan ]
; 10. fold-phi-of-geps: Turn %cursor from a PHI of GEPs into one GEP
;      at: after the last PHI
;      + %cursor = getelementptr inbounds i16, ptr %cursor.base, i64 1
;      ~ %cursor.base = phi ptr [ %text, %entry ], [ %cursor, %scan ]
;      ~ %end.base = phi ptr [ %text, %entry ], [ %cursor, %scan ]
;      ~ %next = getelementptr inbounds i16, ptr %cursor, i64 1
;      - %cursor = phi ptr [ %second, %entry ], [ %next, %scan ]
; 11. delete-dead: Delete %second
;      - %second = getelementptr inbounds i16, ptr %text, i64 1
; 12. delete-dead: Delete %next
;      - %next = getelementptr inbounds i16, ptr %cursor, i64 1
; 13. sum-up: GEPs: 3 → 2. Pointers live around a loop: 1 → 1
; Result:
; define ptr @skip_record(ptr %text, i1 %padded) {
; entry:
;   br i1 %padded, label %scan, label %done
;
; scan:
;   %cursor.base = phi ptr [ %text, %entry ], [ %cursor, %scan ]
;   %cursor = getelementptr inbounds i16, ptr %cursor.base, i64 1
;   %more = call i1 @more()
;   br i1 %more, label %scan, label %done
;
; done:
;   %end.base = phi ptr [ %text, %entry ], [ %cursor, %scan ]
;   %after = getelementptr inbounds i16, ptr %end.base, i64 2
;   ret ptr %after
; }
; ---- explain-gep-phi<before-fix>
; In @skip_record:
; 1. decline-phi-of-geps: Leave %cursor as a PHI of GEPs
; 2. create-operand-phi: Create %cursor.base for the bases of the GEPs that enter %cursor
;      at: among the PHIs at the top of the block
;      + %cursor.base = phi ptr [ %text, %entry ], [ %cursor, %scan ]
; 3. fold-gep-into-itself: Base %next on %cursor.sunk in place of %cursor
;      at: just before its use
;      + %cursor.sunk = getelementptr inbounds i16, ptr %cursor.base, i64 1
;      ~ %next = getelementptr inbounds i16, ptr %cursor.sunk, i64 1
; 4. fold-gep-of-gep: Merge %cursor.sunk into %next
;      ~ %next = getelementptr inbounds i16, ptr %cursor.base, i64 2
; 5. delete-dead: Delete %cursor.sunk
;      - %cursor.sunk = getelementptr inbounds i16, ptr %cursor.base, i64 1
; 6. decline-phi-of-geps: Leave %cursor as a PHI of GEPs
; 7. decline-phi-of-geps: Leave %end as a PHI of GEPs
; 8. decline-gep-of-phi: Do not fold %after through %end
; 9. sum-up: GEPs: 3 → 3. Pointers live around a loop: 1 → 2
; Result:
; define ptr @skip_record(ptr %text, i1 %padded) {
; entry:
;   %second = getelementptr inbounds i16, ptr %text, i64 1
;   br i1 %padded, label %scan, label %done
;
; scan:
;   %cursor.base = phi ptr [ %text, %entry ], [ %cursor, %scan ]
;   %cursor = phi ptr [ %second, %entry ], [ %next, %scan ]
;   %next = getelementptr inbounds i16, ptr %cursor.base, i64 2
;   %more = call i1 @more()
;   br i1 %more, label %scan, label %done
;
; done:
;   %end = phi ptr [ %second, %entry ], [ %next, %scan ]
;   %after = getelementptr inbounds i16, ptr %end, i64 1
;   ret ptr %after
; }
