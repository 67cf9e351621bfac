; Rewrites that rest on what an analysis says, and some that passes decline.

define i32 @known_bits(i8 %byte) {
  %wide = zext i8 %byte to i32
  %sum = add i32 %wide, 1
  %less = sub i32 300, %wide
  %product = mul i32 %sum, %less
  ret i32 %product
}

define i32 @in_range(i32 %n) {
entry:
  %offset = add i32 %n, -10
  %is_inside = icmp ult i32 %offset, 90
  br i1 %is_inside, label %inside, label %outside

inside:
  %eighth = sdiv i32 %n, 8
  ret i32 %eighth

outside:
  ret i32 0
}

define i32 @apart(ptr noalias %kept, ptr noalias %other) {
  %first = load i32, ptr %kept
  store i32 4, ptr %other
  %again = load i32, ptr %kept
  %both = add i32 %first, %again
  ret i32 %both
}

define i32 @maybe_same(ptr %kept, ptr %other) {
  %first = load i32, ptr %kept
  store i32 4, ptr %other
  %again = load i32, ptr %kept
  %both = add i32 %first, %again
  ret i32 %both
}

define void @counted(ptr %out) {
entry:
  br label %loop

loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %is_low = icmp ult i8 %i, 220
  store volatile i1 %is_low, ptr %out
  %next = add nuw i8 %i, 1
  %goes_on = icmp ult i8 %next, 201
  br i1 %goes_on, label %loop, label %done

done:
  ret void
}

define void @three_trips(ptr %out) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %out
  %next = add i32 %i, 1
  %goes_on = icmp ult i32 %next, 3
  br i1 %goes_on, label %loop, label %done

done:
  ret void
}

define void @on_edge(i32 %n, ptr %out) {
entry:
  %is_large = icmp sgt i32 %n, 10
  br i1 %is_large, label %large, label %join

large:
  store volatile i32 1, ptr %out
  br label %join

join:
  %is_middling = icmp sgt i32 %n, 5
  br i1 %is_middling, label %middling, label %done

middling:
  store volatile i32 2, ptr %out
  br label %done

done:
  ret void
}
