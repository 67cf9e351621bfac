; Names that are mangled, overloaded, quoted or not ASCII.
define i32 @_ZN5shape4areaEi(i32 %side) {
  %area = add i32 %side, 0
  ret i32 %area
}

define i64 @_ZN5shape4areaEl(i64 %side) {
  %area = add i64 %side, 0
  ret i64 %area
}

define i32 @_ZN5shape9perimeterEi(i32 %side) {
  %perimeter = mul i32 %side, 4
  ret i32 %perimeter
}

define i32 @"größe <b> \22q\22 \\"(i32 %"a b") {
"line\0Abreak":
  %"{1} %s\FF" = mul i32 %"a b", 8
  ret i32 %"{1} %s\FF"
}
