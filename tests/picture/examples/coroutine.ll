; A coroutine whose counter lives across its suspend point.

define ptr @ticker(i32 %first) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br label %wait

wait:
  %tick = phi i32 [ %first, %entry ], [ %next, %woken ]
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %leave [
    i8 0, label %woken
    i8 1, label %dispose
  ]

woken:
  call void @report(i32 %tick)
  %next = add i32 %tick, 1
  br label %wait

dispose:
  %block = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %block)
  br label %leave

leave:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @report(i32)
