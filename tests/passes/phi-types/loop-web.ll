; Two PHIs round a loop carry a double as an i64. Every kind of input and use is here.
; PIPELINE: explain-phi-types

define double @last_sample(ptr %samples, ptr %log, <2 x i64> %pair, double %seed, i32 %mode) {
entry:
  %seed.bits = bitcast double %seed to i64
  br label %loop

loop:
  %held = phi i64 [ %seed.bits, %entry ], [ %next, %latch ]
  switch i32 %mode, label %latch [ i32 0, label %read
                                   i32 1, label %unpack
                                   i32 2, label %reset ]

read:
  %sample = load i64, ptr %samples
  store i64 %sample, ptr %log
  br label %latch

unpack:
  %high = extractelement <2 x i64> %pair, i32 1
  br label %latch

reset:
  br label %latch

latch:
  %next = phi i64 [ %held, %loop ], [ %sample, %read ], [ %high, %unpack ], [ 4607182418800017408, %reset ]
  store i64 %next, ptr %log
  %more = call i1 @more()
  br i1 %more, label %loop, label %done

done:
  %result = bitcast i64 %next to double
  ret double %result
}

declare i1 @more()

; ======== Expected, written by test_golden.py ========
; ---- explain-phi-types
; In @last_sample:
; 1. find-web: Find the web of %held, %next
; 2. find-anchor: %seed.bits anchors the web to double
; 3. cast-source: Cast %sample to double
;      at: straight after the definition
;      + %sample.bc = bitcast i64 %sample to double
; 4. cast-source: Cast %high to double
;      at: straight after the definition
;      + %high.bc = bitcast i64 %high to double
; 5. create-phi: Create %held.tc, the double twin of %held
;      at: among the PHIs at the top of the block
;      + %held.tc = phi double [ %seed, %entry ], [ poison, %latch ]
; 6. create-phi: Create %next.tc, the double twin of %next
;      at: among the PHIs at the top of the block
;      + %next.tc = phi double [ %held.tc, %loop ], [ %sample.bc, %read ], [ %high.bc, %unpack ], [ 1.000000e+00, %reset ]
; 7. connect-phi: Connect %held.tc to %next.tc
;      ~ %held.tc = phi double [ %seed, %entry ], [ %next.tc, %latch ]
; 8. cast-for-store: Cast %next.tc back to i64 for a store
;      at: just before its use
;      + %next.bc = bitcast double %next.tc to i64
; 9. rewire-store: Store %next.bc in place of %next
;      ~ store i64 %next.bc, ptr %log, align 4
; 10. rewire-use: Use %next.tc in place of %result
;      ~ ret double %next.tc
; 11. delete-bitcast: Delete the bitcast %result
;      - %result = bitcast i64 %next to double
; 12. delete-phi: Delete %held, %next
;      - %held = phi i64 [ %seed.bits, %entry ], [ %next, %latch ]
;      - %next = phi i64 [ %held, %loop ], [ %sample, %read ], [ %high, %unpack ], [ 4607182418800017408, %reset ]
; 13. delete-bitcast: Delete the bitcast %seed.bits
;      - %seed.bits = bitcast double %seed to i64
; Result:
; define double @last_sample(ptr %samples, ptr %log, <2 x i64> %pair, double %seed, i32 %mode) {
; entry:
;   br label %loop
;
; loop:
;   %held.tc = phi double [ %seed, %entry ], [ %next.tc, %latch ]
;   switch i32 %mode, label %latch [
;     i32 0, label %read
;     i32 1, label %unpack
;     i32 2, label %reset
;   ]
;
; read:
;   %sample = load i64, ptr %samples, align 4
;   %sample.bc = bitcast i64 %sample to double
;   store i64 %sample, ptr %log, align 4
;   br label %latch
;
; unpack:
;   %high = extractelement <2 x i64> %pair, i32 1
;   %high.bc = bitcast i64 %high to double
;   br label %latch
;
; reset:
;   br label %latch
;
; latch:
;   %next.tc = phi double [ %held.tc, %loop ], [ %sample.bc, %read ], [ %high.bc, %unpack ], [ 1.000000e+00, %reset ]
;   %next.bc = bitcast double %next.tc to i64
;   store i64 %next.bc, ptr %log, align 4
;   %more = call i1 @more()
;   br i1 %more, label %loop, label %done
;
; done:
;   ret double %next.tc
; }
