; Gives the hooks that the other inputs miss something to do; see test_hooks.py.
%pair = type { i32, i32 }

@pair = internal global %pair zeroinitializer

declare void @use(i32)
declare i32 @personality(...)

define i32 @rare(i32 %x) personality ptr @personality {
entry:
  %half = lshr i32 %x, 1
  %other = lshr i32 %x, 1
  invoke void @use(i32 %other) to label %done unwind label %pad

pad:
  %exception = landingpad i32 cleanup
  resume i32 %exception

done:
  ret i32 %half
}

define void @counted(i32 %n) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %done

done:
  ret void
}

define void @once() {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 1
  br i1 %more, label %loop, label %done

done:
  ret void
}

define void @two_exits(i32 %n, i32 %m) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %first = icmp eq i32 %i, %n
  br i1 %first, label %done, label %test

test:
  %second = icmp eq i32 %i, %m
  br i1 %second, label %done, label %latch

latch:
  call void @use(i32 %i)
  %next = add i32 %i, 1
  br label %loop

done:
  ret void
}

define void @chain(i32 %x) {
entry:
  call void @use(i32 %x)
  br label %next

next:
  call void @use(i32 %x)
  ret void
}

define ptr @hands_over(ptr %memory) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %save = call token @llvm.coro.save(ptr %frame)
  call void @llvm.coro.await.suspend.handle(ptr null, ptr %frame, ptr @next_handle)
  %way = call i8 @llvm.coro.suspend(token %save, i1 false)
  switch i8 %way, label %pause [ i8 0, label %again  i8 1, label %pause ]

again:
  %save.again = call token @llvm.coro.save(ptr %frame)
  call void @llvm.coro.await.suspend.handle(ptr null, ptr %frame, ptr @next_handle)
  %way.again = call i8 @llvm.coro.suspend(token %save.again, i1 false)
  switch i8 %way.again, label %pause [ i8 0, label %again  i8 1, label %pause ]

pause:
  %ended = call i1 @llvm.coro.end(ptr %frame, i1 false, token none)
  ret ptr %frame
}

declare ptr @next_handle(ptr, ptr)

define void @forked(i1 %c) {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  ret void
}
