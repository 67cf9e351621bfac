; PIPELINE: explain-phi-types

; The twin must stand above the landingpad.
define float @in_a_pad(ptr %p) personality ptr @personality {
entry:
  %first = load i32, ptr %p
  invoke void @risky() to label %again unwind label %pad
again:
  invoke void @risky() to label %fine unwind label %pad
fine:
  ret float 0.0
pad:
  %bits = phi i32 [ %first, %entry ], [ poison, %again ]
  %caught = landingpad { ptr, i32 } cleanup
  %number = bitcast i32 %bits to float
  ret float %number
}

; Unreachable code may define two bitcasts by each other.
define float @circular(float %f) {
entry:
  %bits = bitcast float %f to i32
  br label %join
nowhere:
  %egg = bitcast float %hen to i32
  %hen = bitcast i32 %egg to float
  br label %join
join:
  %x = phi i32 [ %bits, %entry ], [ %egg, %nowhere ]
  %out = bitcast i32 %x to float
  ret float %out
}

declare void @risky()
declare i32 @personality(...)

; ======== Expected, written by test_golden.py ========
; ---- explain-phi-types
; In @in_a_pad:
; 1. find-web: Find the web of %bits
; 2. find-anchor: %number anchors the web to float
; 3. cast-source: Cast %first to float
;      at: straight after the definition
;      + %first.bc = bitcast i32 %first to float
; 4. create-phi: Create %bits.tc, the float twin of %bits
;      at: among the PHIs at the top of the block
;      + %bits.tc = phi float [ %first.bc, %entry ], [ poison, %again ]
; 5. rewire-use: Use %bits.tc in place of %number
;      ~ ret float %bits.tc
; 6. delete-bitcast: Delete the bitcast %number
;      - %number = bitcast i32 %bits to float
; 7. delete-phi: Delete %bits
;      - %bits = phi i32 [ %first, %entry ], [ poison, %again ]
; In @circular:
; 8. find-web: Find the web of %x
; 9. find-anchor: %bits anchors the web to float
; 10. create-phi: Create %x.tc, the float twin of %x
;      at: among the PHIs at the top of the block
;      + %x.tc = phi float [ %f, %entry ], [ %hen, %nowhere ]
; 11. rewire-use: Use %x.tc in place of %out
;      ~ ret float %x.tc
; 12. delete-bitcast: Delete the bitcast %out
;      - %out = bitcast i32 %x to float
; 13. rewire-use: Use poison in place of %hen
;      ~ %x.tc = phi float [ %f, %entry ], [ poison, %nowhere ]
;      ~ %egg = bitcast float poison to i32
; 14. delete-bitcast: Delete the bitcast %hen
;      - %hen = bitcast i32 %egg to float
; 15. delete-phi: Delete %x
;      - %x = phi i32 [ %bits, %entry ], [ %egg, %nowhere ]
; 16. delete-bitcast: Delete the bitcast %bits
;      - %bits = bitcast float %f to i32
; 17. delete-bitcast: Delete the bitcast %egg
;      - %egg = bitcast float poison to i32
; Result:
; define float @in_a_pad(ptr %p) personality ptr @personality {
; entry:
;   %first = load i32, ptr %p, align 4
;   %first.bc = bitcast i32 %first to float
;   invoke void @risky()
;           to label %again unwind label %pad
;
; again:
;   invoke void @risky()
;           to label %fine unwind label %pad
;
; fine:
;   ret float 0.000000e+00
;
; pad:
;   %bits.tc = phi float [ %first.bc, %entry ], [ poison, %again ]
;   %caught = landingpad { ptr, i32 }
;           cleanup
;   ret float %bits.tc
; }
;
; define float @circular(float %f) {
; entry:
;   br label %join
;
; nowhere:
;   br label %join
;
; join:
;   %x.tc = phi float [ %f, %entry ], [ poison, %nowhere ]
;   ret float %x.tc
; }
