; LESSON: Never compute a value twice
; PASSES: gvn
; ORDER: 30
; PART: Optimizing
; INTRO:
;   Global value numbering gives one number to expressions that must be equal, and keeps only
;   the first. It follows values through memory too.
;
;   %total works out the area again, reads it back from memory, and loads a price that it may
;   have just stored. How much of that is needed?

define i32 @paint_bill(i32 %width, i32 %height, ptr noalias %price, ptr %saved, i1 %sale) {
entry:
  %area = mul i32 %width, %height
  store i32 %area, ptr %saved
  br i1 %sale, label %discount, label %regular

discount:
  store i32 5, ptr %price
  br label %total

regular:
  br label %total

total:
  %area.again = mul i32 %height, %width
  %area.saved = load i32, ptr %saved
  %extra = sub i32 %area.again, %area.saved
  %rate = load i32, ptr %price
  %paint = mul i32 %area, %rate
  %bill = add i32 %paint, %extra
  ret i32 %bill
}

; STEP: edit:erase value:%area.again
;   Multiplication commutes, so %area.again gets the same number as %area. %entry dominates
;   %total, so %area is there on every path and can stand in for it.

; STEP: edit:erase value:%area.saved
;   On both paths, the last store to %saved is the one in %entry. The load must give %area.
;
;   The store in %discount lies in between. But %price is declared noalias, which the graph
;   leaves out and the text shows, so it cannot be the same memory.

; STEP: edit:erase value:%extra
;   Both operands have turned out to be %area, and a value less itself is 0. One discovery feeds
;   the next.

; STEP: edit:insert op:phi
;   The price is known on the path through %discount, but not through %regular: the load is
;   partially redundant. It moves to the path that needs it, and a PHI joins the two. One path
;   saves a load, and neither gains one.

; STEP: #last
;   Adding 0 changes nothing. Of the six computations in %total, one multiplication is left.
