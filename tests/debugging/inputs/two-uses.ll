define i32 @f(i32 %x) {
  %a = add i32 %x, 1
  %b = mul i32 %x, %a
  ret i32 %b
}
