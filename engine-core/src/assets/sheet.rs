use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::ImageId;
use crate::canvas::Sprite;
use crate::math::{Rect, UVec2, Vec2};

crate::state::handle::id_type! {
    /// Names a sprite sheet. It stays valid when the file is reloaded.
    SheetId: Sheet
}

/// The frames of an Aseprite sprite, in one image.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    /// The image that holds every frame.
    pub image: ImageId,
    /// The sprite's canvas, before any trimming.
    pub size: UVec2,
    /// At least one.
    pub frames: Vec<SheetFrame>,
    /// Named animations, in the file's order.
    pub tags: Vec<Tag>,
    /// Named rectangles, in the file's order.
    pub slices: Vec<Slice>,
}

/// One picture of a [`Sheet`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SheetFrame {
    /// Where it is in the sheet's image.
    pub region: Rect,
    /// Where the region's top-left corner goes on the canvas; zero unless it was trimmed.
    pub offset: Vec2,
    /// How long it shows; at least a millisecond.
    pub duration: Duration,
}

/// The order in which a [`Tag`] plays its frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PlayDirection {
    /// First to last.
    Forward,
    /// Last to first.
    Reverse,
    /// First to last and back.
    PingPong,
    /// Last to first and back.
    PingPongReverse,
}

/// A named animation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tag {
    /// Its name in Aseprite.
    pub name: String,
    /// Indices into [`Sheet::frames`]; never empty.
    pub frames: RangeInclusive<usize>,
    /// The order of play.
    pub direction: PlayDirection,
    /// Passes to play before stopping; `None` loops. Each way of a ping-pong is one pass.
    pub repeat: Option<u32>,
}

impl Tag {
    /// The frames of one loop. A ping-pong shows the frames at its ends once.
    pub fn one_loop(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        use PlayDirection::{PingPong, PingPongReverse, Reverse};
        let (first, last) = (*self.frames.start(), *self.frames.end());
        let span = last.saturating_sub(first);
        let returns = matches!(self.direction, PingPong | PingPongReverse);
        let backwards = matches!(self.direction, Reverse | PingPongReverse);
        let way_back = (1..if returns { span } else { 0 }).rev();
        (0..=span).chain(way_back).map(move |step| if backwards { last - step } else { first + step })
    }
}

/// A named rectangle of the canvas, such as a hit box, which may move from frame to frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Slice {
    /// Its name in Aseprite.
    pub name: String,
    /// In frame order. Each holds until the next.
    pub keys: Vec<SliceKey>,
}

/// Where a [`Slice`] is from one frame on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SliceKey {
    /// The first frame that it holds for.
    pub frame: usize,
    /// On the canvas.
    pub bounds: Rect,
    /// The stretching part of a nine-patch, from the corner of `bounds`.
    pub center: Option<Rect>,
    /// From the corner of `bounds`.
    pub pivot: Option<Vec2>,
}

impl Sheet {
    /// A frame to draw, with the point `pivot` of the canvas at `position`: (0.5, 1) is the middle of its
    /// bottom edge. Trimmed frames do not shift, flipped or not. A frame that does not exist draws nothing.
    pub fn sprite(&self, frame: usize, position: Vec2, pivot: Vec2) -> Sprite {
        let (region, offset) =
            self.frames.get(frame).map(|frame| (frame.region, frame.offset)).unwrap_or_default();
        let pivot = (pivot * self.size.as_vec2() - offset) / region.size().max(Vec2::ONE);
        Sprite::new(self.image, position).region(region).pivot(pivot)
    }

    /// The first tag of this name.
    pub fn tag(&self, name: &str) -> Option<&Tag> {
        self.tags.iter().find(|tag| tag.name == name)
    }

    /// Where the slice of this name is in `frame`.
    pub fn slice(&self, name: &str, frame: usize) -> Option<&SliceKey> {
        self.slices.iter().find(|slice| slice.name == name)?.keys.iter().rfind(|key| key.frame <= frame)
    }

    /// The index of the frame that shows `elapsed` after `tag` began. A tag that has ended stays on its
    /// final frame.
    pub fn frame_at(&self, tag: &Tag, elapsed: Duration) -> usize {
        let elapsed = match self.length(tag) {
            Some(length) => elapsed.min(length.saturating_sub(Duration::from_nanos(1))),
            None => elapsed,
        };
        looping(tag.one_loop().map(|frame| (frame, self.duration(frame))), elapsed).unwrap_or(0)
    }

    /// How long `tag` plays; `None` if it loops for ever.
    pub fn length(&self, tag: &Tag) -> Option<Duration> {
        let passes = tag.repeat?;
        let one_way: Duration = tag.frames.clone().map(|frame| self.duration(frame)).sum();
        let cycle: Duration = tag.one_loop().map(|frame| self.duration(frame)).sum();
        let returns = matches!(tag.direction, PlayDirection::PingPong | PlayDirection::PingPongReverse);
        if !returns || tag.frames.start() == tag.frames.end() {
            return Some(one_way.saturating_mul(passes));
        }
        // An even number of passes ends back on the opening frame.
        let rest = if passes % 2 == 1 { one_way } else { self.duration(tag.one_loop().next()?) };
        Some(cycle.saturating_mul(passes / 2).saturating_add(rest))
    }

    fn duration(&self, frame: usize) -> Duration {
        self.frames.get(frame).map_or(Duration::ZERO, |frame| frame.duration)
    }
}

/// Which of `frames` shows at `elapsed`, if they repeat for ever.
pub(super) fn looping<T>(
    frames: impl Iterator<Item = (T, Duration)> + Clone,
    elapsed: Duration,
) -> Option<T> {
    let cycle: Duration = frames.clone().map(|(_, duration)| duration).sum();
    let mut left = elapsed.as_nanos().checked_rem(cycle.as_nanos())?;
    for (frame, duration) in frames {
        match left.checked_sub(duration.as_nanos()) {
            Some(rest) => left = rest,
            None => return Some(frame),
        }
    }
    None
}
