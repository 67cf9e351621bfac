; The only bitcast feeds a store, so converting would just move it. Before the fix that never ends.
; PIPELINE: explain-phi-types
; PIPELINE: explain-phi-types<before-fix>

define void @copy_or_zero(ptr %from, ptr %to, i1 %present) {
entry:
  br i1 %present, label %read, label %write

read:
  %bits = load i32, ptr %from
  br label %write

write:
  %word = phi i32 [ %bits, %read ], [ 0, %entry ]
  %number = bitcast i32 %word to float
  store float %number, ptr %to
  ret void
}

; ======== Expected, written by test_golden.py ========
; ---- explain-phi-types
; In @copy_or_zero:
; 1. find-web: Find the web of %word
; 2. decline-no-anchor: Keep %word as i32: every bitcast would come straight back
; Result:
; define void @copy_or_zero(ptr %from, ptr %to, i1 %present) {
; entry:
;   br i1 %present, label %read, label %write
;
; read:
;   %bits = load i32, ptr %from, align 4
;   br label %write
;
; write:
;   %word = phi i32 [ %bits, %read ], [ 0, %entry ]
;   %number = bitcast i32 %word to float
;   store float %number, ptr %to, align 4
;   ret void
; }
; ---- explain-phi-types<before-fix>
; In @copy_or_zero:
; 1. find-web: Find the web of %word
; 2. skip-anchor-check: Convert %word to float without an anchor
; 3. cast-source: Cast %bits to float
;      at: straight after the definition
;      + %bits.bc = bitcast i32 %bits to float
; 4. create-phi: Create %word.tc, the float twin of %word
;      at: among the PHIs at the top of the block
;      + %word.tc = phi float [ %bits.bc, %read ], [ 0.000000e+00, %entry ]
; 5. rewire-use: Use %word.tc in place of %number
;      ~ store float %word.tc, ptr %to, align 4
; 6. delete-bitcast: Delete the bitcast %number
;      - %number = bitcast i32 %word to float
; 7. delete-phi: Delete %word
;      - %word = phi i32 [ %bits, %read ], [ 0, %entry ]
; 8. find-web: Find the web of %word.tc
; 9. skip-anchor-check: Convert %word.tc to i32 without an anchor
; 10. create-phi: Create %word, the i32 twin of %word.tc
;      at: among the PHIs at the top of the block
;      + %word = phi i32 [ %bits, %read ], [ 0, %entry ]
; 11. cast-for-store: Cast %word back to float for a store
;      at: just before its use
;      + %word.tc.bc = bitcast i32 %word to float
; 12. rewire-store: Store %word.tc.bc in place of %word.tc
;      ~ store float %word.tc.bc, ptr %to, align 4
; 13. delete-phi: Delete %word.tc
;      - %word.tc = phi float [ %bits.bc, %read ], [ 0.000000e+00, %entry ]
; 14. keep-dead-bitcast: Leave the dead bitcast %bits.bc behind
; 15. find-web: Find the web of %word
; 16. skip-anchor-check: Convert %word to float without an anchor
; 17. cast-source: Cast %bits to float
;      at: straight after the definition
;      + %bits.bc1 = bitcast i32 %bits to float
; 18. create-phi: Create %word.tc, the float twin of %word
;      at: among the PHIs at the top of the block
;      + %word.tc = phi float [ %bits.bc1, %read ], [ 0.000000e+00, %entry ]
; 19. rewire-use: Use %word.tc in place of %word.tc.bc
;      ~ store float %word.tc, ptr %to, align 4
; 20. delete-bitcast: Delete the bitcast %word.tc.bc
;      - %word.tc.bc = bitcast i32 %word to float
; 21. delete-bitcast: Delete the bitcast %bits.bc
;      - %bits.bc = bitcast i32 %bits to float
; Fault: cycle at step 7
; Result:
; define void @copy_or_zero(ptr %from, ptr %to, i1 %present) {
; entry:
;   br i1 %present, label %read, label %write
;
; read:
;   %bits = load i32, ptr %from, align 4
;   %bits.bc1 = bitcast i32 %bits to float
;   br label %write
;
; write:
;   %word.tc = phi float [ %bits.bc1, %read ], [ 0.000000e+00, %entry ]
;   %word = phi i32 [ %bits, %read ], [ 0, %entry ]
;   store float %word.tc, ptr %to, align 4
;   ret void
; }
