; LESSON: A rewrite that undoes itself
; PASSES: explain-phi-types
; BUG-PASSES: explain-phi-types<before-fix>
; ORDER: 120
; PART: Bugs in real passes
; INTRO:
;   A float that travels through an integer PHI sits in the wrong kind of register. Changing the
;   PHI's type helps, but LLVM used to do it even when the next round would change it back, for
;   ever.
;
;   Two settings are loaded as integers and cast to float. %gain is used in arithmetic, while
;   %tone is only stored again.

define float @amplify(i1 %custom, ptr %settings, ptr %log, float %sample) {
entry:
  br i1 %custom, label %read, label %join

read:
  %gain.raw = load i32, ptr %settings
  %tone.at = getelementptr i32, ptr %settings, i64 1
  %tone.raw = load i32, ptr %tone.at
  br label %join

join:
  %gain.bits = phi i32 [ 0, %entry ], [ %gain.raw, %read ]
  %tone.bits = phi i32 [ 0, %entry ], [ %tone.raw, %read ]
  %gain = bitcast i32 %gain.bits to float
  %tone = bitcast i32 %tone.bits to float
  store float %tone, ptr %log
  %louder = fmul float %sample, %gain
  ret float %louder
}

; STEP: rule:find-anchor
;   The fmul really needs a float. Once the PHI is a float, this bitcast is gone for good, so
;   the rewrite makes progress.

; STEP: rule:cast-source
;   A bitcast next to a load or a store is free: the machine can load straight into either kind
;   of register.

; STEP: rule:delete-phi
;   The first PHI is done, and the gain is a float all the way from memory to the fmul.

; FIX-STEP: rule:decline-no-anchor
;   %tone only goes from a load to a store. Converting would move its bitcast from the store to
;   the load and gain nothing, so the pass declines. That is the fix: every rewrite must make
;   progress that cannot be undone.

; BUG-STEP: rule:skip-anchor-check
;   %tone only goes from a load to a store, so there is nothing to gain. But there is a bitcast,
;   and before the fix that was reason enough.

; BUG-STEP: rule:find-web #3
;   The bitcast has only moved, from the store to the load. The pass repeats until nothing
;   changes, so it now finds a float PHI with a bitcast from i32.

; BUG-STEP: rule:cast-for-store
;   The PHI is an i32 again, and here is the bitcast before the store that we started with.

; BUG-STEP: rule:skip-anchor-check #3
;   And round again. Every state is valid IR, so no verifier objects: the compiler just never
;   finishes. Phistep sees the same function come back, and stops the pass.
