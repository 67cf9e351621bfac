; Rewrites in place, and rules that a compiler inlines into their dispatcher.

; Of %marked, %low reads no bit that the `or` sets.
define i32 @unread_bits(i32 %word, ptr %out) {
  %marked = or i32 %word, 256
  store i32 %marked, ptr %out
  %low = and i32 %marked, 255
  ret i32 %low
}

define i32 @small_case(i32 %code) {
entry:
  %is_small = icmp ult i32 %code, 8
  br i1 %is_small, label %choose, label %other

choose:
  switch i32 %code, label %other [
    i32 3, label %three
    i32 22, label %never
  ]

three:
  ret i32 30

never:
  ret i32 220

other:
  ret i32 0
}
