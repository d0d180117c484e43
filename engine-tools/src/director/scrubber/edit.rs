//! Changes to the simulation that need none of the game's types.

use ciborium::Value;
use engine_core::physics::{BodyId, BodyState, Physics};
use engine_core::state::{Part, cbor};
use engine_core::{GameLogic, Result};
use serde::{Deserialize, Serialize};

/// One number of a body.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is a field of `BodyState`")]
pub enum BodyField {
    X,
    Y,
    Angle,
    VelocityX,
    VelocityY,
    Spin,
}

impl BodyField {
    pub(crate) fn of(self, body: &mut BodyState) -> &mut f32 {
        match self {
            Self::X => &mut body.pose.position.x,
            Self::Y => &mut body.pose.position.y,
            Self::Angle => &mut body.pose.angle,
            Self::VelocityX => &mut body.velocity.x,
            Self::VelocityY => &mut body.velocity.y,
            Self::Spin => &mut body.spin,
        }
    }
}

pub fn set_body(id: BodyId, field: BodyField, value: f32, physics: &mut dyn Physics) -> Result {
    let mut body = physics.state(id).ok_or("that body does not exist here")?;
    *field.of(&mut body) = value;
    match field {
        BodyField::X | BodyField::Y | BodyField::Angle => physics.set_pose(id, body.pose),
        BodyField::VelocityX | BodyField::VelocityY => physics.set_velocity(id, body.velocity),
        BodyField::Spin => physics.set_spin(id, body.spin),
    }
    Ok(())
}

pub fn tree_of(part: &Part) -> Result<Value> {
    cbor::decode(part.name, &part.encode()?)
}

/// Nothing changes unless the game's types accept the result.
pub fn set_field(path: &[Value], value: Value, game: &mut dyn GameLogic) -> Result {
    const GONE: &str = "that field does not exist here";
    let (name, keys) = path.split_first().ok_or(GONE)?;
    let parts = Part::freeze(game, false);
    let part = parts.iter().find(|part| Some(part.name) == name.as_text()).ok_or(GONE)?;
    let mut tree = tree_of(part)?;
    *keys.iter().try_fold(&mut tree, child).ok_or(GONE)? = value;
    Part::thaw(&[part.decode(&cbor::encode(&tree)?)?], game);
    Ok(())
}

fn child<'a>(node: &'a mut Value, key: &Value) -> Option<&'a mut Value> {
    match node {
        Value::Array(items) => items.get_mut(usize::try_from(key.as_integer()?).ok()?),
        Value::Map(entries) => entries.iter_mut().find(|(other, _)| other == key).map(|(_, value)| value),
        _ => None,
    }
}

/// Calls `set` with the smallest fields that turn `old`, which is at `path`, into `new`.
pub fn differences(old: &Value, new: &Value, path: &mut Vec<Value>, set: &mut dyn FnMut(&[Value], &Value)) {
    let mut descend = |key: Value, old, new| {
        path.push(key);
        differences(old, new, path, set);
        path.pop();
    };
    match (old, new) {
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (0_u64..)
                .zip(old.iter().zip(new))
                .for_each(|(index, (old, new))| descend(index.into(), old, new));
        }
        (Value::Map(old), Value::Map(new))
            if old.iter().map(|(key, _)| key).eq(new.iter().map(|(key, _)| key)) =>
        {
            old.iter().zip(new).for_each(|((key, old), (_, new))| descend(key.clone(), old, new));
        }
        (Value::Float(old), Value::Float(new)) if old.to_bits() == new.to_bits() => {}
        _ if old == new => {}
        _ => set(path, new),
    }
}
