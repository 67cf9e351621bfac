; A PHI above a catchswitch has no room for its spill.
; PIPELINE: explain-coro-split

define ptr @guarded() presplitcoroutine personality ptr @__CxxFrameHandler3 {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  invoke void @attempt(i32 1) to label %second unwind label %dispatch

second:
  invoke void @attempt(i32 2) to label %cleanup unwind label %dispatch

dispatch:
  %failed = phi i32 [ 1, %entry ], [ 2, %second ]
  %switch = catchswitch within none [label %handler] unwind to caller

handler:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %pad to label %wait

wait:
  %way = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %way, label %pause [ i8 0, label %retry
                                 i8 1, label %cleanup ]

retry:
  call void @attempt(i32 %failed)
  br label %cleanup

cleanup:
  %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
  call void @free(ptr %spent)
  br label %pause

pause:
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @attempt(i32)
declare i32 @__CxxFrameHandler3(...)

; ======== Expected, written by test_golden.py ========
; ---- explain-coro-split
; In @guarded:
; 1. live-across-suspend: %failed is live across suspend 0
; 2. frame-layout: Lay out %guarded.Frame
; 3. frame-size: Replace %size with 24
;      ~ %memory = call ptr @malloc(i64 24)
;      - %size = call i64 @llvm.coro.size.i64()
; 4. split-catchswitch: Make room in %dispatch
;      + %dispatch.switch
;      > %switch = catchswitch within none [label %handler] unwind to caller
;      + %room = cleanuppad within none []
;      + cleanupret from %room unwind label %dispatch.switch
; 5. spill-phi: Spill %failed to field 2
;      at: after the exception pad, which must come first
;      + %failed.spill.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 2  (spill)
;      + store i32 %failed, ptr %failed.spill.addr, align 4  (spill)
; 6. reload: Reload %failed in %retry
;      at: at the top of the block
;      + %failed.reload.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 2  (reload)
;      + %failed.reload = load i32, ptr %failed.reload.addr, align 4  (reload)
;      ~ call void @attempt(i32 %failed.reload)
; 7. store-index: Store the resume index 0
;      at: just before the suspend point
;      + %index.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 3
;      + store i1 false, ptr %index.addr, align 1
; 8. cut-suspend: Suspend 0 leaves through %pause
;      + br label %pause
;      - switch i8 %way, label %pause [ i8 0, label %retry i8 1, label %cleanup ]
;      - %way = call i8 @llvm.coro.suspend(token none, i1 false)
; In @guarded.resume:
; 9. clone: Clone @guarded.resume
;      + define internal fastcc void @guarded.resume(ptr align 8 dereferenceable(24) %frame) personality ptr @__CxxFrameHandler3
;      + %entry
;      + %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      + %memory = call ptr @malloc(i64 24)
;      + invoke void @attempt(i32 1) to label %second unwind label %dispatch
;      + %second
;      + invoke void @attempt(i32 2) to label %cleanup unwind label %dispatch
;      + %dispatch
;      + %failed = phi i32 [ 1, %entry ], [ 2, %second ]
;      + %room = cleanuppad within none []
;      + %failed.spill.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 2
;      + store i32 %failed, ptr %failed.spill.addr, align 4
;      + cleanupret from %room unwind label %dispatch.switch
;      + %dispatch.switch
;      + %switch = catchswitch within none [label %handler] unwind to caller
;      + %handler
;      + %pad = catchpad within %switch [ptr null, i32 64, ptr null]
;      + catchret from %pad to label %wait
;      + %wait
;      + %index.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 3
;      + store i1 false, ptr %index.addr, align 1
;      + br label %pause
;      + %retry
;      + %failed.reload.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 2
;      + %failed.reload = load i32, ptr %failed.reload.addr, align 4
;      + call void @attempt(i32 %failed.reload)
;      + br label %cleanup
;      + %cleanup
;      + %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
;      + call void @free(ptr %spent)
;      + br label %pause
;      + %pause
;      + call void @llvm.coro.end(ptr %frame, i1 false, token none)
;      + ret void
; 10. free-frame: Replace %spent with %frame
;      ~ call void @free(ptr %frame)
;      - %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
; 11. dispatch: Start @guarded.resume with a switch on the resume index
;      + %dispatch1
;      + %bad.index
;      + unreachable
;      + %index.addr2 = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 3
;      + %index = load i1, ptr %index.addr2, align 1
;      + switch i1 %index, label %bad.index [ ]
; 12. dispatch-case: Suspend 0 continues in %retry
;      ~ switch i1 %index, label %bad.index [ i1 false, label %retry ]
; 13. end: Return in %pause
;      + ret void
;      - ret void
;      - call void @llvm.coro.end(ptr %frame, i1 false, token none)
; 14. delete-unreachable: Delete unreachable %entry, %second, %dispatch, %dispatch.switch, %handler, %wait
;      - %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      - %memory = call ptr @malloc(i64 24)
;      - invoke void @attempt(i32 1) to label %second unwind label %dispatch
;      - %entry
;      - invoke void @attempt(i32 2) to label %cleanup unwind label %dispatch
;      - %second
;      - %failed = phi i32 [ 1, %entry ], [ 2, %second ]
;      - %room = cleanuppad within none []
;      - %failed.spill.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 2
;      - store i32 %failed, ptr %failed.spill.addr, align 4
;      - cleanupret from %room unwind label %dispatch.switch
;      - %dispatch
;      - %switch = catchswitch within none [label %handler] unwind to caller
;      - %dispatch.switch
;      - %pad = catchpad within %switch [ptr null, i32 64, ptr null]
;      - catchret from %pad to label %wait
;      - %handler
;      - %index.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 3
;      - store i1 false, ptr %index.addr, align 1
;      - br label %pause
;      - %wait
; In @guarded.destroy:
; 15. clone: Clone @guarded.destroy
;      + define internal fastcc void @guarded.destroy(ptr align 8 dereferenceable(24) %frame) personality ptr @__CxxFrameHandler3
;      + %entry
;      + %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      + %memory = call ptr @malloc(i64 24)
;      + invoke void @attempt(i32 1) to label %second unwind label %dispatch
;      + %second
;      + invoke void @attempt(i32 2) to label %cleanup unwind label %dispatch
;      + %dispatch
;      + %failed = phi i32 [ 1, %entry ], [ 2, %second ]
;      + %room = cleanuppad within none []
;      + %failed.spill.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 2
;      + store i32 %failed, ptr %failed.spill.addr, align 4
;      + cleanupret from %room unwind label %dispatch.switch
;      + %dispatch.switch
;      + %switch = catchswitch within none [label %handler] unwind to caller
;      + %handler
;      + %pad = catchpad within %switch [ptr null, i32 64, ptr null]
;      + catchret from %pad to label %wait
;      + %wait
;      + %index.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 3
;      + store i1 false, ptr %index.addr, align 1
;      + br label %pause
;      + %retry
;      + %failed.reload.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 2
;      + %failed.reload = load i32, ptr %failed.reload.addr, align 4
;      + call void @attempt(i32 %failed.reload)
;      + br label %cleanup
;      + %cleanup
;      + %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
;      + call void @free(ptr %spent)
;      + br label %pause
;      + %pause
;      + call void @llvm.coro.end(ptr %frame, i1 false, token none)
;      + ret void
; 16. free-frame: Replace %spent with %frame
;      ~ call void @free(ptr %frame)
;      - %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
; 17. dispatch: Start @guarded.destroy with a switch on the resume index
;      + %dispatch1
;      + %bad.index
;      + unreachable
;      + %index.addr2 = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 3
;      + %index = load i1, ptr %index.addr2, align 1
;      + switch i1 %index, label %bad.index [ ]
; 18. dispatch-case: Suspend 0 continues in %cleanup
;      ~ switch i1 %index, label %bad.index [ i1 false, label %cleanup ]
; 19. end: Return in %pause
;      + ret void
;      - ret void
;      - call void @llvm.coro.end(ptr %frame, i1 false, token none)
; 20. delete-unreachable: Delete unreachable %entry, %second, %dispatch, %dispatch.switch, %handler, %wait, …
;      - %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      - %memory = call ptr @malloc(i64 24)
;      - invoke void @attempt(i32 1) to label %second unwind label %dispatch
;      - %entry
;      - invoke void @attempt(i32 2) to label %cleanup unwind label %dispatch
;      - %second
;      - %failed = phi i32 [ 1, %entry ], [ 2, %second ]
;      - %room = cleanuppad within none []
;      - %failed.spill.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 2
;      - store i32 %failed, ptr %failed.spill.addr, align 4
;      - cleanupret from %room unwind label %dispatch.switch
;      - %dispatch
;      - %switch = catchswitch within none [label %handler] unwind to caller
;      - %dispatch.switch
;      - %pad = catchpad within %switch [ptr null, i32 64, ptr null]
;      - catchret from %pad to label %wait
;      - %handler
;      - %index.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 3
;      - store i1 false, ptr %index.addr, align 1
;      - br label %pause
;      - %wait
;      - %failed.reload.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 2
;      - %failed.reload = load i32, ptr %failed.reload.addr, align 4
;      - call void @attempt(i32 %failed.reload)
;      - br label %cleanup
;      - %retry
; In @guarded.cleanup:
; 21. clone: Clone @guarded.cleanup
;      + define internal fastcc void @guarded.cleanup(ptr align 8 dereferenceable(24) %frame) personality ptr @__CxxFrameHandler3
;      + %entry
;      + %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      + %memory = call ptr @malloc(i64 24)
;      + invoke void @attempt(i32 1) to label %second unwind label %dispatch
;      + %second
;      + invoke void @attempt(i32 2) to label %cleanup unwind label %dispatch
;      + %dispatch
;      + %failed = phi i32 [ 1, %entry ], [ 2, %second ]
;      + %room = cleanuppad within none []
;      + %failed.spill.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 2
;      + store i32 %failed, ptr %failed.spill.addr, align 4
;      + cleanupret from %room unwind label %dispatch.switch
;      + %dispatch.switch
;      + %switch = catchswitch within none [label %handler] unwind to caller
;      + %handler
;      + %pad = catchpad within %switch [ptr null, i32 64, ptr null]
;      + catchret from %pad to label %wait
;      + %wait
;      + %index.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 3
;      + store i1 false, ptr %index.addr, align 1
;      + br label %pause
;      + %retry
;      + %failed.reload.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 2
;      + %failed.reload = load i32, ptr %failed.reload.addr, align 4
;      + call void @attempt(i32 %failed.reload)
;      + br label %cleanup
;      + %cleanup
;      + %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
;      + call void @free(ptr %spent)
;      + br label %pause
;      + %pause
;      + call void @llvm.coro.end(ptr %frame, i1 false, token none)
;      + ret void
; 22. free-frame: Replace %spent with null
;      ~ call void @free(ptr null)
;      - %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
; 23. dispatch: Start @guarded.cleanup with a switch on the resume index
;      + %dispatch1
;      + %bad.index
;      + unreachable
;      + %index.addr2 = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 3
;      + %index = load i1, ptr %index.addr2, align 1
;      + switch i1 %index, label %bad.index [ ]
; 24. dispatch-case: Suspend 0 continues in %cleanup
;      ~ switch i1 %index, label %bad.index [ i1 false, label %cleanup ]
; 25. end: Return in %pause
;      + ret void
;      - ret void
;      - call void @llvm.coro.end(ptr %frame, i1 false, token none)
; 26. delete-unreachable: Delete unreachable %entry, %second, %dispatch, %dispatch.switch, %handler, %wait, …
;      - %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      - %memory = call ptr @malloc(i64 24)
;      - invoke void @attempt(i32 1) to label %second unwind label %dispatch
;      - %entry
;      - invoke void @attempt(i32 2) to label %cleanup unwind label %dispatch
;      - %second
;      - %failed = phi i32 [ 1, %entry ], [ 2, %second ]
;      - %room = cleanuppad within none []
;      - %failed.spill.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 2
;      - store i32 %failed, ptr %failed.spill.addr, align 4
;      - cleanupret from %room unwind label %dispatch.switch
;      - %dispatch
;      - %switch = catchswitch within none [label %handler] unwind to caller
;      - %dispatch.switch
;      - %pad = catchpad within %switch [ptr null, i32 64, ptr null]
;      - catchret from %pad to label %wait
;      - %handler
;      - %index.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 3
;      - store i1 false, ptr %index.addr, align 1
;      - br label %pause
;      - %wait
;      - %failed.reload.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 2
;      - %failed.reload = load i32, ptr %failed.reload.addr, align 4
;      - call void @attempt(i32 %failed.reload)
;      - br label %cleanup
;      - %retry
; In @guarded:
; 27. store-function: Store @guarded.resume in field 0
;      at: after llvm.coro.begin, where the frame first exists
;      + %resume.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 0
;      + store ptr @guarded.resume, ptr %resume.addr, align 8
; 28. store-function: Store @guarded.destroy in field 1
;      at: after llvm.coro.begin, where the frame first exists
;      + %destroy.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 1
;      + store ptr @guarded.destroy, ptr %destroy.addr, align 8
; 29. ramp: @guarded is now the ramp
;      + @guarded.resumers = private constant [3 x ptr] [ptr @guarded.resume, ptr @guarded.destroy, ptr @guarded.cleanup]
;      ~ %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @guarded.resumers)
;      ~ define ptr @guarded() personality ptr @__CxxFrameHandler3
; 30. end: Delete llvm.coro.end in %pause
;      - call void @llvm.coro.end(ptr %frame, i1 false, token none)
; 31. delete-unreachable: Delete unreachable %retry
;      - %failed.reload.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 2
;      - %failed.reload = load i32, ptr %failed.reload.addr, align 4
;      - call void @attempt(i32 %failed.reload)
;      - br label %cleanup
;      - %retry
; Result:
; define ptr @guarded() personality ptr @__CxxFrameHandler3 {
; entry:
;   %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @guarded.resumers)
;   %memory = call ptr @malloc(i64 24)
;   %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
;   %resume.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 0
;   store ptr @guarded.resume, ptr %resume.addr, align 8
;   %destroy.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 1
;   store ptr @guarded.destroy, ptr %destroy.addr, align 8
;   invoke void @attempt(i32 1)
;           to label %second unwind label %dispatch
;
; second:
;   invoke void @attempt(i32 2)
;           to label %cleanup unwind label %dispatch
;
; dispatch:
;   %failed = phi i32 [ 1, %entry ], [ 2, %second ]
;   %room = cleanuppad within none []
;   %failed.spill.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 2
;   store i32 %failed, ptr %failed.spill.addr, align 4
;   cleanupret from %room unwind label %dispatch.switch
;
; dispatch.switch:
;   %switch = catchswitch within none [label %handler] unwind to caller
;
; handler:
;   %pad = catchpad within %switch [ptr null, i32 64, ptr null]
;   catchret from %pad to label %wait
;
; wait:
;   %index.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 3
;   store i1 false, ptr %index.addr, align 1
;   br label %pause
;
; cleanup:
;   %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
;   call void @free(ptr %spent)
;   br label %pause
;
; pause:
;   ret ptr %frame
; }
;
; define internal fastcc void @guarded.resume(ptr align 8 dereferenceable(24) %frame) personality ptr @__CxxFrameHandler3 {
; dispatch1:
;   %index.addr2 = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 3
;   %index = load i1, ptr %index.addr2, align 1
;   switch i1 %index, label %bad.index [
;     i1 false, label %retry
;   ]
;
; retry:
;   %failed.reload.addr = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 2
;   %failed.reload = load i32, ptr %failed.reload.addr, align 4
;   call void @attempt(i32 %failed.reload)
;   br label %cleanup
;
; cleanup:
;   call void @free(ptr %frame)
;   br label %pause
;
; pause:
;   ret void
;
; bad.index:
;   unreachable
; }
;
; define internal fastcc void @guarded.destroy(ptr align 8 dereferenceable(24) %frame) personality ptr @__CxxFrameHandler3 {
; dispatch1:
;   %index.addr2 = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 3
;   %index = load i1, ptr %index.addr2, align 1
;   switch i1 %index, label %bad.index [
;     i1 false, label %cleanup
;   ]
;
; cleanup:
;   call void @free(ptr %frame)
;   br label %pause
;
; pause:
;   ret void
;
; bad.index:
;   unreachable
; }
;
; define internal fastcc void @guarded.cleanup(ptr align 8 dereferenceable(24) %frame) personality ptr @__CxxFrameHandler3 {
; dispatch1:
;   %index.addr2 = getelementptr inbounds nuw %guarded.Frame, ptr %frame, i32 0, i32 3
;   %index = load i1, ptr %index.addr2, align 1
;   switch i1 %index, label %bad.index [
;     i1 false, label %cleanup
;   ]
;
; cleanup:
;   call void @free(ptr null)
;   br label %pause
;
; pause:
;   ret void
;
; bad.index:
;   unreachable
; }
