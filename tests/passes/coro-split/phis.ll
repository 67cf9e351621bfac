; Two PHIs live across a suspend point. Before the fix, the first spill lands between them.
; PIPELINE: explain-coro-split
; PIPELINE: explain-coro-split<before-fix>

define ptr @countdown(i32 %start) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br label %loop

loop:
  %n = phi i32 [ %start, %entry ], [ %n.next, %resume ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %resume ]
  %way = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %way, label %pause [ i8 0, label %resume
                                 i8 1, label %cleanup ]

resume:
  %sum.next = add i32 %sum, %n
  %n.next = add i32 %n, -1
  %done = icmp eq i32 %n.next, 0
  br i1 %done, label %cleanup, label %loop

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

; ======== Expected, written by test_golden.py ========
; ---- explain-coro-split
; In @countdown:
; 1. live-across-suspend: %n is live across suspend 0
; 2. live-across-suspend: %sum is live across suspend 0
; 3. frame-layout: Lay out %countdown.Frame
; 4. frame-size: Replace %size with 32
;      ~ %memory = call ptr @malloc(i64 32)
;      - %size = call i64 @llvm.coro.size.i64()
; 5. spill-phi: Spill %n to field 2
;      at: after the last PHI
;      + %n.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2  (spill)
;      + store i32 %n, ptr %n.spill.addr, align 4  (spill)
; 6. reload: Reload %n in %resume
;      at: at the top of the block
;      + %n.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2  (reload)
;      + %n.reload = load i32, ptr %n.reload.addr, align 4  (reload)
;      ~ %sum.next = add i32 %sum, %n.reload
;      ~ %n.next = add i32 %n.reload, -1
; 7. spill-phi: Spill %sum to field 3
;      at: after the last PHI
;      + %sum.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3  (spill)
;      + store i32 %sum, ptr %sum.spill.addr, align 4  (spill)
; 8. reload: Reload %sum in %resume
;      at: at the top of the block
;      + %sum.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3  (reload)
;      + %sum.reload = load i32, ptr %sum.reload.addr, align 4  (reload)
;      ~ %sum.next = add i32 %sum.reload, %n.reload
; 9. store-index: Store the resume index 0
;      at: just before the suspend point
;      + %index.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;      + store i1 false, ptr %index.addr, align 1
; 10. cut-suspend: Suspend 0 leaves through %pause
;      + br label %pause
;      - switch i8 %way, label %pause [ i8 0, label %resume i8 1, label %cleanup ]
;      - %way = call i8 @llvm.coro.suspend(token none, i1 false)
; In @countdown.resume:
; 11. clone: Clone @countdown.resume
;      + define internal fastcc void @countdown.resume(ptr align 8 dereferenceable(32) %frame)
;      + %entry
;      + %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      + %memory = call ptr @malloc(i64 32)
;      + br label %loop
;      + %loop
;      + %n = phi i32 [ poison, %entry ], [ %n.next, %resume ]
;      + %sum = phi i32 [ 0, %entry ], [ %sum.next, %resume ]
;      + %sum.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;      + store i32 %sum, ptr %sum.spill.addr, align 4
;      + %n.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;      + store i32 %n, ptr %n.spill.addr, align 4
;      + %index.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;      + store i1 false, ptr %index.addr, align 1
;      + br label %pause
;      + %resume
;      + %sum.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;      + %sum.reload = load i32, ptr %sum.reload.addr, align 4
;      + %n.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;      + %n.reload = load i32, ptr %n.reload.addr, align 4
;      + %sum.next = add i32 %sum.reload, %n.reload
;      + %n.next = add i32 %n.reload, -1
;      + %done = icmp eq i32 %n.next, 0
;      + br i1 %done, label %cleanup, label %loop
;      + %cleanup
;      + %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
;      + call void @free(ptr %spent)
;      + br label %pause
;      + %pause
;      + call void @llvm.coro.end(ptr %frame, i1 false, token none)
;      + ret void
; 12. free-frame: Replace %spent with %frame
;      ~ call void @free(ptr %frame)
;      - %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
; 13. dispatch: Start @countdown.resume with a switch on the resume index
;      + %dispatch
;      + %bad.index
;      + unreachable
;      + %index.addr1 = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;      + %index = load i1, ptr %index.addr1, align 1
;      + switch i1 %index, label %bad.index [ ]
; 14. dispatch-case: Suspend 0 continues in %resume
;      ~ switch i1 %index, label %bad.index [ i1 false, label %resume ]
; 15. end: Return in %pause
;      + ret void
;      - ret void
;      - call void @llvm.coro.end(ptr %frame, i1 false, token none)
; 16. delete-unreachable: Delete unreachable %entry
;      ~ %n = phi i32 [ %n.next, %resume ]
;      ~ %sum = phi i32 [ %sum.next, %resume ]
;      - %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      - %memory = call ptr @malloc(i64 32)
;      - br label %loop
;      - %entry
; In @countdown.destroy:
; 17. clone: Clone @countdown.destroy
;      + define internal fastcc void @countdown.destroy(ptr align 8 dereferenceable(32) %frame)
;      + %entry
;      + %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      + %memory = call ptr @malloc(i64 32)
;      + br label %loop
;      + %loop
;      + %n = phi i32 [ poison, %entry ], [ %n.next, %resume ]
;      + %sum = phi i32 [ 0, %entry ], [ %sum.next, %resume ]
;      + %sum.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;      + store i32 %sum, ptr %sum.spill.addr, align 4
;      + %n.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;      + store i32 %n, ptr %n.spill.addr, align 4
;      + %index.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;      + store i1 false, ptr %index.addr, align 1
;      + br label %pause
;      + %resume
;      + %sum.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;      + %sum.reload = load i32, ptr %sum.reload.addr, align 4
;      + %n.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;      + %n.reload = load i32, ptr %n.reload.addr, align 4
;      + %sum.next = add i32 %sum.reload, %n.reload
;      + %n.next = add i32 %n.reload, -1
;      + %done = icmp eq i32 %n.next, 0
;      + br i1 %done, label %cleanup, label %loop
;      + %cleanup
;      + %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
;      + call void @free(ptr %spent)
;      + br label %pause
;      + %pause
;      + call void @llvm.coro.end(ptr %frame, i1 false, token none)
;      + ret void
; 18. free-frame: Replace %spent with %frame
;      ~ call void @free(ptr %frame)
;      - %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
; 19. dispatch: Start @countdown.destroy with a switch on the resume index
;      + %dispatch
;      + %bad.index
;      + unreachable
;      + %index.addr1 = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;      + %index = load i1, ptr %index.addr1, align 1
;      + switch i1 %index, label %bad.index [ ]
; 20. dispatch-case: Suspend 0 continues in %cleanup
;      ~ switch i1 %index, label %bad.index [ i1 false, label %cleanup ]
; 21. end: Return in %pause
;      + ret void
;      - ret void
;      - call void @llvm.coro.end(ptr %frame, i1 false, token none)
; 22. delete-unreachable: Delete unreachable %entry, %loop, %resume
;      - %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      - %memory = call ptr @malloc(i64 32)
;      - br label %loop
;      - %entry
;      - %n = phi i32 [ poison, %entry ], [ %n.next, %resume ]
;      - %sum = phi i32 [ 0, %entry ], [ %sum.next, %resume ]
;      - %sum.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;      - store i32 %sum, ptr %sum.spill.addr, align 4
;      - %n.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;      - store i32 %n, ptr %n.spill.addr, align 4
;      - %index.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;      - store i1 false, ptr %index.addr, align 1
;      - br label %pause
;      - %loop
;      - %sum.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;      - %sum.reload = load i32, ptr %sum.reload.addr, align 4
;      - %n.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;      - %n.reload = load i32, ptr %n.reload.addr, align 4
;      - %sum.next = add i32 %sum.reload, %n.reload
;      - %n.next = add i32 %n.reload, -1
;      - %done = icmp eq i32 %n.next, 0
;      - br i1 %done, label %cleanup, label %loop
;      - %resume
; In @countdown.cleanup:
; 23. clone: Clone @countdown.cleanup
;      + define internal fastcc void @countdown.cleanup(ptr align 8 dereferenceable(32) %frame)
;      + %entry
;      + %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      + %memory = call ptr @malloc(i64 32)
;      + br label %loop
;      + %loop
;      + %n = phi i32 [ poison, %entry ], [ %n.next, %resume ]
;      + %sum = phi i32 [ 0, %entry ], [ %sum.next, %resume ]
;      + %sum.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;      + store i32 %sum, ptr %sum.spill.addr, align 4
;      + %n.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;      + store i32 %n, ptr %n.spill.addr, align 4
;      + %index.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;      + store i1 false, ptr %index.addr, align 1
;      + br label %pause
;      + %resume
;      + %sum.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;      + %sum.reload = load i32, ptr %sum.reload.addr, align 4
;      + %n.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;      + %n.reload = load i32, ptr %n.reload.addr, align 4
;      + %sum.next = add i32 %sum.reload, %n.reload
;      + %n.next = add i32 %n.reload, -1
;      + %done = icmp eq i32 %n.next, 0
;      + br i1 %done, label %cleanup, label %loop
;      + %cleanup
;      + %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
;      + call void @free(ptr %spent)
;      + br label %pause
;      + %pause
;      + call void @llvm.coro.end(ptr %frame, i1 false, token none)
;      + ret void
; 24. free-frame: Replace %spent with null
;      ~ call void @free(ptr null)
;      - %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
; 25. dispatch: Start @countdown.cleanup with a switch on the resume index
;      + %dispatch
;      + %bad.index
;      + unreachable
;      + %index.addr1 = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;      + %index = load i1, ptr %index.addr1, align 1
;      + switch i1 %index, label %bad.index [ ]
; 26. dispatch-case: Suspend 0 continues in %cleanup
;      ~ switch i1 %index, label %bad.index [ i1 false, label %cleanup ]
; 27. end: Return in %pause
;      + ret void
;      - ret void
;      - call void @llvm.coro.end(ptr %frame, i1 false, token none)
; 28. delete-unreachable: Delete unreachable %entry, %loop, %resume
;      - %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      - %memory = call ptr @malloc(i64 32)
;      - br label %loop
;      - %entry
;      - %n = phi i32 [ poison, %entry ], [ %n.next, %resume ]
;      - %sum = phi i32 [ 0, %entry ], [ %sum.next, %resume ]
;      - %sum.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;      - store i32 %sum, ptr %sum.spill.addr, align 4
;      - %n.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;      - store i32 %n, ptr %n.spill.addr, align 4
;      - %index.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;      - store i1 false, ptr %index.addr, align 1
;      - br label %pause
;      - %loop
;      - %sum.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;      - %sum.reload = load i32, ptr %sum.reload.addr, align 4
;      - %n.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;      - %n.reload = load i32, ptr %n.reload.addr, align 4
;      - %sum.next = add i32 %sum.reload, %n.reload
;      - %n.next = add i32 %n.reload, -1
;      - %done = icmp eq i32 %n.next, 0
;      - br i1 %done, label %cleanup, label %loop
;      - %resume
; In @countdown:
; 29. store-function: Store @countdown.resume in field 0
;      at: after llvm.coro.begin, where the frame first exists
;      + %resume.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 0
;      + store ptr @countdown.resume, ptr %resume.addr, align 8
; 30. store-function: Store @countdown.destroy in field 1
;      at: after llvm.coro.begin, where the frame first exists
;      + %destroy.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 1
;      + store ptr @countdown.destroy, ptr %destroy.addr, align 8
; 31. ramp: @countdown is now the ramp
;      + @countdown.resumers = private constant [3 x ptr] [ptr @countdown.resume, ptr @countdown.destroy, ptr @countdown.cleanup]
;      ~ %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @countdown.resumers)
;      ~ define ptr @countdown(i32 %start)
; 32. end: Delete llvm.coro.end in %pause
;      - call void @llvm.coro.end(ptr %frame, i1 false, token none)
; 33. delete-unreachable: Delete unreachable %resume, %cleanup
;      ~ %n = phi i32 [ %start, %entry ]
;      ~ %sum = phi i32 [ 0, %entry ]
;      - %sum.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;      - %sum.reload = load i32, ptr %sum.reload.addr, align 4
;      - %n.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;      - %n.reload = load i32, ptr %n.reload.addr, align 4
;      - %sum.next = add i32 %sum.reload, %n.reload
;      - %n.next = add i32 %n.reload, -1
;      - %done = icmp eq i32 %n.next, 0
;      - br i1 %done, label %cleanup, label %loop
;      - %resume
;      - %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
;      - call void @free(ptr %spent)
;      - br label %pause
;      - %cleanup
; Result:
; define ptr @countdown(i32 %start) {
; entry:
;   %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @countdown.resumers)
;   %memory = call ptr @malloc(i64 32)
;   %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
;   %resume.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 0
;   store ptr @countdown.resume, ptr %resume.addr, align 8
;   %destroy.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 1
;   store ptr @countdown.destroy, ptr %destroy.addr, align 8
;   br label %loop
;
; loop:
;   %n = phi i32 [ %start, %entry ]
;   %sum = phi i32 [ 0, %entry ]
;   %sum.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;   store i32 %sum, ptr %sum.spill.addr, align 4
;   %n.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;   store i32 %n, ptr %n.spill.addr, align 4
;   %index.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;   store i1 false, ptr %index.addr, align 1
;   br label %pause
;
; pause:
;   ret ptr %frame
; }
;
; define internal fastcc void @countdown.resume(ptr align 8 dereferenceable(32) %frame) {
; dispatch:
;   %index.addr1 = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;   %index = load i1, ptr %index.addr1, align 1
;   switch i1 %index, label %bad.index [
;     i1 false, label %resume
;   ]
;
; loop:
;   %n = phi i32 [ %n.next, %resume ]
;   %sum = phi i32 [ %sum.next, %resume ]
;   %sum.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;   store i32 %sum, ptr %sum.spill.addr, align 4
;   %n.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;   store i32 %n, ptr %n.spill.addr, align 4
;   %index.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;   store i1 false, ptr %index.addr, align 1
;   br label %pause
;
; resume:
;   %sum.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;   %sum.reload = load i32, ptr %sum.reload.addr, align 4
;   %n.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;   %n.reload = load i32, ptr %n.reload.addr, align 4
;   %sum.next = add i32 %sum.reload, %n.reload
;   %n.next = add i32 %n.reload, -1
;   %done = icmp eq i32 %n.next, 0
;   br i1 %done, label %cleanup, label %loop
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
; define internal fastcc void @countdown.destroy(ptr align 8 dereferenceable(32) %frame) {
; dispatch:
;   %index.addr1 = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;   %index = load i1, ptr %index.addr1, align 1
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
; define internal fastcc void @countdown.cleanup(ptr align 8 dereferenceable(32) %frame) {
; dispatch:
;   %index.addr1 = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;   %index = load i1, ptr %index.addr1, align 1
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
; ---- explain-coro-split<before-fix>
; In @countdown:
; 1. live-across-suspend: %n is live across suspend 0
; 2. live-across-suspend: %sum is live across suspend 0
; 3. frame-layout: Lay out %countdown.Frame
; 4. frame-size: Replace %size with 32
;      ~ %memory = call ptr @malloc(i64 32)
;      - %size = call i64 @llvm.coro.size.i64()
; 5. spill-phi: Spill %n to field 2
;      at: straight after the PHI, whatever follows it
;      + %n.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2  (spill)
;      + store i32 %n, ptr %n.spill.addr, align 4  (spill)
; 6. reload: Reload %n in %resume
;      at: at the top of the block
;      + %n.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2  (reload)
;      + %n.reload = load i32, ptr %n.reload.addr, align 4  (reload)
;      ~ %sum.next = add i32 %sum, %n.reload
;      ~ %n.next = add i32 %n.reload, -1
; 7. spill-phi: Spill %sum to field 3
;      at: straight after the PHI, whatever follows it
;      + %sum.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3  (spill)
;      + store i32 %sum, ptr %sum.spill.addr, align 4  (spill)
; 8. reload: Reload %sum in %resume
;      at: at the top of the block
;      + %sum.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3  (reload)
;      + %sum.reload = load i32, ptr %sum.reload.addr, align 4  (reload)
;      ~ %sum.next = add i32 %sum.reload, %n.reload
; 9. store-index: Store the resume index 0
;      at: just before the suspend point
;      + %index.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;      + store i1 false, ptr %index.addr, align 1
; 10. cut-suspend: Suspend 0 leaves through %pause
;      + br label %pause
;      - switch i8 %way, label %pause [ i8 0, label %resume i8 1, label %cleanup ]
;      - %way = call i8 @llvm.coro.suspend(token none, i1 false)
; In @countdown.resume:
; 11. clone: Clone @countdown.resume
;      + define internal fastcc void @countdown.resume(ptr align 8 dereferenceable(32) %frame)
;      + %entry
;      + %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      + %memory = call ptr @malloc(i64 32)
;      + br label %loop
;      + %loop
;      + %n = phi i32 [ poison, %entry ], [ %n.next, %resume ]
;      + %n.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;      + store i32 %n, ptr %n.spill.addr, align 4
;      + %sum = phi i32 [ 0, %entry ], [ %sum.next, %resume ]
;      + %sum.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;      + store i32 %sum, ptr %sum.spill.addr, align 4
;      + %index.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;      + store i1 false, ptr %index.addr, align 1
;      + br label %pause
;      + %resume
;      + %sum.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;      + %sum.reload = load i32, ptr %sum.reload.addr, align 4
;      + %n.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;      + %n.reload = load i32, ptr %n.reload.addr, align 4
;      + %sum.next = add i32 %sum.reload, %n.reload
;      + %n.next = add i32 %n.reload, -1
;      + %done = icmp eq i32 %n.next, 0
;      + br i1 %done, label %cleanup, label %loop
;      + %cleanup
;      + %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
;      + call void @free(ptr %spent)
;      + br label %pause
;      + %pause
;      + call void @llvm.coro.end(ptr %frame, i1 false, token none)
;      + ret void
; 12. free-frame: Replace %spent with %frame
;      ~ call void @free(ptr %frame)
;      - %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
; 13. dispatch: Start @countdown.resume with a switch on the resume index
;      + %dispatch
;      + %bad.index
;      + unreachable
;      + %index.addr1 = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;      + %index = load i1, ptr %index.addr1, align 1
;      + switch i1 %index, label %bad.index [ ]
; 14. dispatch-case: Suspend 0 continues in %resume
;      ~ switch i1 %index, label %bad.index [ i1 false, label %resume ]
; 15. end: Return in %pause
;      + ret void
;      - ret void
;      - call void @llvm.coro.end(ptr %frame, i1 false, token none)
; 16. delete-unreachable: Delete unreachable %entry
;      ~ %n = phi i32 [ %n.next, %resume ]
;      ~ %sum = phi i32 [ %sum.next, %resume ]
;      - %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      - %memory = call ptr @malloc(i64 32)
;      - br label %loop
;      - %entry
; In @countdown.destroy:
; 17. clone: Clone @countdown.destroy
;      + define internal fastcc void @countdown.destroy(ptr align 8 dereferenceable(32) %frame)
;      + %entry
;      + %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      + %memory = call ptr @malloc(i64 32)
;      + br label %loop
;      + %loop
;      + %n = phi i32 [ poison, %entry ], [ %n.next, %resume ]
;      + %n.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;      + store i32 %n, ptr %n.spill.addr, align 4
;      + %sum = phi i32 [ 0, %entry ], [ %sum.next, %resume ]
;      + %sum.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;      + store i32 %sum, ptr %sum.spill.addr, align 4
;      + %index.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;      + store i1 false, ptr %index.addr, align 1
;      + br label %pause
;      + %resume
;      + %sum.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;      + %sum.reload = load i32, ptr %sum.reload.addr, align 4
;      + %n.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;      + %n.reload = load i32, ptr %n.reload.addr, align 4
;      + %sum.next = add i32 %sum.reload, %n.reload
;      + %n.next = add i32 %n.reload, -1
;      + %done = icmp eq i32 %n.next, 0
;      + br i1 %done, label %cleanup, label %loop
;      + %cleanup
;      + %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
;      + call void @free(ptr %spent)
;      + br label %pause
;      + %pause
;      + call void @llvm.coro.end(ptr %frame, i1 false, token none)
;      + ret void
; 18. free-frame: Replace %spent with %frame
;      ~ call void @free(ptr %frame)
;      - %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
; 19. dispatch: Start @countdown.destroy with a switch on the resume index
;      + %dispatch
;      + %bad.index
;      + unreachable
;      + %index.addr1 = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;      + %index = load i1, ptr %index.addr1, align 1
;      + switch i1 %index, label %bad.index [ ]
; 20. dispatch-case: Suspend 0 continues in %cleanup
;      ~ switch i1 %index, label %bad.index [ i1 false, label %cleanup ]
; 21. end: Return in %pause
;      + ret void
;      - ret void
;      - call void @llvm.coro.end(ptr %frame, i1 false, token none)
; 22. delete-unreachable: Delete unreachable %entry, %loop, %resume
;      - %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      - %memory = call ptr @malloc(i64 32)
;      - br label %loop
;      - %entry
;      - %n = phi i32 [ poison, %entry ], [ %n.next, %resume ]
;      - %n.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;      - store i32 %n, ptr %n.spill.addr, align 4
;      - %sum = phi i32 [ 0, %entry ], [ %sum.next, %resume ]
;      - %sum.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;      - store i32 %sum, ptr %sum.spill.addr, align 4
;      - %index.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;      - store i1 false, ptr %index.addr, align 1
;      - br label %pause
;      - %loop
;      - %sum.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;      - %sum.reload = load i32, ptr %sum.reload.addr, align 4
;      - %n.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;      - %n.reload = load i32, ptr %n.reload.addr, align 4
;      - %sum.next = add i32 %sum.reload, %n.reload
;      - %n.next = add i32 %n.reload, -1
;      - %done = icmp eq i32 %n.next, 0
;      - br i1 %done, label %cleanup, label %loop
;      - %resume
; In @countdown.cleanup:
; 23. clone: Clone @countdown.cleanup
;      + define internal fastcc void @countdown.cleanup(ptr align 8 dereferenceable(32) %frame)
;      + %entry
;      + %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      + %memory = call ptr @malloc(i64 32)
;      + br label %loop
;      + %loop
;      + %n = phi i32 [ poison, %entry ], [ %n.next, %resume ]
;      + %n.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;      + store i32 %n, ptr %n.spill.addr, align 4
;      + %sum = phi i32 [ 0, %entry ], [ %sum.next, %resume ]
;      + %sum.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;      + store i32 %sum, ptr %sum.spill.addr, align 4
;      + %index.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;      + store i1 false, ptr %index.addr, align 1
;      + br label %pause
;      + %resume
;      + %sum.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;      + %sum.reload = load i32, ptr %sum.reload.addr, align 4
;      + %n.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;      + %n.reload = load i32, ptr %n.reload.addr, align 4
;      + %sum.next = add i32 %sum.reload, %n.reload
;      + %n.next = add i32 %n.reload, -1
;      + %done = icmp eq i32 %n.next, 0
;      + br i1 %done, label %cleanup, label %loop
;      + %cleanup
;      + %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
;      + call void @free(ptr %spent)
;      + br label %pause
;      + %pause
;      + call void @llvm.coro.end(ptr %frame, i1 false, token none)
;      + ret void
; 24. free-frame: Replace %spent with null
;      ~ call void @free(ptr null)
;      - %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
; 25. dispatch: Start @countdown.cleanup with a switch on the resume index
;      + %dispatch
;      + %bad.index
;      + unreachable
;      + %index.addr1 = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;      + %index = load i1, ptr %index.addr1, align 1
;      + switch i1 %index, label %bad.index [ ]
; 26. dispatch-case: Suspend 0 continues in %cleanup
;      ~ switch i1 %index, label %bad.index [ i1 false, label %cleanup ]
; 27. end: Return in %pause
;      + ret void
;      - ret void
;      - call void @llvm.coro.end(ptr %frame, i1 false, token none)
; 28. delete-unreachable: Delete unreachable %entry, %loop, %resume
;      - %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      - %memory = call ptr @malloc(i64 32)
;      - br label %loop
;      - %entry
;      - %n = phi i32 [ poison, %entry ], [ %n.next, %resume ]
;      - %n.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;      - store i32 %n, ptr %n.spill.addr, align 4
;      - %sum = phi i32 [ 0, %entry ], [ %sum.next, %resume ]
;      - %sum.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;      - store i32 %sum, ptr %sum.spill.addr, align 4
;      - %index.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;      - store i1 false, ptr %index.addr, align 1
;      - br label %pause
;      - %loop
;      - %sum.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;      - %sum.reload = load i32, ptr %sum.reload.addr, align 4
;      - %n.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;      - %n.reload = load i32, ptr %n.reload.addr, align 4
;      - %sum.next = add i32 %sum.reload, %n.reload
;      - %n.next = add i32 %n.reload, -1
;      - %done = icmp eq i32 %n.next, 0
;      - br i1 %done, label %cleanup, label %loop
;      - %resume
; In @countdown:
; 29. store-function: Store @countdown.resume in field 0
;      at: after llvm.coro.begin, where the frame first exists
;      + %resume.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 0
;      + store ptr @countdown.resume, ptr %resume.addr, align 8
; 30. store-function: Store @countdown.destroy in field 1
;      at: after llvm.coro.begin, where the frame first exists
;      + %destroy.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 1
;      + store ptr @countdown.destroy, ptr %destroy.addr, align 8
; 31. ramp: @countdown is now the ramp
;      + @countdown.resumers = private constant [3 x ptr] [ptr @countdown.resume, ptr @countdown.destroy, ptr @countdown.cleanup]
;      ~ %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @countdown.resumers)
;      ~ define ptr @countdown(i32 %start)
; 32. end: Delete llvm.coro.end in %pause
;      - call void @llvm.coro.end(ptr %frame, i1 false, token none)
; 33. delete-unreachable: Delete unreachable %resume, %cleanup
;      ~ %n = phi i32 [ %start, %entry ]
;      ~ %sum = phi i32 [ 0, %entry ]
;      - %sum.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;      - %sum.reload = load i32, ptr %sum.reload.addr, align 4
;      - %n.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;      - %n.reload = load i32, ptr %n.reload.addr, align 4
;      - %sum.next = add i32 %sum.reload, %n.reload
;      - %n.next = add i32 %n.reload, -1
;      - %done = icmp eq i32 %n.next, 0
;      - br i1 %done, label %cleanup, label %loop
;      - %resume
;      - %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
;      - call void @free(ptr %spent)
;      - br label %pause
;      - %cleanup
; Fault: malformed at step 5
; Result:
; define ptr @countdown(i32 %start) {
; entry:
;   %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @countdown.resumers)
;   %memory = call ptr @malloc(i64 32)
;   %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
;   %resume.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 0
;   store ptr @countdown.resume, ptr %resume.addr, align 8
;   %destroy.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 1
;   store ptr @countdown.destroy, ptr %destroy.addr, align 8
;   br label %loop
;
; loop:
;   %n = phi i32 [ %start, %entry ]
;   %n.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;   store i32 %n, ptr %n.spill.addr, align 4
;   %sum = phi i32 [ 0, %entry ]
;   %sum.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;   store i32 %sum, ptr %sum.spill.addr, align 4
;   %index.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;   store i1 false, ptr %index.addr, align 1
;   br label %pause
;
; pause:
;   ret ptr %frame
; }
;
; define internal fastcc void @countdown.resume(ptr align 8 dereferenceable(32) %frame) {
; dispatch:
;   %index.addr1 = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;   %index = load i1, ptr %index.addr1, align 1
;   switch i1 %index, label %bad.index [
;     i1 false, label %resume
;   ]
;
; loop:
;   %n = phi i32 [ %n.next, %resume ]
;   %n.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;   store i32 %n, ptr %n.spill.addr, align 4
;   %sum = phi i32 [ %sum.next, %resume ]
;   %sum.spill.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;   store i32 %sum, ptr %sum.spill.addr, align 4
;   %index.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;   store i1 false, ptr %index.addr, align 1
;   br label %pause
;
; resume:
;   %sum.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 3
;   %sum.reload = load i32, ptr %sum.reload.addr, align 4
;   %n.reload.addr = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 2
;   %n.reload = load i32, ptr %n.reload.addr, align 4
;   %sum.next = add i32 %sum.reload, %n.reload
;   %n.next = add i32 %n.reload, -1
;   %done = icmp eq i32 %n.next, 0
;   br i1 %done, label %cleanup, label %loop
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
; define internal fastcc void @countdown.destroy(ptr align 8 dereferenceable(32) %frame) {
; dispatch:
;   %index.addr1 = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;   %index = load i1, ptr %index.addr1, align 1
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
; define internal fastcc void @countdown.cleanup(ptr align 8 dereferenceable(32) %frame) {
; dispatch:
;   %index.addr1 = getelementptr inbounds nuw %countdown.Frame, ptr %frame, i32 0, i32 4
;   %index = load i1, ptr %index.addr1, align 1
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
