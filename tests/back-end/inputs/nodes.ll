; Inputs for instruction selection.

declare i32 @llvm.ctpop.i32(i32)
declare i32 @report(i128, ...)

define i32 @scaled(ptr %p, i32 %base) {
entry:
  %byte = load i8, ptr %p
  %wide = zext i8 %byte to i32
  %times = mul i32 %wide, 8
  %sum = add nsw i32 %base, %times
  ret i32 %sum
}

define void @wide(ptr %p, i128 %x) {
entry:
  %more = add i128 %x, 5
  store i128 %more, ptr %p
  ret void
}

define void @lanes(ptr %p, ptr %q) {
entry:
  %long = load <8 x i32>, ptr %p
  %lower = ashr <8 x i32> %long, splat (i32 3)
  store <8 x i32> %lower, ptr %p
  %odd = load <3 x i16>, ptr %q
  %square = mul <3 x i16> %odd, %odd
  store <3 x i16> %square, ptr %q
  ret void
}

; FastISel gives up on the call, and on the switch.
define i32 @mixed(i32 %x) {
entry:
  %before = xor i32 %x, 11
  %told = call i32 (i128, ...) @report(i128 1, i32 %before)
  %after = sub i32 %told, %x
  br label %choose

choose:
  %bits = call i32 @llvm.ctpop.i32(i32 %after)
  switch i32 %bits, label %done [
    i32 1, label %one
    i32 2, label %two
    i32 3, label %one
    i32 4, label %choose
    i32 5, label %two
    i32 70, label %one
  ]

one:
  br label %done

two:
  %seventh = udiv i32 %x, 7
  br label %done

done:
  %result = phi i32 [ 0, %choose ], [ %after, %one ], [ %seventh, %two ]
  ret i32 %result
}
