; Sums a bill and gives change. It exits with 0 if the change is right.
@prices = global [4 x i32] [i32 3, i32 5, i32 7, i32 11]
@count = global i32 4
@paid = global i32 100

define internal i32 @taxed(i32 %price) {
entry:
  %tax = lshr i32 %price, 2
  %gross = add i32 %price, %tax
  ret i32 %gross
}

define i32 @bill(i32 %n) noinline {
entry:
  %sum = alloca i32
  %index = alloca i32
  store i32 0, ptr %sum
  store i32 0, ptr %index
  br label %test

test:
  %i = load i32, ptr %index
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done

body:
  %address = getelementptr i32, ptr @prices, i32 %i
  %price = load i32, ptr %address
  %item = call i32 @taxed(i32 %price)
  %old = load i32, ptr %sum
  %new = add i32 %old, %item
  store i32 %new, ptr %sum
  %next = add nsw i32 %i, 1
  store i32 %next, ptr %index
  br label %test

done:
  %total = load i32, ptr %sum
  ret i32 %total
}

define i32 @settle(i32 %paid, i32 %total, i32 %tip) noinline {
entry:
  %due = add i32 %total, %tip
  %change = sub i32 %paid, %due
  %receipt = xor i32 %change, %total
  ret i32 %receipt
}

define i32 @main() {
entry:
  %n = load i32, ptr @count
  %total = call i32 @bill(i32 %n)
  %paid = load i32, ptr @paid
  %receipt = call i32 @settle(i32 %paid, i32 %total, i32 %n)
  %wrong = icmp ne i32 %receipt, 92
  %status = zext i1 %wrong to i32
  ret i32 %status
}
