; Definitions that an extract cannot simply follow.
; PIPELINE: explain-scalarizer

define <1 x i32> @invoke_into_phi(i1 %c) personality ptr @personality {
entry:
  br i1 %c, label %call, label %join
call:
  %got = invoke <1 x i32> @make() to label %join unwind label %pad
join:
  %v = phi <1 x i32> [ zeroinitializer, %entry ], [ %got, %call ]
  ret <1 x i32> %v
pad:
  %saved = phi <1 x i32> [ <i32 5>, %call ]
  %caught = landingpad { ptr, i32 } cleanup
  ret <1 x i32> %saved
}

define void @above_catchswitch(<1 x i32> %start, ptr %p) personality ptr @__CxxFrameHandler3 {
entry:
  %got = invoke <1 x i32> @make() to label %fine unwind label %dispatch
fine:
  store <1 x i32> %got, ptr %p
  ret void
dispatch:
  %saved = phi <1 x i32> [ %start, %entry ]
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch []
  store <1 x i32> %saved, ptr %p
  unreachable
}

define void @asm_goto(ptr %p) {
entry:
  %got = callbr <4 x i32> asm "", "=x,!i"() to label %on [label %away]
on:
  ret void
away:
  store <4 x i32> %got, ptr %p
  ret void
}

define <1 x i32> @unreachable_input(<1 x i32> %v) {
entry:
  br label %join
nowhere:
  %itself = add <1 x i32> %itself, %v
  br label %join
join:
  %either = phi <1 x i32> [ %v, %entry ], [ %itself, %nowhere ]
  ret <1 x i32> %either
}

declare <1 x i32> @make()
declare i32 @personality(...)
declare i32 @__CxxFrameHandler3(...)

; ======== Expected, written by test_golden.py ========
; ---- explain-scalarizer
; In @invoke_into_phi:
; 1. decline-split: Keep %got whole here
; 2. split-phi: Give each lane of %saved its own PHI
;      at: among the PHIs at the top of the block
;      + %saved.i0 = phi i32 [ 5, %call ]
; 3. split-edge: Add %call.to.join to hold the lanes of %got
;      + %call.to.join
;      + br label %join
;      ~ %got = invoke <1 x i32> @make() to label %call.to.join unwind label %pad
;      ~ %v = phi <1 x i32> [ zeroinitializer, %entry ], [ %got, %call.to.join ]
; 4. scatter: Scatter %got into its lanes
;      at: on the edge that the call returns by: its result exists only there
;      + %got.e0 = extractelement <1 x i32> %got, i32 0
; 5. split-phi: Give each lane of %v its own PHI
;      at: among the PHIs at the top of the block
;      + %v.i0 = phi i32 [ 0, %entry ], [ %got.e0, %call.to.join ]
; 6. gather: Gather the lanes of %saved into %saved.upto0
;      at: after the exception pad, which must come first
;      + %saved.upto0 = insertelement <1 x i32> poison, i32 %saved.i0, i32 0
;      ~ ret <1 x i32> %saved.upto0
; 7. gather: Gather the lanes of %v into %v.upto0
;      at: after the last PHI
;      + %v.upto0 = insertelement <1 x i32> poison, i32 %v.i0, i32 0
;      ~ ret <1 x i32> %v.upto0
; 8. delete-vector: Delete %v
;      - %v = phi <1 x i32> [ zeroinitializer, %entry ], [ %got, %call.to.join ]
; 9. delete-vector: Delete %saved
;      - %saved = phi <1 x i32> [ splat (i32 5), %call ]
; In @above_catchswitch:
; 10. decline-split: Keep %got whole here
; 11. scatter: Scatter %got into its lanes
;      at: where the call returns to: its result exists only there
;      + %got.e0 = extractelement <1 x i32> %got, i32 0
; 12. split-store: Store %got lane by lane
;      at: just before the instruction that is being split
;      + store i32 %got.e0, ptr %p, align 4
;      - store <1 x i32> %got, ptr %p, align 4
; 13. decline-split: Keep %saved whole here
; 14. decline-split: Keep %saved whole here
; In @asm_goto:
; 15. decline-split: Keep %got whole here
; 16. decline-split: Keep %got whole here
; In @unreachable_input:
; 17. scatter: Scatter %v into its lanes
;      at: at the top of the entry block, where arguments are ready
;      + %v.e0 = extractelement <1 x i32> %v, i32 0
; 18. split-phi: Give each lane of %either its own PHI
;      at: among the PHIs at the top of the block
;      + %either.i0 = phi i32 [ %v.e0, %entry ], [ poison, %nowhere ]
; 19. gather: Gather the lanes of %either into %either.upto0
;      at: after the last PHI
;      + %either.upto0 = insertelement <1 x i32> poison, i32 %either.i0, i32 0
;      ~ ret <1 x i32> %either.upto0
; 20. delete-vector: Delete %either
;      - %either = phi <1 x i32> [ %v, %entry ], [ %itself, %nowhere ]
; Result:
; define <1 x i32> @invoke_into_phi(i1 %c) personality ptr @personality {
; entry:
;   br i1 %c, label %call, label %join
;
; call:
;   %got = invoke <1 x i32> @make()
;           to label %call.to.join unwind label %pad
;
; call.to.join:
;   %got.e0 = extractelement <1 x i32> %got, i32 0
;   br label %join
;
; join:
;   %v.i0 = phi i32 [ 0, %entry ], [ %got.e0, %call.to.join ]
;   %v.upto0 = insertelement <1 x i32> poison, i32 %v.i0, i32 0
;   ret <1 x i32> %v.upto0
;
; pad:
;   %saved.i0 = phi i32 [ 5, %call ]
;   %caught = landingpad { ptr, i32 }
;           cleanup
;   %saved.upto0 = insertelement <1 x i32> poison, i32 %saved.i0, i32 0
;   ret <1 x i32> %saved.upto0
; }
;
; define void @above_catchswitch(<1 x i32> %start, ptr %p) personality ptr @__CxxFrameHandler3 {
; entry:
;   %got = invoke <1 x i32> @make()
;           to label %fine unwind label %dispatch
;
; fine:
;   %got.e0 = extractelement <1 x i32> %got, i32 0
;   store i32 %got.e0, ptr %p, align 4
;   ret void
;
; dispatch:
;   %saved = phi <1 x i32> [ %start, %entry ]
;   %switch = catchswitch within none [label %handler] unwind to caller
;
; handler:
;   %pad = catchpad within %switch []
;   store <1 x i32> %saved, ptr %p, align 4
;   unreachable
; }
;
; define void @asm_goto(ptr %p) {
; entry:
;   %got = callbr <4 x i32> asm "", "=x,!i"()
;           to label %on [label %away]
;
; on:
;   ret void
;
; away:
;   store <4 x i32> %got, ptr %p, align 16
;   ret void
; }
;
; define <1 x i32> @unreachable_input(<1 x i32> %v) {
; entry:
;   %v.e0 = extractelement <1 x i32> %v, i32 0
;   br label %join
;
; nowhere:
;   %itself = add <1 x i32> %itself, %v
;   br label %join
;
; join:
;   %either.i0 = phi i32 [ %v.e0, %entry ], [ poison, %nowhere ]
;   %either.upto0 = insertelement <1 x i32> poison, i32 %either.i0, i32 0
;   ret <1 x i32> %either.upto0
; }
