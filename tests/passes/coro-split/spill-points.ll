; A spill of each kind, and a use in a PHI. %brief is dead by the suspend point, so it gets no field.
; PIPELINE: explain-coro-split

define ptr @fetch(i32 %key) presplitcoroutine personality ptr @personality {
entry:
  %early = call i64 @clock()
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %brief = add i32 %key, 1
  %plain = trunc i32 %brief to i16
  %found = invoke i32 @look_up(i32 %brief) to label %again unwind label %failed

failed:
  %code = phi i32 [ 404, %entry ]
  %exception = landingpad { ptr, i32 } catch ptr null
  %retry = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %retry, label %pause [ i8 0, label %report
                                   i8 1, label %cleanup ]

again:
  %way = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %way, label %pause [ i8 0, label %report
                                 i8 1, label %cleanup ]

report:
  %result = phi i32 [ %code, %failed ], [ %found, %again ]
  call void @record(i32 %key, i64 %early, i16 %plain, i32 %result)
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
declare i64 @clock()
declare i32 @look_up(i32)
declare void @record(i32, i64, i16, i32)
declare i32 @personality(...)

; ======== Expected, written by test_golden.py ========
; ---- explain-coro-split
; In @fetch:
; 1. split-resume-edge: Split the edge from suspend 0 to %report
;      + %failed.to.report
;      + br label %report
;      ~ switch i8 %retry, label %pause [ i8 0, label %failed.to.report i8 1, label %cleanup ]
;      ~ %result = phi i32 [ %code, %failed.to.report ], [ %found, %again ]
; 2. split-resume-edge: Split the edge from suspend 1 to %report
;      + %again.to.report
;      + br label %report
;      ~ switch i8 %way, label %pause [ i8 0, label %again.to.report i8 1, label %cleanup ]
;      ~ %result = phi i32 [ %code, %failed.to.report ], [ %found, %again.to.report ]
; 3. live-across-suspend: %key is live across suspend 0
; 4. live-across-suspend: %early is live across suspend 0
; 5. live-across-suspend: %plain is live across suspend 0
; 6. live-across-suspend: %found is live across suspend 1
; 7. live-across-suspend: %code is live across suspend 0
; 8. frame-layout: Lay out %fetch.Frame
; 9. frame-size: Replace %size with 40
;      ~ %memory = call ptr @malloc(i64 40)
;      - %size = call i64 @llvm.coro.size.i64()
; 10. spill-early: Spill %early to field 2
;      at: after llvm.coro.begin, where the frame first exists
;      + %early.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 2  (spill)
;      + store i64 %early, ptr %early.spill.addr, align 4  (spill)
; 11. reload: Reload %early in %report
;      at: after the last PHI
;      + %early.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 2  (reload)
;      + %early.reload = load i64, ptr %early.reload.addr, align 4  (reload)
;      ~ call void @record(i32 %key, i64 %early.reload, i16 %plain, i32 %result)
; 12. spill-argument: Spill %key to field 3
;      at: after llvm.coro.begin, where the frame first exists
;      + %key.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 3  (spill)
;      + store i32 %key, ptr %key.spill.addr, align 4  (spill)
; 13. reload: Reload %key in %report
;      at: after the last PHI
;      + %key.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 3  (reload)
;      + %key.reload = load i32, ptr %key.reload.addr, align 4  (reload)
;      ~ call void @record(i32 %key.reload, i64 %early.reload, i16 %plain, i32 %result)
; 14. split-invoke-edge: Split the normal edge of %found
;      + %entry.to.again
;      + br label %again
;      ~ %found = invoke i32 @look_up(i32 %brief) to label %entry.to.again unwind label %failed
; 15. spill-invoke: Spill %found to field 4
;      at: where the call returns to: its result exists only there
;      + %found.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 4  (spill)
;      + store i32 %found, ptr %found.spill.addr, align 4  (spill)
; 16. reload-for-phi: Reload %found in %again.to.report
;      at: at the top of the block
;      + %found.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 4  (reload)
;      + %found.reload = load i32, ptr %found.reload.addr, align 4  (reload)
;      ~ %result = phi i32 [ %code, %failed.to.report ], [ %found.reload, %again.to.report ]
; 17. spill-phi: Spill %code to field 5
;      at: after the exception pad, which must come first
;      + %code.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 5  (spill)
;      + store i32 %code, ptr %code.spill.addr, align 4  (spill)
; 18. reload-for-phi: Reload %code in %failed.to.report
;      at: at the top of the block
;      + %code.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 5  (reload)
;      + %code.reload = load i32, ptr %code.reload.addr, align 4  (reload)
;      ~ %result = phi i32 [ %code.reload, %failed.to.report ], [ %found.reload, %again.to.report ]
; 19. spill-value: Spill %plain to field 6
;      at: straight after the definition
;      + %plain.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 6  (spill)
;      + store i16 %plain, ptr %plain.spill.addr, align 2  (spill)
; 20. reload: Reload %plain in %report
;      at: after the last PHI
;      + %plain.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 6  (reload)
;      + %plain.reload = load i16, ptr %plain.reload.addr, align 2  (reload)
;      ~ call void @record(i32 %key.reload, i64 %early.reload, i16 %plain.reload, i32 %result)
; 21. store-index: Store the resume index 0
;      at: just before the suspend point
;      + %index.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 7
;      + store i1 false, ptr %index.addr, align 1
; 22. store-index: Store the resume index 1
;      at: just before the suspend point
;      + %index.addr1 = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 7
;      + store i1 true, ptr %index.addr1, align 1
; 23. cut-suspend: Suspend 0 leaves through %pause
;      + br label %pause
;      - switch i8 %retry, label %pause [ i8 0, label %failed.to.report i8 1, label %cleanup ]
;      - %retry = call i8 @llvm.coro.suspend(token none, i1 false)
; 24. cut-suspend: Suspend 1 leaves through %pause
;      + br label %pause
;      - switch i8 %way, label %pause [ i8 0, label %again.to.report i8 1, label %cleanup ]
;      - %way = call i8 @llvm.coro.suspend(token none, i1 false)
; In @fetch.resume:
; 25. clone: Clone @fetch.resume
;      + define internal fastcc void @fetch.resume(ptr align 8 dereferenceable(40) %frame) personality ptr @personality
;      + %entry
;      + %early = call i64 @clock()
;      + %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      + %memory = call ptr @malloc(i64 40)
;      + %key.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 3
;      + store i32 poison, ptr %key.spill.addr, align 4
;      + %early.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 2
;      + store i64 %early, ptr %early.spill.addr, align 4
;      + %brief = add i32 poison, 1
;      + %plain = trunc i32 %brief to i16
;      + %plain.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 6
;      + store i16 %plain, ptr %plain.spill.addr, align 2
;      + %found = invoke i32 @look_up(i32 %brief) to label %entry.to.again unwind label %failed
;      + %entry.to.again
;      + %found.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 4
;      + store i32 %found, ptr %found.spill.addr, align 4
;      + br label %again
;      + %failed
;      + %code = phi i32 [ 404, %entry ]
;      + %exception = landingpad { ptr, i32 } catch ptr null
;      + %code.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 5
;      + store i32 %code, ptr %code.spill.addr, align 4
;      + %index.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 7
;      + store i1 false, ptr %index.addr, align 1
;      + br label %pause
;      + %failed.to.report
;      + %code.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 5
;      + %code.reload = load i32, ptr %code.reload.addr, align 4
;      + br label %report
;      + %again
;      + %index.addr1 = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 7
;      + store i1 true, ptr %index.addr1, align 1
;      + br label %pause
;      + %again.to.report
;      + %found.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 4
;      + %found.reload = load i32, ptr %found.reload.addr, align 4
;      + br label %report
;      + %report
;      + %result = phi i32 [ %code.reload, %failed.to.report ], [ %found.reload, %again.to.report ]
;      + %plain.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 6
;      + %plain.reload = load i16, ptr %plain.reload.addr, align 2
;      + %key.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 3
;      + %key.reload = load i32, ptr %key.reload.addr, align 4
;      + %early.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 2
;      + %early.reload = load i64, ptr %early.reload.addr, align 4
;      + call void @record(i32 %key.reload, i64 %early.reload, i16 %plain.reload, i32 %result)
;      + br label %cleanup
;      + %cleanup
;      + %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
;      + call void @free(ptr %spent)
;      + br label %pause
;      + %pause
;      + call void @llvm.coro.end(ptr %frame, i1 false, token none)
;      + ret void
; 26. free-frame: Replace %spent with %frame
;      ~ call void @free(ptr %frame)
;      - %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
; 27. dispatch: Start @fetch.resume with a switch on the resume index
;      + %dispatch
;      + %bad.index
;      + unreachable
;      + %index.addr2 = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 7
;      + %index = load i1, ptr %index.addr2, align 1
;      + switch i1 %index, label %bad.index [ ]
; 28. dispatch-case: Suspend 0 continues in %failed.to.report
;      ~ switch i1 %index, label %bad.index [ i1 false, label %failed.to.report ]
; 29. dispatch-case: Suspend 1 continues in %again.to.report
;      ~ switch i1 %index, label %bad.index [ i1 false, label %failed.to.report i1 true, label %again.to.report ]
; 30. end: Return in %pause
;      + ret void
;      - ret void
;      - call void @llvm.coro.end(ptr %frame, i1 false, token none)
; 31. delete-unreachable: Delete unreachable %entry, %entry.to.again, %failed, %again
;      - %early = call i64 @clock()
;      - %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      - %memory = call ptr @malloc(i64 40)
;      - %key.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 3
;      - store i32 poison, ptr %key.spill.addr, align 4
;      - %early.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 2
;      - store i64 %early, ptr %early.spill.addr, align 4
;      - %brief = add i32 poison, 1
;      - %plain = trunc i32 %brief to i16
;      - %plain.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 6
;      - store i16 %plain, ptr %plain.spill.addr, align 2
;      - %found = invoke i32 @look_up(i32 %brief) to label %entry.to.again unwind label %failed
;      - %entry
;      - %found.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 4
;      - store i32 %found, ptr %found.spill.addr, align 4
;      - br label %again
;      - %entry.to.again
;      - %code = phi i32 [ 404, %entry ]
;      - %exception = landingpad { ptr, i32 } catch ptr null
;      - %code.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 5
;      - store i32 %code, ptr %code.spill.addr, align 4
;      - %index.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 7
;      - store i1 false, ptr %index.addr, align 1
;      - br label %pause
;      - %failed
;      - %index.addr1 = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 7
;      - store i1 true, ptr %index.addr1, align 1
;      - br label %pause
;      - %again
; In @fetch.destroy:
; 32. clone: Clone @fetch.destroy
;      + define internal fastcc void @fetch.destroy(ptr align 8 dereferenceable(40) %frame) personality ptr @personality
;      + %entry
;      + %early = call i64 @clock()
;      + %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      + %memory = call ptr @malloc(i64 40)
;      + %key.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 3
;      + store i32 poison, ptr %key.spill.addr, align 4
;      + %early.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 2
;      + store i64 %early, ptr %early.spill.addr, align 4
;      + %brief = add i32 poison, 1
;      + %plain = trunc i32 %brief to i16
;      + %plain.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 6
;      + store i16 %plain, ptr %plain.spill.addr, align 2
;      + %found = invoke i32 @look_up(i32 %brief) to label %entry.to.again unwind label %failed
;      + %entry.to.again
;      + %found.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 4
;      + store i32 %found, ptr %found.spill.addr, align 4
;      + br label %again
;      + %failed
;      + %code = phi i32 [ 404, %entry ]
;      + %exception = landingpad { ptr, i32 } catch ptr null
;      + %code.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 5
;      + store i32 %code, ptr %code.spill.addr, align 4
;      + %index.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 7
;      + store i1 false, ptr %index.addr, align 1
;      + br label %pause
;      + %failed.to.report
;      + %code.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 5
;      + %code.reload = load i32, ptr %code.reload.addr, align 4
;      + br label %report
;      + %again
;      + %index.addr1 = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 7
;      + store i1 true, ptr %index.addr1, align 1
;      + br label %pause
;      + %again.to.report
;      + %found.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 4
;      + %found.reload = load i32, ptr %found.reload.addr, align 4
;      + br label %report
;      + %report
;      + %result = phi i32 [ %code.reload, %failed.to.report ], [ %found.reload, %again.to.report ]
;      + %plain.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 6
;      + %plain.reload = load i16, ptr %plain.reload.addr, align 2
;      + %key.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 3
;      + %key.reload = load i32, ptr %key.reload.addr, align 4
;      + %early.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 2
;      + %early.reload = load i64, ptr %early.reload.addr, align 4
;      + call void @record(i32 %key.reload, i64 %early.reload, i16 %plain.reload, i32 %result)
;      + br label %cleanup
;      + %cleanup
;      + %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
;      + call void @free(ptr %spent)
;      + br label %pause
;      + %pause
;      + call void @llvm.coro.end(ptr %frame, i1 false, token none)
;      + ret void
; 33. free-frame: Replace %spent with %frame
;      ~ call void @free(ptr %frame)
;      - %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
; 34. dispatch: Start @fetch.destroy with a switch on the resume index
;      + %dispatch
;      + %bad.index
;      + unreachable
;      + %index.addr2 = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 7
;      + %index = load i1, ptr %index.addr2, align 1
;      + switch i1 %index, label %bad.index [ ]
; 35. dispatch-case: Suspend 0 continues in %cleanup
;      ~ switch i1 %index, label %bad.index [ i1 false, label %cleanup ]
; 36. dispatch-case: Suspend 1 continues in %cleanup
;      ~ switch i1 %index, label %bad.index [ i1 false, label %cleanup i1 true, label %cleanup ]
; 37. end: Return in %pause
;      + ret void
;      - ret void
;      - call void @llvm.coro.end(ptr %frame, i1 false, token none)
; 38. delete-unreachable: Delete unreachable %entry, %entry.to.again, %failed, %failed.to.report, %again, %again.to.report, …
;      - %early = call i64 @clock()
;      - %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      - %memory = call ptr @malloc(i64 40)
;      - %key.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 3
;      - store i32 poison, ptr %key.spill.addr, align 4
;      - %early.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 2
;      - store i64 %early, ptr %early.spill.addr, align 4
;      - %brief = add i32 poison, 1
;      - %plain = trunc i32 %brief to i16
;      - %plain.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 6
;      - store i16 %plain, ptr %plain.spill.addr, align 2
;      - %found = invoke i32 @look_up(i32 %brief) to label %entry.to.again unwind label %failed
;      - %entry
;      - %found.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 4
;      - store i32 %found, ptr %found.spill.addr, align 4
;      - br label %again
;      - %entry.to.again
;      - %code = phi i32 [ 404, %entry ]
;      - %exception = landingpad { ptr, i32 } catch ptr null
;      - %code.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 5
;      - store i32 %code, ptr %code.spill.addr, align 4
;      - %index.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 7
;      - store i1 false, ptr %index.addr, align 1
;      - br label %pause
;      - %failed
;      - %code.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 5
;      - %code.reload = load i32, ptr %code.reload.addr, align 4
;      - br label %report
;      - %failed.to.report
;      - %index.addr1 = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 7
;      - store i1 true, ptr %index.addr1, align 1
;      - br label %pause
;      - %again
;      - %found.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 4
;      - %found.reload = load i32, ptr %found.reload.addr, align 4
;      - br label %report
;      - %again.to.report
;      - %result = phi i32 [ %code.reload, %failed.to.report ], [ %found.reload, %again.to.report ]
;      - %plain.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 6
;      - %plain.reload = load i16, ptr %plain.reload.addr, align 2
;      - %key.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 3
;      - %key.reload = load i32, ptr %key.reload.addr, align 4
;      - %early.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 2
;      - %early.reload = load i64, ptr %early.reload.addr, align 4
;      - call void @record(i32 %key.reload, i64 %early.reload, i16 %plain.reload, i32 %result)
;      - br label %cleanup
;      - %report
; In @fetch.cleanup:
; 39. clone: Clone @fetch.cleanup
;      + define internal fastcc void @fetch.cleanup(ptr align 8 dereferenceable(40) %frame) personality ptr @personality
;      + %entry
;      + %early = call i64 @clock()
;      + %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      + %memory = call ptr @malloc(i64 40)
;      + %key.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 3
;      + store i32 poison, ptr %key.spill.addr, align 4
;      + %early.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 2
;      + store i64 %early, ptr %early.spill.addr, align 4
;      + %brief = add i32 poison, 1
;      + %plain = trunc i32 %brief to i16
;      + %plain.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 6
;      + store i16 %plain, ptr %plain.spill.addr, align 2
;      + %found = invoke i32 @look_up(i32 %brief) to label %entry.to.again unwind label %failed
;      + %entry.to.again
;      + %found.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 4
;      + store i32 %found, ptr %found.spill.addr, align 4
;      + br label %again
;      + %failed
;      + %code = phi i32 [ 404, %entry ]
;      + %exception = landingpad { ptr, i32 } catch ptr null
;      + %code.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 5
;      + store i32 %code, ptr %code.spill.addr, align 4
;      + %index.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 7
;      + store i1 false, ptr %index.addr, align 1
;      + br label %pause
;      + %failed.to.report
;      + %code.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 5
;      + %code.reload = load i32, ptr %code.reload.addr, align 4
;      + br label %report
;      + %again
;      + %index.addr1 = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 7
;      + store i1 true, ptr %index.addr1, align 1
;      + br label %pause
;      + %again.to.report
;      + %found.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 4
;      + %found.reload = load i32, ptr %found.reload.addr, align 4
;      + br label %report
;      + %report
;      + %result = phi i32 [ %code.reload, %failed.to.report ], [ %found.reload, %again.to.report ]
;      + %plain.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 6
;      + %plain.reload = load i16, ptr %plain.reload.addr, align 2
;      + %key.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 3
;      + %key.reload = load i32, ptr %key.reload.addr, align 4
;      + %early.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 2
;      + %early.reload = load i64, ptr %early.reload.addr, align 4
;      + call void @record(i32 %key.reload, i64 %early.reload, i16 %plain.reload, i32 %result)
;      + br label %cleanup
;      + %cleanup
;      + %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
;      + call void @free(ptr %spent)
;      + br label %pause
;      + %pause
;      + call void @llvm.coro.end(ptr %frame, i1 false, token none)
;      + ret void
; 40. free-frame: Replace %spent with null
;      ~ call void @free(ptr null)
;      - %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
; 41. dispatch: Start @fetch.cleanup with a switch on the resume index
;      + %dispatch
;      + %bad.index
;      + unreachable
;      + %index.addr2 = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 7
;      + %index = load i1, ptr %index.addr2, align 1
;      + switch i1 %index, label %bad.index [ ]
; 42. dispatch-case: Suspend 0 continues in %cleanup
;      ~ switch i1 %index, label %bad.index [ i1 false, label %cleanup ]
; 43. dispatch-case: Suspend 1 continues in %cleanup
;      ~ switch i1 %index, label %bad.index [ i1 false, label %cleanup i1 true, label %cleanup ]
; 44. end: Return in %pause
;      + ret void
;      - ret void
;      - call void @llvm.coro.end(ptr %frame, i1 false, token none)
; 45. delete-unreachable: Delete unreachable %entry, %entry.to.again, %failed, %failed.to.report, %again, %again.to.report, …
;      - %early = call i64 @clock()
;      - %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;      - %memory = call ptr @malloc(i64 40)
;      - %key.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 3
;      - store i32 poison, ptr %key.spill.addr, align 4
;      - %early.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 2
;      - store i64 %early, ptr %early.spill.addr, align 4
;      - %brief = add i32 poison, 1
;      - %plain = trunc i32 %brief to i16
;      - %plain.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 6
;      - store i16 %plain, ptr %plain.spill.addr, align 2
;      - %found = invoke i32 @look_up(i32 %brief) to label %entry.to.again unwind label %failed
;      - %entry
;      - %found.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 4
;      - store i32 %found, ptr %found.spill.addr, align 4
;      - br label %again
;      - %entry.to.again
;      - %code = phi i32 [ 404, %entry ]
;      - %exception = landingpad { ptr, i32 } catch ptr null
;      - %code.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 5
;      - store i32 %code, ptr %code.spill.addr, align 4
;      - %index.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 7
;      - store i1 false, ptr %index.addr, align 1
;      - br label %pause
;      - %failed
;      - %code.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 5
;      - %code.reload = load i32, ptr %code.reload.addr, align 4
;      - br label %report
;      - %failed.to.report
;      - %index.addr1 = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 7
;      - store i1 true, ptr %index.addr1, align 1
;      - br label %pause
;      - %again
;      - %found.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 4
;      - %found.reload = load i32, ptr %found.reload.addr, align 4
;      - br label %report
;      - %again.to.report
;      - %result = phi i32 [ %code.reload, %failed.to.report ], [ %found.reload, %again.to.report ]
;      - %plain.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 6
;      - %plain.reload = load i16, ptr %plain.reload.addr, align 2
;      - %key.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 3
;      - %key.reload = load i32, ptr %key.reload.addr, align 4
;      - %early.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 2
;      - %early.reload = load i64, ptr %early.reload.addr, align 4
;      - call void @record(i32 %key.reload, i64 %early.reload, i16 %plain.reload, i32 %result)
;      - br label %cleanup
;      - %report
; In @fetch:
; 46. store-function: Store @fetch.resume in field 0
;      at: after llvm.coro.begin, where the frame first exists
;      + %resume.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 0
;      + store ptr @fetch.resume, ptr %resume.addr, align 8
; 47. store-function: Store @fetch.destroy in field 1
;      at: after llvm.coro.begin, where the frame first exists
;      + %destroy.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 1
;      + store ptr @fetch.destroy, ptr %destroy.addr, align 8
; 48. ramp: @fetch is now the ramp
;      + @fetch.resumers = private constant [3 x ptr] [ptr @fetch.resume, ptr @fetch.destroy, ptr @fetch.cleanup]
;      ~ %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @fetch.resumers)
;      ~ define ptr @fetch(i32 %key) personality ptr @personality
; 49. end: Delete llvm.coro.end in %pause
;      - call void @llvm.coro.end(ptr %frame, i1 false, token none)
; 50. delete-unreachable: Delete unreachable %failed.to.report, %again.to.report, %report, %cleanup
;      - %code.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 5
;      - %code.reload = load i32, ptr %code.reload.addr, align 4
;      - br label %report
;      - %failed.to.report
;      - %found.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 4
;      - %found.reload = load i32, ptr %found.reload.addr, align 4
;      - br label %report
;      - %again.to.report
;      - %result = phi i32 [ %code.reload, %failed.to.report ], [ %found.reload, %again.to.report ]
;      - %plain.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 6
;      - %plain.reload = load i16, ptr %plain.reload.addr, align 2
;      - %key.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 3
;      - %key.reload = load i32, ptr %key.reload.addr, align 4
;      - %early.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 2
;      - %early.reload = load i64, ptr %early.reload.addr, align 4
;      - call void @record(i32 %key.reload, i64 %early.reload, i16 %plain.reload, i32 %result)
;      - br label %cleanup
;      - %report
;      - %spent = call ptr @llvm.coro.free(token %id, ptr %frame)
;      - call void @free(ptr %spent)
;      - br label %pause
;      - %cleanup
; Result:
; define ptr @fetch(i32 %key) personality ptr @personality {
; entry:
;   %early = call i64 @clock()
;   %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @fetch.resumers)
;   %memory = call ptr @malloc(i64 40)
;   %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
;   %resume.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 0
;   store ptr @fetch.resume, ptr %resume.addr, align 8
;   %destroy.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 1
;   store ptr @fetch.destroy, ptr %destroy.addr, align 8
;   %key.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 3
;   store i32 %key, ptr %key.spill.addr, align 4
;   %early.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 2
;   store i64 %early, ptr %early.spill.addr, align 4
;   %brief = add i32 %key, 1
;   %plain = trunc i32 %brief to i16
;   %plain.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 6
;   store i16 %plain, ptr %plain.spill.addr, align 2
;   %found = invoke i32 @look_up(i32 %brief)
;           to label %entry.to.again unwind label %failed
;
; entry.to.again:
;   %found.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 4
;   store i32 %found, ptr %found.spill.addr, align 4
;   br label %again
;
; failed:
;   %code = phi i32 [ 404, %entry ]
;   %exception = landingpad { ptr, i32 }
;           catch ptr null
;   %code.spill.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 5
;   store i32 %code, ptr %code.spill.addr, align 4
;   %index.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 7
;   store i1 false, ptr %index.addr, align 1
;   br label %pause
;
; again:
;   %index.addr1 = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 7
;   store i1 true, ptr %index.addr1, align 1
;   br label %pause
;
; pause:
;   ret ptr %frame
; }
;
; define internal fastcc void @fetch.resume(ptr align 8 dereferenceable(40) %frame) personality ptr @personality {
; dispatch:
;   %index.addr2 = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 7
;   %index = load i1, ptr %index.addr2, align 1
;   switch i1 %index, label %bad.index [
;     i1 false, label %failed.to.report
;     i1 true, label %again.to.report
;   ]
;
; failed.to.report:
;   %code.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 5
;   %code.reload = load i32, ptr %code.reload.addr, align 4
;   br label %report
;
; again.to.report:
;   %found.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 4
;   %found.reload = load i32, ptr %found.reload.addr, align 4
;   br label %report
;
; report:
;   %result = phi i32 [ %code.reload, %failed.to.report ], [ %found.reload, %again.to.report ]
;   %plain.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 6
;   %plain.reload = load i16, ptr %plain.reload.addr, align 2
;   %key.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 3
;   %key.reload = load i32, ptr %key.reload.addr, align 4
;   %early.reload.addr = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 2
;   %early.reload = load i64, ptr %early.reload.addr, align 4
;   call void @record(i32 %key.reload, i64 %early.reload, i16 %plain.reload, i32 %result)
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
; define internal fastcc void @fetch.destroy(ptr align 8 dereferenceable(40) %frame) personality ptr @personality {
; dispatch:
;   %index.addr2 = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 7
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
; define internal fastcc void @fetch.cleanup(ptr align 8 dereferenceable(40) %frame) personality ptr @personality {
; dispatch:
;   %index.addr2 = getelementptr inbounds nuw %fetch.Frame, ptr %frame, i32 0, i32 7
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
