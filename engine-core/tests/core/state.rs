use std::hash::Hasher;

use engine_core::prelude::*;

#[test]
fn tracked_state_shows_whether_it_was_changed_since_a_save() {
    let mut list = Tracked::new(vec![1]);
    let before = list.save();
    assert_eq!(list.len(), 1);
    assert!(list.save().is_same(&before));
    list.push(2);
    assert!(!list.save().is_same(&before));
    list.load(&before).unwrap();
    assert_eq!(*list, [1]);
}

#[test]
fn loading_state_of_another_type_names_the_type() {
    let error = Tracked::new(0u8).load(&Tracked::new("text").save()).unwrap_err();
    assert_eq!(error.to_string(), "the saved state is not a `u8`");
}

#[test]
fn lengths_hash_as_64_bits_on_every_platform() {
    let (mut by_length, mut by_bytes) = (StateHasher::default(), StateHasher::default());
    by_length.add(7usize);
    by_bytes.write(&[7, 0, 0, 0, 0, 0, 0, 0]);
    assert_eq!(by_length.finish(), by_bytes.finish());
}

#[test]
fn random_numbers_follow_the_seed_and_fill_their_range() {
    let draw = |seed| {
        let mut random = Random::new(seed);
        (0..200).map(|_| (random.below(4), random.range(-1.0..1.0))).collect::<Vec<_>>()
    };
    let numbers = draw(1);
    assert_eq!(numbers, draw(1));
    assert_ne!(numbers, draw(2));
    assert!((0..4).all(|wanted| numbers.iter().any(|(whole, _)| *whole == wanted)));
    assert!(numbers.iter().all(|(whole, real)| *whole < 4 && (-1.0..1.0).contains(real)));
    assert_eq!(Random::new(1).below(0), 0);
}
