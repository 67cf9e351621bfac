; LESSON: A flag left behind
; PASSES: early-cse
; FUNCTION: next
; ARGUMENTS: 127, false
; ORDER: 60
; PART: Optimizing
; INTRO:
;   The flag nsw promises that an addition does not overflow. If it does, the result is poison,
;   which is harmless until something depends on it.
;
;   Here 127 + 1 overflows, so poison is born in %fast. But this call never uses %fast. It adds
;   again without the flag, sees the wrap, and returns 127. May a pass merge the two additions?

define i8 @next(i8 %x, i1 %trusted) {
entry:
  %fast = add nsw i8 %x, 1
  br i1 %trusted, label %done, label %careful

careful:
  %safe = add i8 %x, 1
  %wrapped = icmp eq i8 %safe, -128
  br i1 %wrapped, label %full, label %done

full:
  br label %done

done:
  %result = phi i8 [ %fast, %entry ], [ %safe, %careful ], [ 127, %full ]
  ret i8 %result
}

define i8 @left_behind(i8 %x, i1 %trusted) {
entry:
  %kept = add nsw i8 %x, 1
  br i1 %trusted, label %done, label %careful

careful:
  %wrapped = icmp eq i8 %kept, -128
  br i1 %wrapped, label %full, label %done

full:
  br label %done

done:
  %result = phi i8 [ %kept, %entry ], [ %kept, %careful ], [ 127, %full ]
  ret i8 %result
}

; STEP: edit:erase value:%safe
;   Yes, if it drops the flag. %fast now serves the careful path too, so it may promise only what
;   both additions did. It is -128 now, not poison, and the call still returns 127.
;
;   Forgetting the flag is one of the commonest ways to miscompile. The next note shows it.

; STEP: edit:erase value:%wrapped
;   @left_behind is the same merge, with nsw left behind. Compare (Ctrl+2) runs both sides. Before
;   this rewrite, the poison born in %kept spreads to %wrapped, and a branch on poison is undefined
;   behaviour.
;
;   The rewrite trusts the flag and deletes the check, so the call now returns poison. It is right
;   to do so. The fault was made earlier, and was silent then.
