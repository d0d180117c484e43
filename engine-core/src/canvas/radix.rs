//! A stable sort by integer keys. std's allocates, and takes several times as long on a crowd of sprites.

/// Up to here, comparing is quicker than counting, and std needs no more room than it has on the stack.
const FEW: usize = 256;
/// Three digits then cover a key, and a digit's counters stay in the fastest cache.
const DIGIT_BITS: u32 = 11;

/// It keeps its buffers from call to call.
#[derive(Debug, Default)]
pub(super) struct RadixSort {
    /// A key in the upper half of each, and an index in the lower.
    keyed: Vec<u64>,
    spare: Vec<u64>,
}

impl RadixSort {
    pub fn clear(&mut self) {
        self.keyed.clear();
    }

    /// Takes keys, each with an index.
    #[inline]
    pub fn extend(&mut self, items: impl IntoIterator<Item = (u32, u32)>) {
        self.keyed.extend(items.into_iter().map(|(key, index)| u64::from(key) << 32 | u64::from(index)));
    }

    /// The indices, in the order of their keys.
    pub fn sorted(&mut self) -> impl Iterator<Item = u32> + Clone {
        let key = |item: &u64| item >> 32;
        if self.keyed.len() <= FEW {
            self.keyed.sort_by_key(key);
        } else if !self.keyed.is_sorted_by_key(key) {
            self.sort_by_digits();
        }
        self.keyed.iter().map(|item| *item as u32)
    }

    fn sort_by_digits(&mut self) {
        let Self { keyed, spare } = self;
        let digit =
            |item: u64, place: usize| (item >> (32 + place as u32 * DIGIT_BITS)) as usize % (1 << DIGIT_BITS);
        let mut counts = [[0_u32; 1 << DIGIT_BITS]; 3];
        // Filling the spare list in order brings it into the cache far sooner than scattered writes would.
        spare.clear();
        spare.extend(keyed.iter().inspect(|&&item| {
            counts.iter_mut().enumerate().for_each(|(place, counts)| counts[digit(item, place)] += 1);
        }));
        for (place, counts) in counts.iter_mut().enumerate() {
            if counts[digit(keyed[0], place)] as usize == keyed.len() {
                continue;
            }
            // Each count becomes the index of the next item with that digit.
            counts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
            let sorted = &mut spare[..];
            for &item in &*keyed {
                let next = &mut counts[digit(item, place)];
                sorted[*next as usize] = item;
                *next += 1;
            }
            std::mem::swap(keyed, spare);
        }
    }
}
