use std::borrow::Cow;
use std::ops::Range;
use std::time::Duration;

use engine_core::assets::{ImageId, PlayDirection, Sheet, SheetId, Tag};
use engine_core::canvas::Sprite;
use engine_core::math::Vec2;
use engine_core::{Context, View};
use serde::{Deserialize, Serialize};

use crate::refuse::{accept, seconds};

/// Plays the tags of a sprite sheet, with the durations, direction and repeat count that it gives them.
///
/// ```
/// # use engine_core::prelude::*;
/// # use engine_kit::prelude::*;
/// fn step(hero: &mut Animation, ctx: &mut Context, running: bool, footstep: Sound) {
///     hero.play(if running { "run" } else { "idle" });
///     hero.update(ctx);
///     if running && hero.entered(2) {
///         ctx.audio.play(footstep);
///     }
/// }
///
/// fn draw(hero: &Animation, canvas: &mut Canvas, view: &View, position: Vec2) {
///     canvas.sprite(hero.sprite(view, position).flip_x(true));
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Animation {
    /// How fast it plays; 1 is as drawn.
    pub speed: f32,
    sheet: SheetId,
    pivot: Vec2,
    name: Cow<'static, str>,
    once: bool,
    elapsed: Duration,
    /// The tag as the latest update found it.
    tag: Option<Tag>,
    /// The frames that began in the latest update, numbered in the order of play through all loops.
    begun: Range<u64>,
    finished: bool,
    just_finished: bool,
}

impl Animation {
    /// Plays the tag of this name. The name `""` is every frame of the sheet, in a loop.
    pub fn new(sheet: SheetId, tag: impl Into<Cow<'static, str>>) -> Self {
        Self {
            speed: 1.0,
            sheet,
            pivot: Vec2::splat(0.5),
            name: tag.into(),
            once: false,
            elapsed: Duration::ZERO,
            tag: None,
            begun: 0..0,
            finished: false,
            just_finished: false,
        }
    }

    /// The point of each frame's canvas that lies at the position: (0.5, 1) is the feet. It is the centre at
    /// first. Unlike [`Sprite::pivot`], it allows for trimmed frames.
    #[must_use]
    pub fn pivot(self, pivot: Vec2) -> Self {
        Self { pivot, ..self }
    }

    /// Changes to `tag`. The tag that is already playing carries on, so this may be called every step.
    pub fn play(&mut self, tag: impl Into<Cow<'static, str>>) {
        self.change(tag.into(), false);
    }

    /// Like [`play`](Self::play), but a tag that would loop for ever stops after one round.
    pub fn play_once(&mut self, tag: impl Into<Cow<'static, str>>) {
        self.change(tag.into(), true);
    }

    fn change(&mut self, name: Cow<'static, str>, once: bool) {
        if (&name, once) != (&self.name, self.once) {
            (self.name, self.once) = (name, once);
            self.restart();
        }
    }

    /// Plays the present tag from its beginning.
    pub fn restart(&mut self) {
        (self.elapsed, self.begun, self.tag) = (Duration::ZERO, 0..0, None);
        (self.finished, self.just_finished) = (false, false);
    }

    /// Advances by the time that the calling hook covers.
    pub fn update(&mut self, ctx: &Context) {
        let Some(sheet) = ctx.assets.sheet(self.sheet) else { return };
        self.advance(sheet, ctx.time.delta());
    }

    /// Like [`update`](Self::update), by a time of your choice.
    pub fn advance(&mut self, sheet: &Sheet, seconds: f32) {
        let passed = Duration::try_from_secs_f32(seconds!("Animation::update", seconds * self.speed));
        self.elapsed = self.elapsed.saturating_add(passed.unwrap_or_default());
        let tag = self.find_tag(sheet);
        let length = sheet.length(&tag);
        let finished = length.is_some_and(|length| self.elapsed >= length);
        (self.finished, self.just_finished) = (finished, finished && !self.finished);
        let last_moment =
            length.map_or(Duration::MAX, |length| length.saturating_sub(Duration::from_nanos(1)));
        self.begun = self.begun.end..frames_begun(sheet, &tag, self.elapsed.min(last_moment));
        self.tag = Some(tag);
    }

    /// The name of the tag that is playing.
    pub fn tag(&self) -> &str {
        &self.name
    }

    /// Whether the tag's frame `index` came up in the latest update, however briefly. Its leftmost is 0.
    pub fn entered(&self, index: usize) -> bool {
        let Some(tag) = self.tag.as_ref().filter(|_| !self.begun.is_empty()) else { return false };
        let count = tag.one_loop().count() as u64;
        let begun = tag.one_loop().cycle().skip((self.begun.start % count) as usize);
        let mut begun = begun.take((self.begun.end - self.begun.start).min(count) as usize);
        begun.any(|frame| frame - tag.frames.start() == index)
    }

    /// Whether the tag has played to its end. It then stays on its final frame.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// Whether it finished in the latest update.
    pub fn just_finished(&self) -> bool {
        self.just_finished
    }

    /// The frame that shows, as an index into [`Sheet::frames`]: for [`Sheet::slice`].
    pub fn frame(&self, sheet: &Sheet) -> usize {
        sheet.frame_at(&self.find_tag(sheet), self.elapsed)
    }

    /// The frame that shows, placed at `position`.
    pub fn sprite(&self, view: &View, position: Vec2) -> Sprite {
        let sheet = view.assets.sheet(self.sheet);
        let sprite = sheet.map(|sheet| sheet.sprite(self.frame(sheet), position, self.pivot));
        // The canvas refuses an image that does not exist, and says so.
        sprite.unwrap_or_else(|| Sprite::new(ImageId::default(), position))
    }

    /// Looked up each time, so that a reloaded sheet takes effect. The copy has no name, and so no allocation.
    fn find_tag(&self, sheet: &Sheet) -> Tag {
        let (frames, direction, repeat) = match sheet.tag(&self.name) {
            Some(tag) => (tag.frames.clone(), tag.direction, tag.repeat),
            None => {
                let is_whole_sheet = accept!(
                    self.name.is_empty(),
                    "Animation: there is no tag {:?}; the sheet has {:?}",
                    self.name,
                    sheet.tags.iter().map(|tag| &tag.name).collect::<Vec<_>>()
                );
                let last = if is_whole_sheet { sheet.frames.len().saturating_sub(1) } else { 0 };
                (0..=last, PlayDirection::Forward, None)
            }
        };
        let returns = matches!(direction, PlayDirection::PingPong | PlayDirection::PingPongReverse);
        let one_round = self.once.then_some(if returns { 2 } else { 1 });
        Tag { name: String::new(), frames, direction, repeat: repeat.or(one_round) }
    }
}

/// How many frames have begun by `elapsed`, the opening one included.
fn frames_begun(sheet: &Sheet, tag: &Tag, elapsed: Duration) -> u64 {
    let nanos = |frame: usize| sheet.frames.get(frame).map_or(0, |frame| frame.duration.as_nanos() as u64);
    let (elapsed, cycle) = (elapsed.as_nanos() as u64, tag.one_loop().map(nanos).sum::<u64>().max(1));
    let starts = tag.one_loop().scan(0, |end, frame| Some(std::mem::replace(end, *end + nanos(frame))));
    let in_this_loop = starts.take_while(|start| *start <= elapsed % cycle).count();
    (elapsed / cycle).saturating_mul(tag.one_loop().count() as u64).saturating_add(in_this_loop as u64)
}
