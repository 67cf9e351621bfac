; PIPELINE: explain-structurizecfg

declare i1 @ask()
declare void @may_throw()
declare i32 @personality(...)
declare i32 @other(i1)
declare void @llvm.lifetime.start.p0(ptr)
declare token @llvm.experimental.convergence.anchor()

; The cycle stays, and the `if` around it is still structurized.
define void @irreducible(i1 %c, i1 %d) {
entry:
  br i1 %c, label %fork, label %else

fork:
  br i1 %d, label %ping, label %pong

ping:
  br label %pong

pong:
  %again = call i1 @ask()
  br i1 %again, label %ping, label %end

else:
  br label %end

end:
  ret void
}

define i32 @exception() personality ptr @personality {
entry:
  invoke void @may_throw() to label %fine unwind label %pad

fine:
  ret i32 0

pad:
  %caught = landingpad { ptr, i32 } catch ptr null
  ret i32 1
}

; The inner region leaves by the edge of an invoke, which stops the outer one too.
define void @invoke_inside_an_if(i1 %c) personality ptr @personality {
entry:
  br i1 %c, label %try, label %else

try:
  invoke void @may_throw() to label %end unwind label %pad

pad:
  %caught = landingpad { ptr, i32 } catch ptr null
  br label %end

else:
  br label %end

end:
  ret void
}

define i32 @computed_goto(ptr %address) {
entry:
  indirectbr ptr %address, [label %one, label %two]

one:
  ret i32 1

two:
  ret i32 2
}

define i32 @must_tail(i1 %c) {
entry:
  br i1 %c, label %forward, label %stop

forward:
  %result = musttail call i32 @other(i1 %c)
  ret i32 %result

stop:
  ret i32 0
}

define void @slot_from_a_loop(i1 %c, i1 %d) {
entry:
  br label %head

head:
  br i1 %c, label %head, label %body

body:
  %slot = alloca i32
  br i1 %d, label %head, label %done

done:
  call void @llvm.lifetime.start.p0(ptr %slot)
  ret void
}

define void @convergence_token() convergent {
entry:
  %token = call token @llvm.experimental.convergence.anchor()
  ret void
}

define void @coroutine() presplitcoroutine {
entry:
  ret void
}

; ======== Expected, written by test_golden.py ========
; ---- explain-structurizecfg
; In @irreducible:
; 1. decline-irreducible: Leave the region at %fork: it is irreducible
; 2. order-blocks: Order the region from %entry to %end
; 3. gather-predicate: %entry leads to %else if %c is false
; 4. insert-flow: Insert %Flow to run or skip %else
;      + %Flow
;      + %run.else = phi i1 [ false, %pong ], [ true, %entry ]
;      + br i1 %run.else, label %else, label %end
;      ~ br i1 %again, label %ping, label %Flow
;      ~ br i1 %c, label %fork, label %Flow
; 5. count-phis: PHIs left in @irreducible: 1
; In @exception:
; 6. decline-exception: Leave the region at %entry: it has exception edges
; In @invoke_inside_an_if:
; 7. decline-exception: Leave the region at %try: it has exception edges
; 8. decline-exception: Leave the region at %entry: it has exception edges
; In @computed_goto:
; 9. decline-indirect-jump: Leave the region at %entry: it has an indirect jump
; In @must_tail:
; 10. decline-tail-call: Leave the region at %entry: its exits cannot be unified
; In @slot_from_a_loop:
; 11. decline-no-phi: Leave the region at %head: %slot cannot pass through a PHI
; In @convergence_token:
; 12. decline-convergence-token: Leave @convergence_token as it is: it has convergence tokens
; In @coroutine:
; 13. decline-coroutine: Leave the coroutine @coroutine as it is
; Result:
; define void @irreducible(i1 %c, i1 %d) {
; entry:
;   br i1 %c, label %fork, label %Flow
;
; fork:
;   br i1 %d, label %ping, label %pong
;
; ping:
;   br label %pong
;
; pong:
;   %again = call i1 @ask()
;   br i1 %again, label %ping, label %Flow
;
; Flow:
;   %run.else = phi i1 [ false, %pong ], [ true, %entry ]
;   br i1 %run.else, label %else, label %end
;
; else:
;   br label %end
;
; end:
;   ret void
; }
;
; define i32 @exception() personality ptr @personality {
; entry:
;   invoke void @may_throw()
;           to label %fine unwind label %pad
;
; fine:
;   ret i32 0
;
; pad:
;   %caught = landingpad { ptr, i32 }
;           catch ptr null
;   ret i32 1
; }
;
; define void @invoke_inside_an_if(i1 %c) personality ptr @personality {
; entry:
;   br i1 %c, label %try, label %else
;
; try:
;   invoke void @may_throw()
;           to label %end unwind label %pad
;
; pad:
;   %caught = landingpad { ptr, i32 }
;           catch ptr null
;   br label %end
;
; else:
;   br label %end
;
; end:
;   ret void
; }
;
; define i32 @computed_goto(ptr %address) {
; entry:
;   indirectbr ptr %address, [label %one, label %two]
;
; one:
;   ret i32 1
;
; two:
;   ret i32 2
; }
;
; define i32 @must_tail(i1 %c) {
; entry:
;   br i1 %c, label %forward, label %stop
;
; forward:
;   %result = musttail call i32 @other(i1 %c)
;   ret i32 %result
;
; stop:
;   ret i32 0
; }
;
; define void @slot_from_a_loop(i1 %c, i1 %d) {
; entry:
;   br label %head
;
; head:
;   br i1 %c, label %head, label %body
;
; body:
;   %slot = alloca i32, align 4
;   br i1 %d, label %head, label %done
;
; done:
;   call void @llvm.lifetime.start.p0(ptr %slot)
;   ret void
; }
;
; define void @convergence_token() #2 {
; entry:
;   %token = call token @llvm.experimental.convergence.anchor()
;   ret void
; }
;
; define void @coroutine() #3 {
; entry:
;   ret void
; }
