; Each web has one reason to stay as it is.
; PIPELINE: explain-phi-types

define float @volatile_load(ptr %p, i1 %c) {
entry:
  %in = load volatile i32, ptr %p
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %x = phi i32 [ %in, %entry ], [ 0, %other ]
  %out = bitcast i32 %x to float
  ret float %out
}

define float @atomic_load(ptr %p, i1 %c) {
entry:
  %in = load atomic i32, ptr %p unordered, align 4
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %x = phi i32 [ %in, %entry ], [ 0, %other ]
  %out = bitcast i32 %x to float
  ret float %out
}

define float @volatile_store(ptr %p, i1 %c) {
entry:
  %in = load i32, ptr %p
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %x = phi i32 [ %in, %entry ], [ 0, %other ]
  store volatile i32 %x, ptr %p
  %out = bitcast i32 %x to float
  ret float %out
}

define float @atomic_store(ptr %p, i1 %c) {
entry:
  %in = load i32, ptr %p
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %x = phi i32 [ %in, %entry ], [ 0, %other ]
  store atomic i32 %x, ptr %p release, align 4
  %out = bitcast i32 %x to float
  ret float %out
}

define float @computed_input(ptr %p, i1 %c) {
entry:
  %in = zext i1 %c to i32
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %x = phi i32 [ %in, %entry ], [ 0, %other ]
  %out = bitcast i32 %x to float
  ret float %out
}

define float @integer_use(ptr %p, i1 %c) {
entry:
  %in = load i32, ptr %p
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %x = phi i32 [ %in, %entry ], [ 0, %other ]
  %twice = shl i32 %x, 1
  %out = bitcast i32 %x to float
  ret float %out
}

define <2 x i16> @vector_cast(ptr %p, i1 %c) {
entry:
  %in = load i32, ptr %p
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %x = phi i32 [ %in, %entry ], [ 0, %other ]
  %out = bitcast i32 %x to <2 x i16>
  ret <2 x i16> %out
}

define half @two_types(ptr %p, i1 %c) {
entry:
  %in = load i16, ptr %p
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %x = phi i16 [ %in, %entry ], [ 0, %other ]
  %brain = bitcast i16 %x to bfloat
  %out = bitcast i16 %x to half
  ret half %out
}

define i32 @same_type(ptr %p, i1 %c) {
entry:
  %in = load i32, ptr %p
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %x = phi i32 [ %in, %entry ], [ 0, %other ]
  %out = bitcast i32 %x to i32
  ret i32 %out
}

define x86_fp80 @inexact_constant(ptr %p, i1 %c) {
entry:
  %in = load i80, ptr %p
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %x = phi i80 [ %in, %entry ], [ 18446744073709551617, %other ]
  %out = bitcast i80 %x to x86_fp80
  ret x86_fp80 %out
}

