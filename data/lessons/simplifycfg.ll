; LESSON: Five blocks too many
; PASSES: simplifycfg
; ORDER: 20
; PART: Optimizing
; INTRO:
;   simplifycfg tidies the control-flow graph with small rules. Each rewrite opens the way for
;   the next, until six blocks have become one.
;
;   The function gives the distance between %a and %b. Its logging is switched off, as by “if
;   (DEBUG)”.

define i32 @distance(i32 %a, i32 %b) {
entry:
  br i1 false, label %log, label %compare

log:
  call void @trace(i32 %a)
  br label %compare

compare:
  %ahead = icmp sgt i32 %a, %b
  br i1 %ahead, label %down, label %up

down:
  %fall = sub i32 %a, %b
  br label %join

up:
  %rise = sub i32 %b, %a
  br label %join

join:
  %gap = phi i32 [ %fall, %down ], [ %rise, %up ]
  ret i32 %gap
}

declare void @trace(i32)

; STEP: edit:erase op:br block:entry
;   The condition is a constant, so only one edge can ever be taken. The branch loses the other,
;   and nothing leads to %log any more.

; STEP: edit:erase-block value:%log
;   Code that cannot be reached may be deleted whatever it does, even a call.

; STEP: edit:erase-block value:%compare
;   %entry has one successor and %compare has one predecessor. They always run together, so they
;   are one block.

; STEP: edit:insert op:select
;   Each arm of the diamond is one cheap instruction that cannot trap. So both run, whatever
;   %ahead is, and a select picks the result as the PHI did. This is if-conversion.
;
;   Try it: change one sub to sdiv. A division can trap, so it must stay behind its branch.

; STEP: edit:erase-block value:%join
;   The empty arms are gone, and %join merges with %entry as %compare did. No branch is left for
;   the processor to predict.
