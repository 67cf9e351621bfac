; Small functions that between them reach most of the back end, on any target.

declare i32 @next(i32)
declare void @keep(ptr)

; The two PHIs read each other.
define i32 @swap(i32 %x, i32 %y, i32 %n) {
entry:
  br label %loop

loop:
  %a = phi i32 [ %x, %entry ], [ %b, %loop ]
  %b = phi i32 [ %y, %entry ], [ %a, %loop ]
  %left = phi i32 [ %n, %entry ], [ %less, %loop ]
  %less = sub i32 %left, 1
  %again = icmp sgt i32 %less, 0
  br i1 %again, label %loop, label %done

done:
  %gap = sub i32 %a, %b
  ret i32 %gap
}

; More values outlive a call than x86-64 has registers that a call preserves.
define i32 @crowded(i32 %kept, i1 %is_wanted) {
entry:
  br i1 %is_wanted, label %work, label %done

work:
  %first = call i32 @next(i32 %kept)
  %second = call i32 @next(i32 %first)
  %third = call i32 @next(i32 %second)
  %fourth = call i32 @next(i32 %third)
  %fifth = call i32 @next(i32 %fourth)
  %sixth = call i32 @next(i32 %fifth)
  %seventh = call i32 @next(i32 %sixth)
  %eighth = call i32 @next(i32 %seventh)
  %s1 = xor i32 %eighth, %first
  %s2 = mul i32 %s1, %second
  %s3 = sub i32 %s2, %third
  %s4 = xor i32 %s3, %fourth
  %s5 = mul i32 %s4, %fifth
  %s6 = sub i32 %s5, %sixth
  %s7 = xor i32 %s6, %seventh
  %s8 = mul i32 %s7, %kept
  br label %done

done:
  %result = phi i32 [ %kept, %entry ], [ %s8, %work ]
  ret i32 %result
}

define i32 @choose(i32 %key) {
entry:
  %"café" = alloca i32
  switch i32 %key, label %other [
    i32 0, label %zero
    i32 1, label %"né"
    i32 2, label %zero
    i32 3, label %three
    i32 4, label %"né"
  ]

zero:
  call void @keep(ptr %"café")
  br label %other

"né":
  ret i32 7

three:
  %asked = tail call i32 @next(i32 3)
  ret i32 %asked

other:
  ret i32 -1
}
