use std::collections::{BTreeMap, BTreeSet};

use engine_core::prelude::*;

#[test]
fn whole_numbers_fill_their_range_and_stay_inside_it() {
    let mut random = Random::new(1);
    assert_eq!(BTreeSet::from_iter((0..200).map(|_| random.int(-2..3))), [-2, -1, 0, 1, 2].into());
    assert_eq!(BTreeSet::from_iter((0..200).map(|_| random.int(253..=u8::MAX))), [253, 254, 255].into());
    let negative = (0..1000).filter(|_| random.int(i64::MIN..=i64::MAX) < 0).count();
    let low = (0..3000).filter(|_| random.int(0..3_u64 << 62) < 1 << 62).count();
    assert!((440..560).contains(&negative) && (900..1100).contains(&low), "{negative} {low}");
}

#[test]
fn an_empty_range_gives_its_start() {
    let (mut random, end) = (Random::new(1), 3);
    assert_eq!([random.int(3..end), random.int(7..=end)], [3, 7]);
    assert_eq!(random.pick::<u8>(&[]), None);
}

#[test]
fn the_type_of_a_range_does_not_change_what_is_drawn() {
    let [mut one, mut other] = [Random::new(9); 2];
    assert!((0..100).all(|_| one.int(0..1000_usize) == other.below(1000) as usize));
}

#[test]
fn every_item_and_every_order_is_as_likely() {
    let (mut random, mut orders, mut picks) = (Random::new(2), BTreeMap::new(), [0; 3]);
    for _ in 0..6000 {
        let mut items = [0, 1, 2];
        picks[*random.pick(&items).unwrap()] += 1;
        random.shuffle(&mut items);
        *orders.entry(items).or_insert(0) += 1;
    }
    assert!(orders.len() == 6 && orders.values().all(|count| (910..1090).contains(count)), "{orders:?}");
    assert!(picks.iter().all(|count| (1880..2120).contains(count)), "{picks:?}");
}
