; Coroutines that are left as they are, each with its reason.
; PIPELINE: explain-coro-split

define ptr @retcon(ptr %buffer) presplitcoroutine {
  %id = call token @llvm.coro.id.retcon(i32 8, i32 8, ptr %buffer, ptr @continuation, ptr @malloc, ptr @free)
  %frame = call ptr @llvm.coro.begin(token %id, ptr null)
  call void @llvm.coro.end(ptr %frame, i1 false, token none)
  unreachable
}

define void @unmarked(ptr %memory) {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  ret void
}

define void @dynamic(ptr %memory, i64 %count) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %items = alloca i32, i64 %count
  ret void
}

define void @scalable(ptr %memory, <vscale x 4 x i32> %lanes) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %way = call i8 @llvm.coro.suspend(token none, i1 false)
  store <vscale x 4 x i32> %lanes, ptr %frame
  ret void
}

define void @frameless(ptr %memory, i1 %failed) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  br i1 %failed, label %join, label %start

start:
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %way = call i8 @llvm.coro.suspend(token none, i1 false)
  br label %join

join:
  call void @free(ptr %memory)
  ret void
}

define void @early_choice(ptr %memory, i1 %left) presplitcoroutine {
entry:
  %a = alloca i32
  %b = alloca i32
  br i1 %left, label %start, label %right

right:
  br label %start

start:
  %chosen = phi ptr [ %a, %entry ], [ %b, %right ]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  store i32 1, ptr %chosen
  ret void
}

declare ptr @continuation(ptr, i1)
declare ptr @malloc(i64)
declare void @free(ptr)

; ======== Expected, written by test_golden.py ========
; ---- explain-coro-split
; In @retcon:
; 1. decline-lowering: Leave @retcon unsplit
; In @unmarked:
; 2. decline-unmarked: Leave @unmarked unsplit
; In @dynamic:
; 3. decline-dynamic-alloca: Leave @dynamic unsplit
; In @scalable:
; 4. decline-unstorable: Leave @scalable unsplit
; In @frameless:
; 5. decline-frameless-use: Leave @frameless unsplit
; In @early_choice:
; 6. decline-early-address: Leave @early_choice unsplit
; Result:
; define ptr @retcon(ptr %buffer) #0 {
;   %id = call token @llvm.coro.id.retcon(i32 8, i32 8, ptr %buffer, ptr @continuation, ptr @malloc, ptr @free)
;   %frame = call ptr @llvm.coro.begin(token %id, ptr null)
;   call void @llvm.coro.end(ptr %frame, i1 false, token none)
;   unreachable
; }
;
; define void @unmarked(ptr %memory) {
;   %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;   %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
;   ret void
; }
;
; define void @dynamic(ptr %memory, i64 %count) #0 {
;   %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;   %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
;   %items = alloca i32, i64 %count, align 4
;   ret void
; }
;
; define void @scalable(ptr %memory, <vscale x 4 x i32> %lanes) #0 {
;   %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;   %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
;   %way = call i8 @llvm.coro.suspend(token none, i1 false)
;   store <vscale x 4 x i32> %lanes, ptr %frame, align 16
;   ret void
; }
;
; define void @frameless(ptr %memory, i1 %failed) #0 {
; entry:
;   %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;   br i1 %failed, label %join, label %start
;
; start:
;   %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
;   %way = call i8 @llvm.coro.suspend(token none, i1 false)
;   br label %join
;
; join:
;   call void @free(ptr %memory)
;   ret void
; }
;
; define void @early_choice(ptr %memory, i1 %left) #0 {
; entry:
;   %a = alloca i32, align 4
;   %b = alloca i32, align 4
;   br i1 %left, label %start, label %right
;
; right:
;   br label %start
;
; start:
;   %chosen = phi ptr [ %a, %entry ], [ %b, %right ]
;   %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
;   %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
;   store i32 1, ptr %chosen, align 4
;   ret void
; }
