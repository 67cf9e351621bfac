; Small functions with the shapes that pictures have to get right.

define float @pick(i1 %hit, float %x, ptr %slot) {
entry:
  %bits = bitcast float %x to i32
  br i1 %hit, label %cached, label %join

cached:
  %raw = load i32, ptr %slot, align 4
  br label %join

join:
  %w = phi i32 [ %bits, %entry ], [ %raw, %cached ]
  %f = bitcast i32 %w to float
  %r = fadd float %f, %x
  ret float %r
}

define i32 @grid(i32 %rows, i32 %columns, i32 %scale) {
entry:
  %total = alloca i32, align 4
  store i32 0, ptr %total, align 4
  br label %row

row:
  %y = phi i32 [ 0, %entry ], [ %y.next, %row.end ]
  br label %cell

cell:
  %x = phi i32 [ 0, %row ], [ %x.next, %cell.end ]
  %weight = mul i32 %scale, %scale
  %old = load i32, ptr %total, align 4
  %overflow = icmp slt i32 %old, 0
  br i1 %overflow, label %give.up, label %cell.end

cell.end:
  %new = add i32 %old, %weight
  store i32 %new, ptr %total, align 4
  %x.next = add i32 %x, 1
  %more = icmp ult i32 %x.next, %columns
  br i1 %more, label %cell, label %row.end

row.end:
  %y.next = add i32 %y, 1
  %done = icmp eq i32 %y.next, %rows
  br i1 %done, label %exit, label %row

give.up:
  br label %exit

exit:
  %result = load i32, ptr %total, align 4
  ret i32 %result
}

define i32 @tangle(i32 %mode, i1 %again) {
entry:
  switch i32 %mode, label %out [
    i32 1, label %left
    i32 2, label %right
    i32 3, label %right
  ]

left:
  br i1 %again, label %right, label %out

right:
  br i1 %again, label %left, label %out

dead:
  br label %out

out:
  %code = phi i32 [ 0, %entry ], [ 1, %left ], [ 2, %right ], [ 3, %dead ]
  ret i32 %code
}

define i32 @_ZN6shapes7guardedEi(i32 %n) personality ptr @personality {
entry:
  %got = invoke i32 @_ZN6shapes5riskyEi(i32 noundef %n) to label %fine unwind label %caught

fine:
  ret i32 %got

caught:
  %error = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %error
}

define i32 @"</script><b>&'\22\5CN"(i32 %"a<b") {
"]]> & \22in\22":
  %"\CE\B1\CE\B2" = add i32 %"a<b", 0
  %"\01\FF" = add i32 %"\CE\B1\CE\B2", 1
  br label %"\D0\B2\D1\8B\D1\85\D0\BE\D0\B4"

"\D0\B2\D1\8B\D1\85\D0\BE\D0\B4":
  ret i32 %"\01\FF"
}

declare i32 @_ZN6shapes5riskyEi(i32)
declare i32 @personality(...)
