//! How a sound at a place is heard. kira's spatial tracks have one listener each, and would need a new track
//! for every play.

use engine_core::input::MAX_PLAYERS;
use engine_core::math::Vec2;

/// A sound that is far to one side is still heard a little on the other, as it is in a room.
const WIDEST_PAN: f32 = 0.9;
/// Within about this share of its range a sound is in the middle, so it does not jump sides as it passes.
const NEAR: f32 = 0.25;

/// The places that this machine hears from.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Listeners([Option<Vec2>; MAX_PLAYERS]);

impl FromIterator<Vec2> for Listeners {
    fn from_iter<I: IntoIterator<Item = Vec2>>(places: I) -> Self {
        let mut places = places.into_iter().fuse();
        Self(std::array::from_fn(|_| places.next()))
    }
}

impl Listeners {
    pub fn is_empty(&self) -> bool {
        self.0[0].is_none()
    }

    /// The volume and pan of a sound at `place`. The nearest listener decides the volume. All who hear it
    /// share in the pan, so that it does not jump when another becomes the nearest.
    pub fn hear(&self, place: Vec2, range: f32) -> (f32, f32) {
        let (mut loudest, mut pans, mut weights) = (0.0_f32, 0.0, 0.0);
        for offset in self.0.iter().flatten().map(|listener| (place - *listener) / range) {
            let distance = offset.length();
            if distance < 1.0 {
                let volume = (1.0 - distance) * (1.0 - distance);
                loudest = loudest.max(volume);
                pans += volume * volume * offset.x / (distance * distance + NEAR * NEAR).sqrt();
                weights += volume * volume;
            }
        }
        (loudest, if weights > 0.0 { WIDEST_PAN * pans / weights } else { 0.0 })
    }
}
