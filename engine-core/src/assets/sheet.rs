use std::collections::BTreeMap;
use std::ops::{Bound, RangeInclusive};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{ImageId, Properties};
use crate::canvas::{Color, Sprite};
use crate::math::{Rect, UVec2, Vec2, vec2};

crate::state::handle::id_type! {
    /// Names a sprite sheet. It stays valid when the file is reloaded.
    SheetId: Sheet
}

/// The frames of an Aseprite sprite or a packed atlas.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    /// The image that holds every frame, or the first page of an atlas that has several.
    pub image: ImageId,
    /// The sprite's canvas, before any trimming. In an atlas, what would hold any frame.
    pub size: UVec2,
    /// At least one.
    pub frames: Vec<SheetFrame>,
    /// Named animations, in the file's order.
    pub tags: Vec<Tag>,
    /// Named rectangles, in the file's order.
    pub slices: Vec<Slice>,
    /// Indices into `frames`, by the names that an atlas gives them.
    pub names: BTreeMap<String, usize>,
    /// What the artist noted in Aseprite.
    pub user_data: BTreeMap<SheetPart, UserData>,
}

/// One picture of a [`Sheet`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SheetFrame {
    /// The image that holds it.
    pub image: ImageId,
    /// Where it is in that image.
    pub region: Rect,
    /// How it was turned to be packed there.
    pub turn: Turn,
    /// Its canvas: the size before any trimming.
    pub size: Vec2,
    /// Where the picture's top-left corner goes on the canvas; zero unless it was trimmed.
    pub offset: Vec2,
    /// The pivot that was set in the packer, as [`Sheet::sprite`] takes it.
    pub pivot: Option<Vec2>,
    /// How long it shows; at least a millisecond.
    pub duration: Duration,
}

/// How a packer turned a frame to make it fit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Turn {
    /// It is upright.
    #[default]
    None,
    /// By a quarter.
    Clockwise,
    /// It is upside down.
    Half,
    /// By a quarter.
    Anticlockwise,
}

impl Turn {
    fn is_sideways(self) -> bool {
        matches!(self, Self::Clockwise | Self::Anticlockwise)
    }

    /// The size of a picture after this turn, or before it.
    pub fn size(self, size: Vec2) -> Vec2 {
        if self.is_sideways() { vec2(size.y, size.x) } else { size }
    }

    /// What undoes it, once a sideways picture has had its x and y swapped.
    fn mirror(self) -> Vec2 {
        match self {
            Self::None => Vec2::ONE,
            Self::Clockwise => vec2(1.0, -1.0),
            Self::Half => Vec2::NEG_ONE,
            Self::Anticlockwise => vec2(-1.0, 1.0),
        }
    }
}

/// What can have [`UserData`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SheetPart {
    /// The whole sprite.
    Sprite,
    /// The layer of this name.
    Layer(Arc<str>),
    /// The tag of this name.
    Tag(String),
    /// The slice of this name.
    Slice(String),
    /// One layer of one frame.
    Cel {
        /// The layer's name.
        layer: Arc<str>,
        /// An index into [`Sheet::frames`].
        frame: usize,
    },
}

/// What an artist noted on a [`SheetPart`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct UserData {
    /// The text in its properties dialog.
    pub text: String,
    /// The colour there.
    pub color: Option<Color>,
    /// Those that a script set.
    pub properties: Properties,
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
    /// Its name.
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
    /// A frame to draw, with the point `pivot` of its canvas at `position`: (0.5, 1) is the middle of the
    /// bottom edge. Trimmed and turned frames come out whole and upright, flipped or not. A frame that does
    /// not exist draws nothing.
    pub fn sprite(&self, frame: usize, position: Vec2, pivot: Vec2) -> Sprite {
        let blank = SheetFrame { image: self.image, ..SheetFrame::default() };
        let SheetFrame { image, region, turn, size, offset, .. } = *self.frames.get(frame).unwrap_or(&blank);
        let pivot = (pivot * size - offset) / turn.size(region.size()).max(Vec2::ONE);
        let pivot = Vec2::select(turn.mirror().cmplt(Vec2::ZERO), 1.0 - pivot, pivot);
        let sprite = Sprite::new(image, position).region(region).pivot(pivot);
        sprite.flip_diagonal(turn.is_sideways()).scale_xy(turn.mirror())
    }

    /// The index of an atlas's frame. The name may leave out an extension such as `.png`.
    pub fn frame(&self, name: &str) -> Option<usize> {
        let onwards = self.names.range::<str, _>((Bound::Included(name), Bound::Unbounded));
        let endings = onwards.map_while(|(longer, index)| Some((longer.strip_prefix(name)?, *index)));
        let mut endings = endings.take_while(|(ending, _)| *ending < "/");
        endings.find(|(ending, _)| ending.is_empty() || ending.rfind('.') == Some(0)).map(|(_, index)| index)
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
