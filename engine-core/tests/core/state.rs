use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hasher;
use std::rc::Rc;

use engine_core::prelude::*;
use engine_core::testing::{FakeSaves, Journal, fake_subsystems};
use engine_core::{Engine, Footprint};

fn hash_of<T: Clone + serde::Serialize + serde::de::DeserializeOwned + 'static>(value: &T) -> u64 {
    struct Holder<T>(T);
    impl<T: Clone + serde::Serialize + serde::de::DeserializeOwned + 'static> GameLogic for Holder<T> {
        fn new(_: &mut Context) -> Result<Self> {
            Err("it is made by hand".into())
        }

        fn state(&mut self, state: &mut State) {
            state.rewound("value", &mut self.0);
        }
    }
    let subsystems = fake_subsystems(&Journal::default(), 0, None);
    let engine =
        pollster::block_on(Engine::start(Config::default(), subsystems, Rc::new(FakeSaves))).unwrap();
    engine.state_hash(&mut Holder(value.clone()))
}

#[test]
fn a_tracked_part_is_hashed_and_measured_again_after_a_change() {
    let mut lists = vec![Tracked::new(vec![1_u64])];
    let (hash, bytes) = (hash_of(&lists), Footprint::of(&lists).bytes());
    lists[0].extend([0; 1000]);
    assert!(hash_of(&lists) != hash && Footprint::of(&lists).bytes() > bytes + 7900);
    lists[0].truncate(1);
    assert_eq!(hash_of(&lists), hash);
}

#[test]
fn the_hash_ignores_what_differs_between_platforms_and_runs() {
    assert_eq!(hash_of(&(0.0_f32, f64::NAN, vec![7_usize])), hash_of(&(-0.0_f32, -f64::NAN, vec![7_u64])));
    let pairs = || (0..100).map(|key| (key, key * key));
    assert_eq!(hash_of(&pairs().collect::<HashMap<_, _>>()), hash_of(&pairs().collect::<BTreeMap<_, _>>()));
    assert_eq!(hash_of(&pairs().collect::<HashSet<_>>()), hash_of(&pairs().collect::<HashSet<_>>()));
}

#[test]
fn the_hash_tells_like_values_apart() {
    let lists = [
        vec![],
        vec![vec![]],
        vec![vec![0]],
        vec![vec![], vec![0]],
        vec![vec![0], vec![]],
        vec![vec![0, 0]],
        vec![vec![0, 1]],
        vec![vec![1, 0]],
    ];
    let maps = [[(0, 1), (1, 0)], [(0, 0), (1, 1)]].map(BTreeMap::from);
    let options = [(None, Some(0)), (Some(0), None), (None, None)];
    assert_eq!(lists.iter().map(hash_of).collect::<HashSet<_>>().len(), lists.len());
    assert_eq!(options.iter().map(hash_of).collect::<HashSet<_>>().len(), options.len());
    assert_ne!(hash_of(&maps[0]), hash_of(&maps[1]));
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

#[test]
fn music_in_a_save_opens_as_a_bare_id_too() {
    use engine_core::state::cbor::{decode, encode};
    let bare = encode(&Sound::named("theme").id).unwrap();
    assert_eq!(decode::<Music>("", &bare).unwrap(), Music::named("theme"));
    let looping = Music::named("theme").looping(4.5..);
    assert_eq!(decode::<Music>("", &encode(&looping).unwrap()).unwrap(), looping);
}