; ======== Expected, written by test_golden.py ========
; ---- explain-phi-types
; In @volatile_load:
; 1. find-web: Find the web of %x
; 2. decline-obstacle: Keep %x as i32: %in is volatile or atomic
; In @atomic_load:
; 3. find-web: Find the web of %x
; 4. decline-obstacle: Keep %x as i32: %in is volatile or atomic
; In @volatile_store:
; 5. find-web: Find the web of %x
; 6. decline-obstacle: Keep %x as i32: a store is volatile or atomic
; In @atomic_store:
; 7. find-web: Find the web of %x
; 8. decline-obstacle: Keep %x as i32: a store is volatile or atomic
; In @computed_input:
; 9. find-web: Find the web of %x
; 10. decline-obstacle: Keep %x as i32: %in would need a new bitcast
; In @integer_use:
; 11. find-web: Find the web of %x
; 12. decline-obstacle: Keep %x as i32: a use of %x needs that type
; In @vector_cast:
; 13. find-web: Find the web of %x
; 14. decline-obstacle: Keep %x as i32: <2 x i16> is not a scalar
; In @two_types:
; 15. find-web: Find the web of %x
; 16. decline-obstacle: Keep %x as i16: its bitcasts disagree
; In @same_type:
; 17. find-web: Find the web of %x
; 18. decline-obstacle: Keep %x as i32: %out changes nothing
; In @inexact_constant:
; 19. find-web: Find the web of %x
; 20. decline-obstacle: Keep %x as i80: a constant would change
; Result:
; define float @volatile_load(ptr %p, i1 %c) {
; entry:
;   %in = load volatile i32, ptr %p, align 4
;   br i1 %c, label %other, label %join
;
; other:
;   br label %join
;
; join:
;   %x = phi i32 [ %in, %entry ], [ 0, %other ]
;   %out = bitcast i32 %x to float
;   ret float %out
; }
;
; define float @atomic_load(ptr %p, i1 %c) {
; entry:
;   %in = load atomic i32, ptr %p unordered, align 4
;   br i1 %c, label %other, label %join
;
; other:
;   br label %join
;
; join:
;   %x = phi i32 [ %in, %entry ], [ 0, %other ]
;   %out = bitcast i32 %x to float
;   ret float %out
; }
;
; define float @volatile_store(ptr %p, i1 %c) {
; entry:
;   %in = load i32, ptr %p, align 4
;   br i1 %c, label %other, label %join
;
; other:
;   br label %join
;
; join:
;   %x = phi i32 [ %in, %entry ], [ 0, %other ]
;   store volatile i32 %x, ptr %p, align 4
;   %out = bitcast i32 %x to float
;   ret float %out
; }
;
; define float @atomic_store(ptr %p, i1 %c) {
; entry:
;   %in = load i32, ptr %p, align 4
;   br i1 %c, label %other, label %join
;
; other:
;   br label %join
;
; join:
;   %x = phi i32 [ %in, %entry ], [ 0, %other ]
;   store atomic i32 %x, ptr %p release, align 4
;   %out = bitcast i32 %x to float
;   ret float %out
; }
;
; define float @computed_input(ptr %p, i1 %c) {
; entry:
;   %in = zext i1 %c to i32
;   br i1 %c, label %other, label %join
;
; other:
;   br label %join
;
; join:
;   %x = phi i32 [ %in, %entry ], [ 0, %other ]
;   %out = bitcast i32 %x to float
;   ret float %out
; }
;
; define float @integer_use(ptr %p, i1 %c) {
; entry:
;   %in = load i32, ptr %p, align 4
;   br i1 %c, label %other, label %join
;
; other:
;   br label %join
;
; join:
;   %x = phi i32 [ %in, %entry ], [ 0, %other ]
;   %twice = shl i32 %x, 1
;   %out = bitcast i32 %x to float
;   ret float %out
; }
;
; define <2 x i16> @vector_cast(ptr %p, i1 %c) {
; entry:
;   %in = load i32, ptr %p, align 4
;   br i1 %c, label %other, label %join
;
; other:
;   br label %join
;
; join:
;   %x = phi i32 [ %in, %entry ], [ 0, %other ]
;   %out = bitcast i32 %x to <2 x i16>
;   ret <2 x i16> %out
; }
;
; define half @two_types(ptr %p, i1 %c) {
; entry:
;   %in = load i16, ptr %p, align 2
;   br i1 %c, label %other, label %join
;
; other:
;   br label %join
;
; join:
;   %x = phi i16 [ %in, %entry ], [ 0, %other ]
;   %brain = bitcast i16 %x to bfloat
;   %out = bitcast i16 %x to half
;   ret half %out
; }
;
; define i32 @same_type(ptr %p, i1 %c) {
; entry:
;   %in = load i32, ptr %p, align 4
;   br i1 %c, label %other, label %join
;
; other:
;   br label %join
;
; join:
;   %x = phi i32 [ %in, %entry ], [ 0, %other ]
;   %out = bitcast i32 %x to i32
;   ret i32 %out
; }
;
; define x86_fp80 @inexact_constant(ptr %p, i1 %c) {
; entry:
;   %in = load i80, ptr %p, align 4
;   br i1 %c, label %other, label %join
;
; other:
;   br label %join
;
; join:
;   %x = phi i80 [ %in, %entry ], [ 18446744073709551617, %other ]
;   %out = bitcast i80 %x to x86_fp80
;   ret x86_fp80 %out
; }
