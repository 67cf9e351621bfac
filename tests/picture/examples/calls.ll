define i32 @swap(i32 %n) {
entry:
  br label %loop
loop:
  %a = phi i32 [ 1, %entry ], [ %b, %loop ]
  %b = phi i32 [ 2, %entry ], [ %a, %loop ]
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp slt i32 %i, %n
  br i1 %more, label %loop, label %exit
exit:
  %same = add i32 %a, 0
  ret i32 %same
}

define i8 @overflow(i8 %x) {
entry:
  %sum = add nsw i8 %x, 1
  %negative = icmp slt i8 %sum, 0
  br i1 %negative, label %below, label %above
below:
  ret i8 0
above:
  ret i8 %sum
}

define <2 x i8> @lanes(<2 x i8> %v, i8 %k) {
entry:
  %w = insertelement <2 x i8> %v, i8 %k, i32 0
  ret <2 x i8> %w
}

define i32 @long() {
entry:
  %r = call i32 @swap(i32 20000)
  ret i32 %r
}
