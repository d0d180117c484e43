//! The PNG files that the `loading` scene reads.

use image::{Rgba, RgbaImage};
use scenes::argument;

const SIDE: u32 = 256;

/// `write-pictures COUNT`: rings of flat colour, which compress about as game art does.
pub fn write() {
    for index in 0..argument::<u32>(2) {
        let picture = RgbaImage::from_fn(SIDE, SIDE, |x, y| {
            let ring = (x * x + y * y) / (900 + index);
            let [red, green, blue, _] = ring.wrapping_mul(0x9e37_79b9).to_be_bytes();
            Rgba([red, green, blue, if ring % 5 == 0 { 0 } else { 255 }])
        });
        picture.save(format!("{index}.png")).expect("a writable folder");
    }
}
