//! Moving lights among square pillars.

use crate::{Kind, Scene, argument};

pub const RADIUS: f32 = 150.0;
pub const PILLAR_SIDE: f32 = 12.0;

/// From the arguments `lights LIGHTS EDGES`: the lights, and the middle of each pillar.
pub fn from_arguments() -> (Scene, Vec<[f32; 2]>) {
    let (lights, pillars) = (argument::<usize>(2), argument::<usize>(3).div_ceil(4));
    let mut scene = Scene::new(Kind::Lights, lights + pillars);
    let pillars = scene.movers.drain(lights..).map(|pillar| [pillar.x, pillar.y]).collect();
    (scene, pillars)
}
