; PIPELINE: explain-gep-phi

; Only one path promises inbounds.
define ptr @bases_differ(i1 %c, ptr %a, ptr %b, i64 %i, i64 %j, i32 %k) {
entry:
  br i1 %c, label %left, label %right
left:
  %l = getelementptr inbounds nuw i32, ptr %a, i64 %i
  br label %join
right:
  %r = getelementptr nuw i32, ptr %b, i64 %i
  br label %join
join:
  %p = phi ptr [ %l, %left ], [ %r, %right ]
  ret ptr %p
}

define ptr @indices_differ(i1 %c, ptr %a, ptr %b, i64 %i, i64 %j, i32 %k) {
entry:
  br i1 %c, label %left, label %right
left:
  %l = getelementptr inbounds i32, ptr %a, i64 %i
  br label %join
right:
  %r = getelementptr inbounds i32, ptr %a, i64 %j
  br label %join
join:
  %p = phi ptr [ %l, %left ], [ %r, %right ]
  ret ptr %p
}

define ptr @nothing_differs(i1 %c, ptr %a, ptr %b, i64 %i, i64 %j, i32 %k) {
entry:
  br i1 %c, label %left, label %right
left:
  %l = getelementptr i32, ptr %a, i64 %i
  br label %join
right:
  %r = getelementptr i32, ptr %a, i64 %i
  br label %join
join:
  %p = phi ptr [ %l, %left ], [ %r, %right ]
  ret ptr %p
}

; %l must stay, but %q can still absorb its step.
define ptr @gep_of_phi(i1 %c, ptr %a, ptr %b, i64 %i, i64 %j, i32 %k) {
entry:
  br i1 %c, label %left, label %right
left:
  %l = getelementptr inbounds i32, ptr %a, i64 1
  call void @use(ptr %l)
  br label %join
right:
  %r = getelementptr inbounds i32, ptr %b, i64 1
  br label %join
join:
  %p = phi ptr [ %l, %left ], [ %r, %right ]
  %q = getelementptr inbounds i32, ptr %p, i64 2
  ret ptr %q
}

declare void @use(ptr)

; ======== Expected, written by test_golden.py ========
; ---- explain-gep-phi
; In @bases_differ:
; 1. create-operand-phi: Create %p.base for the bases of the GEPs that enter %p
;      at: among the PHIs at the top of the block
;      + %p.base = phi ptr [ %a, %left ], [ %b, %right ]
; 2. fold-phi-of-geps: Turn %p from a PHI of GEPs into one GEP
;      at: after the last PHI
;      + %p = getelementptr nuw i32, ptr %p.base, i64 %i
;      ~ ret ptr %p
;      - %p = phi ptr [ %l, %left ], [ %r, %right ]
; 3. delete-dead: Delete %l
;      - %l = getelementptr inbounds nuw i32, ptr %a, i64 %i
; 4. delete-dead: Delete %r
;      - %r = getelementptr nuw i32, ptr %b, i64 %i
; 5. sum-up: GEPs: 2 → 1. Pointers live around a loop: 0 → 0
; In @indices_differ:
; 6. create-operand-phi: Create %p.index for the indices of the GEPs that enter %p
;      at: among the PHIs at the top of the block
;      + %p.index = phi i64 [ %i, %left ], [ %j, %right ]
; 7. fold-phi-of-geps: Turn %p from a PHI of GEPs into one GEP
;      at: after the last PHI
;      + %p = getelementptr inbounds i32, ptr %a, i64 %p.index
;      ~ ret ptr %p
;      - %p = phi ptr [ %l, %left ], [ %r, %right ]
; 8. delete-dead: Delete %l
;      - %l = getelementptr inbounds i32, ptr %a, i64 %i
; 9. delete-dead: Delete %r
;      - %r = getelementptr inbounds i32, ptr %a, i64 %j
; 10. sum-up: GEPs: 2 → 1. Pointers live around a loop: 0 → 0
; In @nothing_differs:
; 11. fold-phi-of-geps: Turn %p from a PHI of GEPs into one GEP
;      at: after the last PHI
;      + %p = getelementptr i32, ptr %a, i64 %i
;      ~ ret ptr %p
;      - %p = phi ptr [ %l, %left ], [ %r, %right ]
; 12. delete-dead: Delete %l
;      - %l = getelementptr i32, ptr %a, i64 %i
; 13. delete-dead: Delete %r
;      - %r = getelementptr i32, ptr %a, i64 %i
; 14. sum-up: GEPs: 2 → 1. Pointers live around a loop: 0 → 0
; In @gep_of_phi:
; 15. decline-phi-of-geps: Leave %p as a PHI of GEPs
; 16. create-operand-phi: Create %p.base for the bases of the GEPs that enter %p
;      at: among the PHIs at the top of the block
;      + %p.base = phi ptr [ %a, %left ], [ %b, %right ]
; 17. fold-gep-of-phi: Base %q on %p.sunk in place of %p
;      at: just before its use
;      + %p.sunk = getelementptr inbounds i32, ptr %p.base, i64 1
;      ~ %q = getelementptr inbounds i32, ptr %p.sunk, i64 2
; 18. fold-gep-of-gep: Merge %p.sunk into %q
;      ~ %q = getelementptr inbounds i32, ptr %p.base, i64 3
; 19. delete-dead: Delete %p.sunk
;      - %p.sunk = getelementptr inbounds i32, ptr %p.base, i64 1
; 20. delete-dead: Delete %p
;      - %p = phi ptr [ %l, %left ], [ %r, %right ]
; 21. delete-dead: Delete %r
;      - %r = getelementptr inbounds i32, ptr %b, i64 1
; 22. sum-up: GEPs: 3 → 2. Pointers live around a loop: 0 → 0
; Result:
; define ptr @bases_differ(i1 %c, ptr %a, ptr %b, i64 %i, i64 %j, i32 %k) {
; entry:
;   br i1 %c, label %left, label %right
;
; left:
;   br label %join
;
; right:
;   br label %join
;
; join:
;   %p.base = phi ptr [ %a, %left ], [ %b, %right ]
;   %p = getelementptr nuw i32, ptr %p.base, i64 %i
;   ret ptr %p
; }
;
; define ptr @indices_differ(i1 %c, ptr %a, ptr %b, i64 %i, i64 %j, i32 %k) {
; entry:
;   br i1 %c, label %left, label %right
;
; left:
;   br label %join
;
; right:
;   br label %join
;
; join:
;   %p.index = phi i64 [ %i, %left ], [ %j, %right ]
;   %p = getelementptr inbounds i32, ptr %a, i64 %p.index
;   ret ptr %p
; }
;
; define ptr @nothing_differs(i1 %c, ptr %a, ptr %b, i64 %i, i64 %j, i32 %k) {
; entry:
;   br i1 %c, label %left, label %right
;
; left:
;   br label %join
;
; right:
;   br label %join
;
; join:
;   %p = getelementptr i32, ptr %a, i64 %i
;   ret ptr %p
; }
;
; define ptr @gep_of_phi(i1 %c, ptr %a, ptr %b, i64 %i, i64 %j, i32 %k) {
; entry:
;   br i1 %c, label %left, label %right
;
; left:
;   %l = getelementptr inbounds i32, ptr %a, i64 1
;   call void @use(ptr %l)
;   br label %join
;
; right:
;   br label %join
;
; join:
;   %p.base = phi ptr [ %a, %left ], [ %b, %right ]
;   %q = getelementptr inbounds i32, ptr %p.base, i64 3
;   ret ptr %q
; }
