//! The scene `lights`, on bevy_light_2d. Its shadows are hard.

use bevy::prelude::*;
use bevy_light_2d::prelude::*;
use scenes::lights::{PILLAR_SIDE, RADIUS};
use scenes::{Kind, Meter};

use crate::sprites::{Bench, Follows, camera};

pub fn add_to(app: &mut App) -> &mut App {
    app.add_plugins(Light2dPlugin)
        .insert_resource(ClearColor(Color::srgb(0.5, 0.5, 0.5)))
        .add_systems(Startup, spawn)
}

fn spawn(mut commands: Commands) {
    let (scene, pillars) = scenes::lights::from_arguments();
    let ambient_light = AmbientLight2d { brightness: 0.125, ..default() };
    commands.spawn((camera(Kind::Lights), Light2d { ambient_light, ..default() }));
    for index in 0..scene.movers.len() {
        commands.spawn((PointLight2d { radius: RADIUS, cast_shadows: true, ..default() }, Follows(index)));
    }
    for [x, y] in pillars {
        let shape = LightOccluder2dShape::Rectangle { half_size: Vec2::splat(PILLAR_SIDE / 2.0) };
        commands.spawn((LightOccluder2d { shape }, Transform::from_xyz(x, y, 0.0)));
    }
    commands.insert_resource(Bench { scene, meter: Meter::start() });
}
