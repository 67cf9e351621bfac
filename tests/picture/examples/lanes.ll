; A vector PHI above a scalar one, which explain-scalarizer<before-fix> leaves out of order.

define <2 x i16> @hold(i32 %times) {
entry:
  br label %again

again:
  %pair = phi <2 x i16> [ <i16 3, i16 4>, %entry ], [ %pair, %latch ]
  %left = phi i32 [ %times, %entry ], [ %fewer, %latch ]
  br label %latch

latch:
  %fewer = sub i32 %left, 1
  %more = icmp ne i32 %fewer, 0
  br i1 %more, label %again, label %done

done:
  ret <2 x i16> %pair
}
