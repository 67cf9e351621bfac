; A little of everything: locals, a loop, a helper to inline, dead code and a constant global.
@scale = internal global i32 4
@unused = internal global i32 7

define internal i32 @scaled(i32 %value) {
entry:
  %factor = load i32, ptr @scale
  %product = mul i32 %value, %factor
  ret i32 %product
}

define internal void @forgotten() {
entry:
  ret void
}

define i32 @total(ptr %items, i32 %count, i32 %bias) {
entry:
  %sum = alloca i32
  %index = alloca i32
  store i32 0, ptr %sum
  store i32 0, ptr %index
  br label %test

test:
  %i = load i32, ptr %index
  %more = icmp slt i32 %i, %count
  br i1 %more, label %body, label %done

body:
  %offset = mul i32 %bias, %bias
  %address = getelementptr i32, ptr %items, i32 %i
  %item = load i32, ptr %address
  %big = call i32 @scaled(i32 %item)
  %term = add i32 %big, %offset
  %old = load i32, ptr %sum
  %new = add i32 %old, %term
  store i32 %new, ptr %sum
  %next = add nsw i32 %i, 1
  store i32 %next, ptr %index
  br label %test

done:
  %result = load i32, ptr %sum
  ret i32 %result
}

define i32 @classify(i32 %0) {
  switch i32 %0, label %5 [
    i32 1, label %2
    i32 2, label %3
  ]

2:
  br label %6

3:
  %4 = add i32 %0, 0
  br label %6

5:
  br label %6

6:
  %7 = phi i32 [ 10, %2 ], [ %4, %3 ], [ 0, %5 ]
  ret i32 %7
}
