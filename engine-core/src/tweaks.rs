//! Numbers that can change while a dev build runs. Games use only [`tweak!`](crate::tweak!).

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// A number or a `bool` that the inspector can change while the game runs. It follows its slider, and
/// its own line whenever the source file is saved. Without debug assertions it is the literal alone.
///
/// ```
/// # use engine_core::prelude::*;
/// let jump = vec2(0.0, -tweak!(85.0));
/// assert_eq!(jump.y, -85.0);
/// ```
///
/// It is read each time that its line runs, so use it in a hook and not in a `const`. Other threads see
/// the literal.
#[macro_export]
macro_rules! tweak {
    ($value:literal) => {
        cfg_select! {
            debug_assertions => {
                $crate::tweaks::read(
                    {
                        static SITE: $crate::tweaks::Site = $crate::tweaks::Site {
                            package: env!("CARGO_MANIFEST_DIR"),
                            file: file!(),
                            line: line!(),
                            column: column!(),
                        };
                        &SITE
                    },
                    $value,
                )
            }
            _ => { $value }
        }
    };
}

/// Where a `tweak!` stood when it was compiled.
#[derive(Debug)]
pub struct Site {
    /// The folder of its crate.
    pub package: &'static str,
    /// Its file, from the root of the workspace.
    pub file: &'static str,
    /// From 1.
    pub line: u32,
    /// In characters, from 1.
    pub column: u32,
}

/// Which values a type has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// `bool`, as 0 and 1.
    Flag,
    /// Whole numbers, from the one to the other.
    Whole(f64, f64),
    /// `f32`.
    Single,
    /// `f64`.
    Double,
}

/// A type that `tweak!` takes.
pub trait Tweakable: Copy {
    /// Which values it has.
    const KIND: Kind;
    /// As the inspector holds it.
    fn to_number(self) -> f64;
    /// The nearest value of this type.
    fn from_number(number: f64) -> Self;
}

macro_rules! tweakable {
    ($($type:ty),+ => $kind:expr) => {$(
        impl Tweakable for $type {
            const KIND: Kind = $kind;

            fn to_number(self) -> f64 {
                self as f64
            }

            fn from_number(number: f64) -> Self {
                number as Self
            }
        }
    )+};
}
tweakable!(f32 => Kind::Single);
tweakable!(f64 => Kind::Double);
tweakable!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize => Kind::Whole(Self::MIN as f64, Self::MAX as f64));

impl Tweakable for bool {
    const KIND: Kind = Kind::Flag;

    fn to_number(self) -> f64 {
        self.into()
    }

    fn from_number(number: f64) -> Self {
        number != 0.0
    }
}

/// A `tweak!` whose line has run.
#[derive(Clone, Copy, Debug)]
pub struct Tweak {
    /// Where it is.
    pub site: &'static Site,
    /// Its type.
    pub kind: Kind,
    /// The literal that was compiled.
    pub literal: f64,
}

/// Names a `tweak!` in a recording. With the literal in it, a value that was set for an older line never
/// hides what the line says now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "they are those of `Site` and `Tweak`")]
pub struct TweakId {
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub literal: f64,
}

impl Tweak {
    /// Its name in a recording.
    pub fn id(&self) -> TweakId {
        let Site { file, line, column, .. } = *self.site;
        TweakId { file: file.into(), line, column, literal: self.literal }
    }

    /// Visits all that have run on this thread, in no order.
    pub fn each(visit: impl FnMut(&Self)) {
        SEEN.with_borrow(|seen| seen.values().for_each(visit));
    }
}

/// The values that stand in for literals. A step must run again with those that it first had, so keyframes
/// hold them. Cloning is cheap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tweaks(Option<Rc<Vec<(TweakId, f64)>>>);

// A `tweak!` is used where no `Context` is at hand. The director owns the values, and lends them to its thread.
thread_local! {
    static IN_FORCE: RefCell<Tweaks> = const { RefCell::new(Tweaks(None)) };
    static SEEN: RefCell<FxHashMap<usize, Tweak>> = RefCell::default();
}

impl Tweaks {
    /// Those that `tweak!` gives now.
    pub fn in_force() -> Self {
        IN_FORCE.with_borrow(Self::clone)
    }

    /// Exchanges these with those in force.
    pub fn swap_in(&mut self) {
        IN_FORCE.with_borrow_mut(|in_force| std::mem::swap(in_force, self));
    }

    /// What stands in for the literal of `tweak`, if anything.
    pub fn get(&self, tweak: &Tweak) -> Option<f64> {
        let Site { file, line, column, .. } = *tweak.site;
        let is_it =
            |id: &TweakId| (id.line, id.column, id.literal, &*id.file) == (line, column, tweak.literal, file);
        self.0.as_ref()?.iter().find(|(id, _)| is_it(id)).map(|(_, value)| *value)
    }

    /// Gives a tweak a value.
    pub fn set(&mut self, id: TweakId, value: f64) {
        let values = Rc::make_mut(self.0.get_or_insert_default());
        match values.iter_mut().find(|(other, _)| *other == id) {
            Some((_, old)) => *old = value,
            None => values.push((id, value)),
        }
    }
}

/// What `tweak!` calls.
#[inline]
pub fn read<T: Tweakable>(site: &'static Site, literal: T) -> T {
    look_up(Tweak { site, kind: T::KIND, literal: literal.to_number() }).map_or(literal, T::from_number)
}

/// Apart from `read`, so that it is not compiled with the game, unoptimised.
fn look_up(tweak: Tweak) -> Option<f64> {
    SEEN.with_borrow_mut(|seen| _ = seen.entry(std::ptr::from_ref(tweak.site).addr()).or_insert(tweak));
    IN_FORCE.with_borrow(|in_force| in_force.get(&tweak))
}
