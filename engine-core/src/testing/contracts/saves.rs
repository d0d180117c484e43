use crate::saves::{SaveStore, StoredSave};

/// What every [`SaveStore`] must do. `store` must be empty.
pub fn saves(store: &dyn SaveStore) {
    let save = |version, byte| StoredSave { version, bytes: vec![byte; 5] };
    let load = |slot, version| store.load(slot, version).expect("a good slot loads");
    let put = |slot, save| store.store(slot, &save).expect("a good slot stores");

    assert_eq!(load("first", 1), None, "a slot starts empty");
    put("first", save(1, 10));
    put("second", save(1, 20));
    put("first", save(2, 30));
    assert_eq!(load("first", 2), Some(save(2, 30)), "the latest value wins");
    assert_eq!(load("second", 3), Some(save(1, 20)), "slots are apart, and an older version loads");
    assert_eq!(load("SECOND", 1), Some(save(1, 20)), "letter case does not matter");

    assert!(store.load("first", 1).is_err(), "a newer version is refused");
    assert_eq!(load("first", 2), Some(save(2, 30)), "and stays where it is");
    for (byte, may_go) in [(21, true), (22, false)] {
        store.replace("second", &save(1, byte), &|_| may_go).expect("a save can be replaced");
        assert_eq!(load("second", 1), Some(save(1, byte)), "whether or not a copy is kept");
    }

    for name in ["", "../up", "a/b", "a\\b", "/root", "c:", "nul\0"] {
        assert!(store.store(name, &save(1, 0)).is_err(), "{name:?} is no slot name");
    }
}
