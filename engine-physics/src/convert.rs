//! Ids and poses, between the engine's terms and rapier's.

use engine_core::physics;
use rapier2d::prelude::{Pose, Rotation};
use slotmap::{Key, KeyData};

/// The key that a body or collider carries in the lower half of its user data.
pub fn key_of<K: Key>(user_data: u128) -> K {
    KeyData::from_ffi(user_data as u64).into()
}

pub fn user_data(key: impl Key) -> u128 {
    key.data().as_ffi().into()
}

pub fn to_rapier(pose: physics::Pose) -> Pose {
    if pose.angle == 0.0 {
        Pose::from_translation(pose.position)
    } else {
        Pose::new(pose.position, pose.angle)
    }
}

pub fn from_rapier(pose: &Pose) -> physics::Pose {
    let upright = pose.rotation == Rotation::IDENTITY;
    physics::Pose::new(pose.translation, if upright { 0.0 } else { pose.rotation.angle() })
}

/// Lists of ids as plain numbers. Their own serde form needs a format that describes itself.
pub mod id_list {
    use serde::{Deserialize, Deserializer, Serializer};
    use slotmap::Key;

    pub fn serialize<K: Key, S: Serializer>(ids: &[K], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(ids.iter().map(|id| super::user_data(*id)))
    }

    pub fn deserialize<'de, K: Key, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<K>, D::Error> {
        Ok(Vec::deserialize(deserializer)?.into_iter().map(super::key_of).collect())
    }
}
