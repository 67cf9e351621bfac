; PIPELINE: explain-gep-phi

define ptr @two_operands(i1 %c, ptr %a, ptr %b, i64 %i, i64 %j, i32 %k) {
entry:
  br i1 %c, label %left, label %right
left:
  %l = getelementptr i32, ptr %a, i64 %i
  br label %join
right:
  %r = getelementptr i32, ptr %b, i64 %j
  br label %join
join:
  %p = phi ptr [ %l, %left ], [ %r, %right ]
  %q = getelementptr inbounds i32, ptr %p, i64 2
  ret ptr %q
}

define ptr @fields(i1 %c, ptr %a, ptr %b, i64 %i, i64 %j, i32 %k) {
entry:
  br i1 %c, label %left, label %right
left:
  %l = getelementptr { i8, i8 }, ptr %a, i64 %i, i32 0
  br label %join
right:
  %r = getelementptr { i8, i8 }, ptr %a, i64 %i, i32 1
  br label %join
join:
  %p = phi ptr [ %l, %left ], [ %r, %right ]
  ret ptr %p
}

define ptr @element_types(i1 %c, ptr %a, ptr %b, i64 %i, i64 %j, i32 %k) {
entry:
  br i1 %c, label %left, label %right
left:
  %l = getelementptr i32, ptr %a, i64 %i
  br label %join
right:
  %r = getelementptr i64, ptr %a, i64 %i
  br label %join
join:
  %p = phi ptr [ %l, %left ], [ %r, %right ]
  ret ptr %p
}

define ptr @index_types(i1 %c, ptr %a, ptr %b, i64 %i, i64 %j, i32 %k) {
entry:
  br i1 %c, label %left, label %right
left:
  %l = getelementptr i32, ptr %a, i64 %i
  br label %join
right:
  %r = getelementptr i32, ptr %a, i32 %k
  br label %join
join:
  %p = phi ptr [ %l, %left ], [ %r, %right ]
  ret ptr %p
}

define ptr @constant_index(i1 %c, ptr %a, ptr %b, i64 %i, i64 %j, i32 %k) {
entry:
  br i1 %c, label %left, label %right
left:
  %l = getelementptr i32, ptr %a, i64 3
  br label %join
right:
  %r = getelementptr i32, ptr %a, i64 %j
  br label %join
join:
  %p = phi ptr [ %l, %left ], [ %r, %right ]
  ret ptr %p
}

define ptr @shared_phi(i1 %c, ptr %a, ptr %b, i64 %i, i64 %j, i32 %k) {
entry:
  br i1 %c, label %left, label %right
left:
  %l = getelementptr i32, ptr %a, i64 1
  call void @use(ptr %l)
  br label %join
right:
  %r = getelementptr i32, ptr %b, i64 1
  br label %join
join:
  %p = phi ptr [ %l, %left ], [ %r, %right ]
  %q = getelementptr inbounds i32, ptr %p, i64 2
  call void @use(ptr %p)
  ret ptr %q
}

declare void @use(ptr)

; ======== Expected, written by test_golden.py ========
; ---- explain-gep-phi
; In @two_operands:
; 1. decline-phi-of-geps: Leave %p as a PHI of GEPs
; 2. decline-gep-of-phi: Do not fold %q through %p
; 3. sum-up: GEPs: 3 → 3. Pointers live around a loop: 0 → 0
; In @fields:
; 4. decline-phi-of-geps: Leave %p as a PHI of GEPs
; 5. sum-up: GEPs: 2 → 2. Pointers live around a loop: 0 → 0
; In @element_types:
; 6. decline-phi-of-geps: Leave %p as a PHI of GEPs
; 7. sum-up: GEPs: 2 → 2. Pointers live around a loop: 0 → 0
; In @index_types:
; 8. decline-phi-of-geps: Leave %p as a PHI of GEPs
; 9. sum-up: GEPs: 2 → 2. Pointers live around a loop: 0 → 0
; In @constant_index:
; 10. decline-phi-of-geps: Leave %p as a PHI of GEPs
; 11. sum-up: GEPs: 2 → 2. Pointers live around a loop: 0 → 0
; In @shared_phi:
; 12. decline-phi-of-geps: Leave %p as a PHI of GEPs
; 13. decline-gep-of-phi: Do not fold %q through %p
; 14. sum-up: GEPs: 3 → 3. Pointers live around a loop: 0 → 0
; Result:
; define ptr @two_operands(i1 %c, ptr %a, ptr %b, i64 %i, i64 %j, i32 %k) {
; entry:
;   br i1 %c, label %left, label %right
;
; left:
;   %l = getelementptr i32, ptr %a, i64 %i
;   br label %join
;
; right:
;   %r = getelementptr i32, ptr %b, i64 %j
;   br label %join
;
; join:
;   %p = phi ptr [ %l, %left ], [ %r, %right ]
;   %q = getelementptr inbounds i32, ptr %p, i64 2
;   ret ptr %q
; }
;
; define ptr @fields(i1 %c, ptr %a, ptr %b, i64 %i, i64 %j, i32 %k) {
; entry:
;   br i1 %c, label %left, label %right
;
; left:
;   %l = getelementptr { i8, i8 }, ptr %a, i64 %i, i32 0
;   br label %join
;
; right:
;   %r = getelementptr { i8, i8 }, ptr %a, i64 %i, i32 1
;   br label %join
;
; join:
;   %p = phi ptr [ %l, %left ], [ %r, %right ]
;   ret ptr %p
; }
;
; define ptr @element_types(i1 %c, ptr %a, ptr %b, i64 %i, i64 %j, i32 %k) {
; entry:
;   br i1 %c, label %left, label %right
;
; left:
;   %l = getelementptr i32, ptr %a, i64 %i
;   br label %join
;
; right:
;   %r = getelementptr i64, ptr %a, i64 %i
;   br label %join
;
; join:
;   %p = phi ptr [ %l, %left ], [ %r, %right ]
;   ret ptr %p
; }
;
; define ptr @index_types(i1 %c, ptr %a, ptr %b, i64 %i, i64 %j, i32 %k) {
; entry:
;   br i1 %c, label %left, label %right
;
; left:
;   %l = getelementptr i32, ptr %a, i64 %i
;   br label %join
;
; right:
;   %r = getelementptr i32, ptr %a, i32 %k
;   br label %join
;
; join:
;   %p = phi ptr [ %l, %left ], [ %r, %right ]
;   ret ptr %p
; }
;
; define ptr @constant_index(i1 %c, ptr %a, ptr %b, i64 %i, i64 %j, i32 %k) {
; entry:
;   br i1 %c, label %left, label %right
;
; left:
;   %l = getelementptr i32, ptr %a, i64 3
;   br label %join
;
; right:
;   %r = getelementptr i32, ptr %a, i64 %j
;   br label %join
;
; join:
;   %p = phi ptr [ %l, %left ], [ %r, %right ]
;   ret ptr %p
; }
;
; define ptr @shared_phi(i1 %c, ptr %a, ptr %b, i64 %i, i64 %j, i32 %k) {
; entry:
;   br i1 %c, label %left, label %right
;
; left:
;   %l = getelementptr i32, ptr %a, i64 1
;   call void @use(ptr %l)
;   br label %join
;
; right:
;   %r = getelementptr i32, ptr %b, i64 1
;   br label %join
;
; join:
;   %p = phi ptr [ %l, %left ], [ %r, %right ]
;   %q = getelementptr inbounds i32, ptr %p, i64 2
;   call void @use(ptr %p)
;   ret ptr %q
; }
