; Each function reaches edits that another rule also makes, for another cause.

target triple = "x86_64-unknown-linux-gnu"

define i64 @shift_count(i64 %x, i32 %n) {
  %count = zext i32 %n to i64
  %shifted = shl i64 %x, %count
  ret i64 %shifted
}

define i32 @equal_after_test(ptr %p, i32 %y) {
entry:
  %x = load i32, ptr %p
  %same = icmp eq i32 %x, %y
  br i1 %same, label %yes, label %no
yes:
  %triple = mul i32 %x, 3
  ret i32 %triple
no:
  ret i32 0
}

define i32 @dead_edge(ptr %p) {
entry:
  br i1 true, label %work, label %join
work:
  store i32 1, ptr %p
  br label %join
join:
  ret i32 0
}

define ptr @address_used_in_loop(ptr %p) {
entry:
  br label %loop
loop:
  %node = phi ptr [ %p, %entry ], [ %next, %loop ]
  %link = getelementptr i8, ptr %node, i64 8
  %next = load ptr, ptr %link
  %last = icmp eq ptr %next, null
  br i1 %last, label %done, label %loop
done:
  ret ptr %link
}

define void @store_of_tested_value(ptr %p, i32 %v) {
entry:
  %old = load i32, ptr %p
  %same = icmp eq i32 %old, %v
  br i1 %same, label %yes, label %no
yes:
  store i32 %v, ptr %p
  ret void
no:
  ret void
}

define i32 @early_exit(ptr %p, i1 %stop, i1 %other) {
entry:
  br label %loop
loop:
  br i1 %stop, label %out, label %body
body:
  %more = load volatile i1, ptr %p
  br i1 %more, label %loop, label %out
out:
  br i1 %other, label %one, label %two
one:
  ret i32 1
two:
  ret i32 2
}

define i64 @product(i64 %n) {
entry:
  %small = icmp slt i64 %n, 2
  br i1 %small, label %base, label %again
base:
  ret i64 1
again:
  %less = add i64 %n, -1
  %rest = call i64 @product(i64 %less)
  %all = mul i64 %n, %rest
  ret i64 %all
}

declare void @use(i32)

define void @shared_edge(i32 %way, i1 %unknown) {
entry:
  switch i32 %way, label %third [ i32 0, label %first
                                  i32 1, label %second ]
first:
  call void @use(i32 1)
  br label %join
second:
  call void @use(i32 2)
  br label %join
third:
  call void @use(i32 3)
  br label %join
join:
  %go = phi i1 [ true, %first ], [ true, %second ], [ %unknown, %third ]
  %value = phi i32 [ 4, %first ], [ 5, %second ], [ 6, %third ]
  call void @use(i32 %value)
  br i1 %go, label %yes, label %no
yes:
  call void @use(i32 7)
  ret void
no:
  ret void
}
