use std::fmt::Write;
use std::path::PathBuf;

use crate::argument;

/// The side of a sprite or shape, in pixels.
pub const SIDE: u16 = 4;
/// The height of text, in pixels.
pub const TEXT_SIZE: f32 = 16.0;
/// The vertices of each strip of [`Kind::Meshes`].
pub const STRIP_VERTICES: usize = 32;
/// The frame cap of [`Kind::Pacing`]. Every other scene is uncapped, and none has vsync.
pub const PACING_FPS: f64 = 60.0;

/// What is drawn at each mover.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Sprites in a small window, under a frame cap.
    Pacing,
    /// Blended sprites of one image.
    Sprites,
    /// Eight images in turn, with their order kept.
    Mixed,
    /// Each sprite at an angle of its own.
    Rotated,
    /// Lower sprites cover higher ones.
    YSorted,
    /// Sprites spread over 100 times the window's area.
    Offscreen,
    /// Squares and circles in turn.
    Shapes,
    /// Labels that stay the same.
    Text,
    /// Labels whose number is new in every frame.
    TextChanging,
    /// Labels whose letters are new in every frame.
    TextNew,
    /// Each sprite from a PNG file of its own.
    Loading,
    /// Textured strips of [`STRIP_VERTICES`], which wave.
    Meshes,
    /// A pixel-art sprite of 16 texels, drawn as many pixels wide as the third argument says.
    Scaled,
    /// See [`real`](crate::real).
    RealFrame,
    /// See [`lights`](crate::lights).
    Lights,
}

#[derive(Clone, Copy)]
pub struct Mover {
    pub x: f32,
    pub y: f32,
    dx: f32,
    dy: f32,
}

impl Mover {
    /// For [`Kind::Rotated`], in radians.
    pub fn angle(&self) -> f32 {
        self.x * 0.05
    }

    /// For [`Kind::Meshes`]: the x, y, u and v of a vertex of its strip.
    #[inline]
    pub fn strip_vertex(&self, index: usize) -> [f32; 4] {
        let (u, v) = ((index / 2) as f32 / (STRIP_VERTICES / 2 - 1) as f32, (index % 2) as f32);
        [self.x + 30.0 * u, self.y + 4.0 * v + 8.0 * u * u * self.dy, u, v]
    }
}

pub struct Scene {
    pub kind: Kind,
    pub movers: Vec<Mover>,
    field: [f32; 2],
    frame: usize,
}

impl Kind {
    /// The scene that the first argument names.
    pub fn from_arguments() -> Self {
        match argument::<String>(1).as_str() {
            "pacing" => Self::Pacing,
            "sprites" => Self::Sprites,
            "sprites-mixed" => Self::Mixed,
            "sprites-rotated" => Self::Rotated,
            "sprites-y-sorted" => Self::YSorted,
            "sprites-offscreen" => Self::Offscreen,
            "shapes" => Self::Shapes,
            "text" => Self::Text,
            "text-changing" => Self::TextChanging,
            "text-new" => Self::TextNew,
            "loading" | "loading-preload" => Self::Loading,
            "meshes" => Self::Meshes,
            "sprites-scaled" => Self::Scaled,
            "real-frame" => Self::RealFrame,
            "lights" => Self::Lights,
            other => panic!("there is no scene called {other}"),
        }
    }

    /// Whether texels are hard squares.
    pub fn is_pixel_art(self) -> bool {
        matches!(self, Self::Scaled | Self::RealFrame)
    }

    /// The side of each of [`Scene::images`].
    pub fn image_side(self) -> u16 {
        if self == Self::Scaled { crate::real::TEXELS } else { SIDE }
    }

    /// The side of a sprite or shape on screen.
    pub fn drawn_side(self) -> f32 {
        if self == Self::Scaled { argument(3) } else { SIDE.into() }
    }

    pub fn window_size(self) -> [u32; 2] {
        if self == Self::Pacing { [320, 180] } else { [1280, 720] }
    }
}

impl Scene {
    /// From the arguments `SCENE COUNT`. It is the same in every run.
    pub fn from_arguments() -> Self {
        Self::new(Kind::from_arguments(), argument(2))
    }

    pub(crate) fn new(kind: Kind, count: usize) -> Self {
        let spread = if kind == Kind::Offscreen { 10.0 } else { 1.0 };
        let field = kind.window_size().map(|side| side as f32 * spread);
        let mut random = oorandom::Rand32::new(1);
        let movers = (0..count).map(|_| {
            let [x, y, dx, dy] = std::array::from_fn(|_| random.rand_float());
            Mover { x: x * field[0], y: y * field[1], dx: dx * 2.0, dy: dy * 2.0 }
        });
        Self { kind, movers: movers.collect(), field, frame: 0 }
    }

    /// Moves everything by one frame. This counts as engine time, for every contender alike.
    pub fn advance(&mut self) {
        let wrap = |at: f32, side: f32| if at < side { at } else { at - side };
        self.frame += 1;
        for mover in &mut self.movers {
            mover.x = wrap(mover.x + mover.dx, self.field[0]);
            mover.y = wrap(mover.y + mover.dy, self.field[1]);
        }
    }

    /// For a peer that has no y-sorting of its own.
    pub fn sort_by_y(&mut self) {
        self.movers.sort_unstable_by_key(|mover| mover.y.to_bits());
    }

    /// The RGBA pixels of each image. All but that of [`Kind::Scaled`] are half transparent.
    pub fn images(&self) -> Vec<Vec<u8>> {
        let plain = |index: u8| {
            let channel = |bit: u8| if index & bit == 0 { 255 } else { 60 };
            [channel(1), channel(2), channel(4), 128].repeat(usize::from(SIDE * SIDE))
        };
        match self.kind {
            Kind::Scaled => vec![crate::real::round_sprite()],
            Kind::Mixed => (0..8).map(plain).collect(),
            _ => vec![plain(0)],
        }
    }

    /// The files of [`Kind::Loading`], which are in the working folder.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> + use<> {
        let folder = std::env::current_dir().expect("a working folder");
        (0..self.movers.len()).map(move |index| folder.join(format!("{index}.png")))
    }

    /// The text at mover number `index`.
    pub fn label(&self, index: usize) -> impl std::fmt::Display + use<> {
        let kind = self.kind;
        let number = 1_000_000 + index + if kind == Kind::Text { 0 } else { self.frame * self.movers.len() };
        let letter = move |place| char::from(b'a' + (number / 10_usize.pow(place) % 10) as u8);
        std::fmt::from_fn(move |out| match kind {
            Kind::TextNew => out
                .write_str("Score ")
                .and_then(|()| (0..7).map(letter).try_for_each(|it| out.write_char(it))),
            _ => write!(out, "Score {number}"),
        })
    }
}
