use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::Xxh3Default;

/// Digests simulation state into 64 bits that are the same in every build and on every platform.
#[derive(Clone, Default)]
pub struct StateHasher(Xxh3Default);

impl StateHasher {
    /// Adds integers, flags, ids, or anything else that implements [`Hash`].
    #[inline]
    pub fn add(&mut self, value: impl Hash) {
        value.hash(self);
    }

    /// Adds floats. x86 and ARM differ in the sign of some zeros, so that does not count.
    #[inline]
    pub fn add_floats(&mut self, values: &[f32]) {
        for some in values.chunks(16) {
            let mut unsigned = [0.0; 16];
            unsigned.iter_mut().zip(some).for_each(|(to, from)| *to = from + 0.0);
            self.write(bytemuck::cast_slice(&unsigned[..some.len()]));
        }
    }
}

impl Hasher for StateHasher {
    fn finish(&self) -> u64 {
        self.0.digest()
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    // Lengths and enum discriminants are 32 bits wide on the web and 64 elsewhere.
    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    fn write_isize(&mut self, value: isize) {
        self.write_i64(value as i64);
    }
}
