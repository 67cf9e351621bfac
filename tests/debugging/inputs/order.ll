; Orders two parcels by weight, and shares out a total.
define i32 @order(i32 %first, i32 %second) {
entry:
  %heavier = icmp sgt i32 %first, %second
  %one = zext i1 %heavier to i32
  %lighter = icmp slt i32 %first, %second
  %sign = select i1 %lighter, i32 -1, i32 %one
  ret i32 %sign
}

define i32 @share(i32 %total) {
entry:
  %each = udiv i32 %total, 8
  ret i32 %each
}
