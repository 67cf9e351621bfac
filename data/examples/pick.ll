; A float travels through an integer PHI, with a bitcast on the way in and another on the way out.
; explain-phi-types gives the PHI the type float, and both bitcasts go:
;
;   phistep pick.ll -p explain-phi-types

define float @pick(i1 %hit, ptr %slot, float %x) {
entry:
  br i1 %hit, label %cached, label %fresh

cached:
  %raw = load i32, ptr %slot
  br label %join

fresh:
  %square = fmul float %x, %x
  %bits = bitcast float %square to i32
  br label %join

join:
  %word = phi i32 [ %raw, %cached ], [ %bits, %fresh ]
  %value = bitcast i32 %word to float
  %sum = fadd float %value, %x
  ret float %sum
}

; Here the bitcasts touch only a load and a store, so converting would bring them straight back.
; The pass declines. With "Before the fix" it converts to and fro for ever.

define void @copy(i1 %left, ptr %a, ptr %b, ptr %out) {
entry:
  br i1 %left, label %first, label %second

first:
  %one = load i32, ptr %a
  br label %join

second:
  %other = load i32, ptr %b
  br label %join

join:
  %word = phi i32 [ %one, %first ], [ %other, %second ]
  %value = bitcast i32 %word to float
  store float %value, ptr %out
  ret void
}
