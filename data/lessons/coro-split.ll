; LESSON: Where a coroutine spills a PHI
; PASSES: explain-coro-split
; BUG-PASSES: explain-coro-split<before-fix>
; FUNCTION: squares
; ORDER: 100
; PART: Bugs in real passes
; INTRO:
;   A coroutine loses its registers when it suspends, so what it needs later is stored in a
;   frame. LLVM used to put that store straight after the value, even between two PHIs.
;
;   This generator yields the squares by adding up odd numbers. Both of its PHIs are needed
;   after the suspend point.

define ptr @squares() presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br label %loop

loop:
  %square = phi i32 [ 0, %entry ], [ %square.next, %resume ]
  %odd = phi i32 [ 1, %entry ], [ %odd.next, %resume ]
  call void @yield(i32 %square)
  %way = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %way, label %leave [ i8 0, label %resume
                                 i8 1, label %destroy ]

resume:
  %square.next = add i32 %square, %odd
  %odd.next = add i32 %odd, 2
  br label %loop

destroy:
  %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %spent)
  br label %leave

leave:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @yield(i32)

; STEP: rule:live-across-suspend
;   %square is defined before the suspend point and used after it, in %resume. In between the
;   function really returns, and its registers and stack are gone. %odd is in the same position.

; STEP: rule:frame-layout
;   The frame outlives the call. It has a field for each value that crosses a suspend point, the
;   addresses of the functions that resume and destroy the coroutine, and an index that says
;   where it stopped.

; FIX-STEP: rule:spill-phi
;   A spill belongs as close after its value as it can get. For a PHI that is below the block's
;   last PHI, so this store goes after %odd. That is the whole fix.

; BUG-STEP: #fault
;   The spill goes straight after %square, as it would for any other instruction, and lands
;   above the PHI %odd. PHIs all take effect at once, on entry to the block, so nothing can run
;   between two of them. From here on the function is malformed.

; STEP: rule:reload
;   The other half of a spill: after the suspend point, the value comes out of the frame.

; BUG-STEP: rule:spill-phi #2
;   The same rule does no harm here, because %odd is the last PHI. That is why a loop with a
;   single PHI does not show the bug.

; STEP: rule:cut-suspend
;   With everything saved, suspending is only a jump to the return. No edge leads to %resume any
;   more: it will run in a copy of this function.

; FIX-STEP: rule:clone
;   Resuming is a call of this copy. It gets nothing but the frame, and will jump to the place
;   that the index names.

; BUG-STEP: rule:clone
;   The copy inherits the misplaced spill. The pass does not notice, and carries on until the
;   verifier refuses its result.

; FIX-STEP: #last
;   What is left of @squares is the ramp: it makes the frame, yields the first square and
;   returns. The later laps run in @squares.resume.
