// It exits with 42. make-samples puts its IR in ir.tar.xz.
#![no_std]

#[no_mangle]
pub extern "C" fn main() -> i32 {
    let (mut total, mut term) = (0, 0);
    while term < 7 {
        total += if term % 2 == 0 { term } else { 10 };
        term += 1;
    }
    total
}
