; The promise, and locals that do and do not need a field.
; PIPELINE: explain-coro-split

define ptr @locals(i32 %seed) presplitcoroutine {
entry:
  %promise = alloca i32, align 32
  %pair = alloca [2 x i32]
  %lent = alloca i64
  %scratch = alloca i32
  %second = getelementptr i32, ptr %pair, i64 1
  store i32 %seed, ptr %second
  %id = call token @llvm.coro.id(i32 0, ptr %promise, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call void @lend(ptr %lent)
  store i32 1, ptr %scratch
  %way = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %way, label %pause [ i8 0, label %resume
                                 i8 1, label %cleanup ]

resume:
  %kept = load i32, ptr %second
  store i32 %kept, ptr %scratch
  %result = load i32, ptr %scratch
  store i32 %result, ptr %promise
  %last = call i8 @llvm.coro.suspend(token none, i1 true)
  switch i8 %last, label %pause [ i8 1, label %cleanup ]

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
declare void @lend(ptr)

; ======== Expected, written by test_golden.py ========
; ---- explain-coro-split
; In @locals:
; 1. rederive-address: Compute %second again once the frame exists
;      at: after llvm.coro.begin, where the frame first exists
;      + %second.again = getelementptr i32, ptr %pair, i64 1
;      ~ %kept = load i32, ptr %second.again, align 4
; 2. live-across-suspend: %second.again is live across suspend 0
; 3. promise: The promise %promise lives in the frame
; 4. local-across-suspend: The memory of %pair is live across suspend 0
; 5. local-across-suspend: The memory of %lent is live across suspend 0
; 6. local-on-stack: %scratch stays on the stack
; 7. frame-layout: Lay out %locals.Frame
; 8. frame-alignment: Align %promise to 32 bytes
; 9. frame-size: Replace %size with 96
;      ~ %memory = call ptr @malloc(i64 96)
;      - %size = call i64 @llvm.coro.size.i64()
; 10. move-local: Move %promise to field 3
;      at: after llvm.coro.begin, where the frame first exists
;      + %promise.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 3
;      ~ %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      ~ store i32 %result, ptr %promise.addr, align 4
;      - %promise = alloca i32, align 32
; 11. move-local: Move %lent to field 5
;      at: after llvm.coro.begin, where the frame first exists
;      + %lent.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 5
;      ~ call void @lend(ptr %lent.addr)
;      - %lent = alloca i64, align 8
; 12. copy-local: Move %pair to field 7
;      at: after llvm.coro.begin, where the frame first exists
;      + %pair.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 7
;      + declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #5
;      + call void @llvm.memcpy.p0.p0.i64(ptr align 4 %pair.addr, ptr align 4 %pair, i64 8, i1 false)
;      ~ %second.again = getelementptr i32, ptr %pair.addr, i64 1
; 13. spill-value: Spill %second.again to field 6
;      at: straight after the definition
;      + %second.again.spill.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 6  (spill)
;      + store ptr %second.again, ptr %second.again.spill.addr, align 8  (spill)
; 14. reload: Reload %second.again in %resume
;      at: at the top of the block
;      + %second.again.reload.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 6  (reload)
;      + %second.again.reload = load ptr, ptr %second.again.reload.addr, align 8  (reload)
;      ~ %kept = load i32, ptr %second.again.reload, align 4
; 15. store-index: Store the resume index 0
;      at: just before the suspend point
;      + %index.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 8
;      + store i1 false, ptr %index.addr, align 1
; 16. store-index: Store the resume index 1
;      at: just before the suspend point
;      + %index.addr1 = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 8
;      + store i1 true, ptr %index.addr1, align 1
; 17. final-suspend: Mark the coroutine as done at suspend 1
;      at: just before the suspend point
;      + %resume.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 0
;      + store ptr null, ptr %resume.addr, align 8
; 18. cut-suspend: Suspend 0 leaves through %pause
;      + br label %pause
;      - switch i8 %way, label %pause [ i8 0, label %resume i8 1, label %cleanup ]
;      - %way = call i8 @llvm.coro.suspend(token none, i1 false)
; 19. cut-suspend: Suspend 1 leaves through %pause
;      + br label %pause
;      - switch i8 %last, label %pause [ i8 1, label %cleanup ]
;      - %last = call i8 @llvm.coro.suspend(token none, i1 true)
; In @locals.resume:
; 20. clone: Clone @locals.resume
;      + define internal fastcc void @locals.resume(ptr align 32 dereferenceable(96) %frame)
;      + %entry
;      + %pair = alloca [2 x i32], align 4
;      + %scratch = alloca i32, align 4
;      + %second = getelementptr i32, ptr %pair, i64 1
;      + store i32 poison, ptr %second, align 4
;      + %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      + %memory = call ptr @malloc(i64 96)
;      + %pair.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 7
;      + call void @llvm.memcpy.p0.p0.i64(ptr align 4 %pair.addr, ptr align 4 %pair, i64 8, i1 false)
;      + %lent.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 5
;      + %promise.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 3
;      + %second.again = getelementptr i32, ptr %pair.addr, i64 1
;      + %second.again.spill.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 6
;      + store ptr %second.again, ptr %second.again.spill.addr, align 8
;      + call void @lend(ptr %lent.addr)
;      + store i32 1, ptr %scratch, align 4
;      + %index.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 8
;      + store i1 false, ptr %index.addr, align 1
;      + br label %pause
;      + %resume
;      + %second.again.reload.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 6
;      + %second.again.reload = load ptr, ptr %second.again.reload.addr, align 8
;      + %kept = load i32, ptr %second.again.reload, align 4
;      + store i32 %kept, ptr %scratch, align 4
;      + %result = load i32, ptr %scratch, align 4
;      + store i32 %result, ptr %promise.addr, align 4
;      + %index.addr1 = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 8
;      + store i1 true, ptr %index.addr1, align 1
;      + %resume.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 0
;      + store ptr null, ptr %resume.addr, align 8
;      + br label %pause
;      + %cleanup
;      + %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
;      + call void @free(ptr %spent)
;      + br label %pause
;      + %pause
;      + call void @llvm.coro.end(ptr %frame, i1 false, token none)
;      + ret void
; 21. free-frame: Replace %spent with %frame
;      ~ call void @free(ptr %frame)
;      - %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
; 22. dispatch: Start @locals.resume with a switch on the resume index
;      + %dispatch
;      + %bad.index
;      + unreachable
;      > %scratch = alloca i32, align 4
;      > %promise.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 3
;      > %lent.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 5
;      > %pair.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 7
;      + %index.addr2 = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 8
;      + %index = load i1, ptr %index.addr2, align 1
;      + switch i1 %index, label %bad.index [ ]
; 23. dispatch-case: Suspend 0 continues in %resume
;      ~ switch i1 %index, label %bad.index [ i1 false, label %resume ]
; 24. final-suspend: Suspend 1 is never resumed
; 25. end: Return in %pause
;      + ret void
;      - ret void
;      - call void @llvm.coro.end(ptr %frame, i1 false, token none)
; 26. delete-unreachable: Delete unreachable %entry, %cleanup
;      - %pair = alloca [2 x i32], align 4
;      - %second = getelementptr i32, ptr %pair, i64 1
;      - store i32 poison, ptr %second, align 4
;      - %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      - %memory = call ptr @malloc(i64 96)
;      - call void @llvm.memcpy.p0.p0.i64(ptr align 4 %pair.addr, ptr align 4 %pair, i64 8, i1 false)
;      - %second.again = getelementptr i32, ptr %pair.addr, i64 1
;      - %second.again.spill.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 6
;      - store ptr %second.again, ptr %second.again.spill.addr, align 8
;      - call void @lend(ptr %lent.addr)
;      - store i32 1, ptr %scratch, align 4
;      - %index.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 8
;      - store i1 false, ptr %index.addr, align 1
;      - br label %pause
;      - %entry
;      - call void @free(ptr %frame)
;      - br label %pause
;      - %cleanup
; 27. unused-addresses: Delete the addresses that @locals.resume does not use
;      - %pair.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 7
;      - %lent.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 5
; In @locals.destroy:
; 28. clone: Clone @locals.destroy
;      + define internal fastcc void @locals.destroy(ptr align 32 dereferenceable(96) %frame)
;      + %entry
;      + %pair = alloca [2 x i32], align 4
;      + %scratch = alloca i32, align 4
;      + %second = getelementptr i32, ptr %pair, i64 1
;      + store i32 poison, ptr %second, align 4
;      + %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      + %memory = call ptr @malloc(i64 96)
;      + %pair.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 7
;      + call void @llvm.memcpy.p0.p0.i64(ptr align 4 %pair.addr, ptr align 4 %pair, i64 8, i1 false)
;      + %lent.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 5
;      + %promise.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 3
;      + %second.again = getelementptr i32, ptr %pair.addr, i64 1
;      + %second.again.spill.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 6
;      + store ptr %second.again, ptr %second.again.spill.addr, align 8
;      + call void @lend(ptr %lent.addr)
;      + store i32 1, ptr %scratch, align 4
;      + %index.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 8
;      + store i1 false, ptr %index.addr, align 1
;      + br label %pause
;      + %resume
;      + %second.again.reload.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 6
;      + %second.again.reload = load ptr, ptr %second.again.reload.addr, align 8
;      + %kept = load i32, ptr %second.again.reload, align 4
;      + store i32 %kept, ptr %scratch, align 4
;      + %result = load i32, ptr %scratch, align 4
;      + store i32 %result, ptr %promise.addr, align 4
;      + %index.addr1 = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 8
;      + store i1 true, ptr %index.addr1, align 1
;      + %resume.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 0
;      + store ptr null, ptr %resume.addr, align 8
;      + br label %pause
;      + %cleanup
;      + %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
;      + call void @free(ptr %spent)
;      + br label %pause
;      + %pause
;      + call void @llvm.coro.end(ptr %frame, i1 false, token none)
;      + ret void
; 29. free-frame: Replace %spent with %frame
;      ~ call void @free(ptr %frame)
;      - %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
; 30. dispatch: Start @locals.destroy with a switch on the resume index
;      + %dispatch
;      + %bad.index
;      + unreachable
;      > %scratch = alloca i32, align 4
;      > %promise.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 3
;      > %lent.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 5
;      > %pair.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 7
;      + %index.addr2 = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 8
;      + %index = load i1, ptr %index.addr2, align 1
;      + switch i1 %index, label %bad.index [ ]
; 31. dispatch-case: Suspend 0 continues in %cleanup
;      ~ switch i1 %index, label %bad.index [ i1 false, label %cleanup ]
; 32. dispatch-case: Suspend 1 continues in %cleanup
;      ~ switch i1 %index, label %bad.index [ i1 false, label %cleanup i1 true, label %cleanup ]
; 33. end: Return in %pause
;      + ret void
;      - ret void
;      - call void @llvm.coro.end(ptr %frame, i1 false, token none)
; 34. delete-unreachable: Delete unreachable %entry, %resume
;      - %pair = alloca [2 x i32], align 4
;      - %second = getelementptr i32, ptr %pair, i64 1
;      - store i32 poison, ptr %second, align 4
;      - %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      - %memory = call ptr @malloc(i64 96)
;      - call void @llvm.memcpy.p0.p0.i64(ptr align 4 %pair.addr, ptr align 4 %pair, i64 8, i1 false)
;      - %second.again = getelementptr i32, ptr %pair.addr, i64 1
;      - %second.again.spill.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 6
;      - store ptr %second.again, ptr %second.again.spill.addr, align 8
;      - call void @lend(ptr %lent.addr)
;      - store i32 1, ptr %scratch, align 4
;      - %index.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 8
;      - store i1 false, ptr %index.addr, align 1
;      - br label %pause
;      - %entry
;      - %second.again.reload.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 6
;      - %second.again.reload = load ptr, ptr %second.again.reload.addr, align 8
;      - %kept = load i32, ptr %second.again.reload, align 4
;      - store i32 %kept, ptr %scratch, align 4
;      - %result = load i32, ptr %scratch, align 4
;      - store i32 %result, ptr %promise.addr, align 4
;      - %index.addr1 = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 8
;      - store i1 true, ptr %index.addr1, align 1
;      - %resume.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 0
;      - store ptr null, ptr %resume.addr, align 8
;      - br label %pause
;      - %resume
; 35. unused-addresses: Delete the addresses that @locals.destroy does not use
;      - %pair.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 7
;      - %lent.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 5
;      - %promise.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 3
;      - %scratch = alloca i32, align 4
; In @locals.cleanup:
; 36. clone: Clone @locals.cleanup
;      + define internal fastcc void @locals.cleanup(ptr align 32 dereferenceable(96) %frame)
;      + %entry
;      + %pair = alloca [2 x i32], align 4
;      + %scratch = alloca i32, align 4
;      + %second = getelementptr i32, ptr %pair, i64 1
;      + store i32 poison, ptr %second, align 4
;      + %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      + %memory = call ptr @malloc(i64 96)
;      + %pair.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 7
;      + call void @llvm.memcpy.p0.p0.i64(ptr align 4 %pair.addr, ptr align 4 %pair, i64 8, i1 false)
;      + %lent.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 5
;      + %promise.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 3
;      + %second.again = getelementptr i32, ptr %pair.addr, i64 1
;      + %second.again.spill.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 6
;      + store ptr %second.again, ptr %second.again.spill.addr, align 8
;      + call void @lend(ptr %lent.addr)
;      + store i32 1, ptr %scratch, align 4
;      + %index.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 8
;      + store i1 false, ptr %index.addr, align 1
;      + br label %pause
;      + %resume
;      + %second.again.reload.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 6
;      + %second.again.reload = load ptr, ptr %second.again.reload.addr, align 8
;      + %kept = load i32, ptr %second.again.reload, align 4
;      + store i32 %kept, ptr %scratch, align 4
;      + %result = load i32, ptr %scratch, align 4
;      + store i32 %result, ptr %promise.addr, align 4
;      + %index.addr1 = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 8
;      + store i1 true, ptr %index.addr1, align 1
;      + %resume.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 0
;      + store ptr null, ptr %resume.addr, align 8
;      + br label %pause
;      + %cleanup
;      + %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
;      + call void @free(ptr %spent)
;      + br label %pause
;      + %pause
;      + call void @llvm.coro.end(ptr %frame, i1 false, token none)
;      + ret void
; 37. free-frame: Replace %spent with null
;      ~ call void @free(ptr null)
;      - %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
; 38. dispatch: Start @locals.cleanup with a switch on the resume index
;      + %dispatch
;      + %bad.index
;      + unreachable
;      > %scratch = alloca i32, align 4
;      > %promise.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 3
;      > %lent.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 5
;      > %pair.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 7
;      + %index.addr2 = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 8
;      + %index = load i1, ptr %index.addr2, align 1
;      + switch i1 %index, label %bad.index [ ]
; 39. dispatch-case: Suspend 0 continues in %cleanup
;      ~ switch i1 %index, label %bad.index [ i1 false, label %cleanup ]
; 40. dispatch-case: Suspend 1 continues in %cleanup
;      ~ switch i1 %index, label %bad.index [ i1 false, label %cleanup i1 true, label %cleanup ]
; 41. end: Return in %pause
;      + ret void
;      - ret void
;      - call void @llvm.coro.end(ptr %frame, i1 false, token none)
; 42. delete-unreachable: Delete unreachable %entry, %resume
;      - %pair = alloca [2 x i32], align 4
;      - %second = getelementptr i32, ptr %pair, i64 1
;      - store i32 poison, ptr %second, align 4
;      - %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      - %memory = call ptr @malloc(i64 96)
;      - call void @llvm.memcpy.p0.p0.i64(ptr align 4 %pair.addr, ptr align 4 %pair, i64 8, i1 false)
;      - %second.again = getelementptr i32, ptr %pair.addr, i64 1
;      - %second.again.spill.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 6
;      - store ptr %second.again, ptr %second.again.spill.addr, align 8
;      - call void @lend(ptr %lent.addr)
;      - store i32 1, ptr %scratch, align 4
;      - %index.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 8
;      - store i1 false, ptr %index.addr, align 1
;      - br label %pause
;      - %entry
;      - %second.again.reload.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 6
;      - %second.again.reload = load ptr, ptr %second.again.reload.addr, align 8
;      - %kept = load i32, ptr %second.again.reload, align 4
;      - store i32 %kept, ptr %scratch, align 4
;      - %result = load i32, ptr %scratch, align 4
;      - store i32 %result, ptr %promise.addr, align 4
;      - %index.addr1 = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 8
;      - store i1 true, ptr %index.addr1, align 1
;      - %resume.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 0
;      - store ptr null, ptr %resume.addr, align 8
;      - br label %pause
;      - %resume
; 43. unused-addresses: Delete the addresses that @locals.cleanup does not use
;      - %pair.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 7
;      - %lent.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 5
;      - %promise.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 3
;      - %scratch = alloca i32, align 4
; In @locals:
; 44. store-function: Store @locals.resume in field 0
;      at: after llvm.coro.begin, where the frame first exists
;      + %resume.addr2 = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 0
;      + store ptr @locals.resume, ptr %resume.addr2, align 8
; 45. store-function: Store @locals.destroy in field 1
;      at: after llvm.coro.begin, where the frame first exists
;      + %destroy.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 1
;      + store ptr @locals.destroy, ptr %destroy.addr, align 8
; 46. ramp: @locals is now the ramp
;      + @locals.resumers = private constant [3 x ptr] [ptr @locals.resume, ptr @locals.destroy, ptr @locals.cleanup]
;      ~ %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @locals.resumers)
;      ~ define ptr @locals(i32 %seed)
; 47. end: Delete llvm.coro.end in %pause
;      - call void @llvm.coro.end(ptr %frame, i1 false, token none)
; 48. delete-unreachable: Delete unreachable %resume, %cleanup
;      - %second.again.reload.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 6
;      - %second.again.reload = load ptr, ptr %second.again.reload.addr, align 8
;      - %kept = load i32, ptr %second.again.reload, align 4
;      - store i32 %kept, ptr %scratch, align 4
;      - %result = load i32, ptr %scratch, align 4
;      - store i32 %result, ptr %promise.addr, align 4
;      - %index.addr1 = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 8
;      - store i1 true, ptr %index.addr1, align 1
;      - %resume.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 0
;      - store ptr null, ptr %resume.addr, align 8
;      - br label %pause
;      - %resume
;      - %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
;      - call void @free(ptr %spent)
;      - br label %pause
;      - %cleanup
; Result:
; define ptr @locals(i32 %seed) {
; entry:
;   %pair = alloca [2 x i32], align 4
;   %scratch = alloca i32, align 4
;   %second = getelementptr i32, ptr %pair, i64 1
;   store i32 %seed, ptr %second, align 4
;   %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @locals.resumers)
;   %memory = call ptr @malloc(i64 96)
;   %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
;   %resume.addr2 = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 0
;   store ptr @locals.resume, ptr %resume.addr2, align 8
;   %destroy.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 1
;   store ptr @locals.destroy, ptr %destroy.addr, align 8
;   %pair.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 7
;   call void @llvm.memcpy.p0.p0.i64(ptr align 4 %pair.addr, ptr align 4 %pair, i64 8, i1 false)
;   %lent.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 5
;   %promise.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 3
;   %second.again = getelementptr i32, ptr %pair.addr, i64 1
;   %second.again.spill.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 6
;   store ptr %second.again, ptr %second.again.spill.addr, align 8
;   call void @lend(ptr %lent.addr)
;   store i32 1, ptr %scratch, align 4
;   %index.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 8
;   store i1 false, ptr %index.addr, align 1
;   br label %pause
;
; pause:
;   ret ptr %frame
; }
;
; define internal fastcc void @locals.resume(ptr align 32 dereferenceable(96) %frame) {
; dispatch:
;   %scratch = alloca i32, align 4
;   %promise.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 3
;   %index.addr2 = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 8
;   %index = load i1, ptr %index.addr2, align 1
;   switch i1 %index, label %bad.index [
;     i1 false, label %resume
;   ]
;
; resume:
;   %second.again.reload.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 6
;   %second.again.reload = load ptr, ptr %second.again.reload.addr, align 8
;   %kept = load i32, ptr %second.again.reload, align 4
;   store i32 %kept, ptr %scratch, align 4
;   %result = load i32, ptr %scratch, align 4
;   store i32 %result, ptr %promise.addr, align 4
;   %index.addr1 = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 8
;   store i1 true, ptr %index.addr1, align 1
;   %resume.addr = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 0
;   store ptr null, ptr %resume.addr, align 8
;   br label %pause
;
; pause:
;   ret void
;
; bad.index:
;   unreachable
; }
;
; define internal fastcc void @locals.destroy(ptr align 32 dereferenceable(96) %frame) {
; dispatch:
;   %index.addr2 = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 8
;   %index = load i1, ptr %index.addr2, align 1
;   switch i1 %index, label %bad.index [
;     i1 false, label %cleanup
;     i1 true, label %cleanup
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
; define internal fastcc void @locals.cleanup(ptr align 32 dereferenceable(96) %frame) {
; dispatch:
;   %index.addr2 = getelementptr inbounds nuw %locals.Frame, ptr %frame, i32 0, i32 8
;   %index = load i1, ptr %index.addr2, align 1
;   switch i1 %index, label %bad.index [
;     i1 false, label %cleanup
;     i1 true, label %cleanup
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
