//! The scenes of plain and mixed sprites on Bevy.

use bevy::asset::RenderAssetUsages;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::window::{PresentMode, WindowResolution};
use bevy::winit::WinitSettings;
use scenes::{Kind, Meter};

#[derive(Resource)]
pub struct Bench {
    pub scene: scenes::Scene,
    pub meter: Meter,
}

/// Which mover a sprite follows.
#[derive(Component)]
pub struct Follows(pub usize);

pub fn app() -> App {
    let kind = Kind::from_arguments();
    let [width, height] = kind.window_size();
    let resolution = WindowResolution::new(width, height).with_scale_factor_override(1.0);
    let window = Window { resolution, present_mode: PresentMode::AutoNoVsync, ..default() };

    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), ..default() })
            .set(if kind.is_pixel_art() { ImagePlugin::default_nearest() } else { default() })
            // Otherwise its first frames are empty, and so very quick.
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() }),
    );
    app.insert_resource(WinitSettings::continuous())
        .add_systems(First, time_frame)
        .add_systems(Update, advance);
    if kind != Kind::Lights {
        app.add_systems(Startup, spawn);
    }
    app
}

fn spawn(mut commands: Commands, mut assets: ResMut<Assets<Image>>) {
    let scene = scenes::Scene::from_arguments();
    let meter = Meter::start();
    let side = scene.kind.image_side().into();
    let size = Extent3d { width: side, height: side, depth_or_array_layers: 1 };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
    let image = |pixels| assets.add(Image::new(size, TextureDimension::D2, pixels, format, usage));
    let images: Vec<_> = scene.images().into_iter().map(image).collect();

    let custom_size = Some(Vec2::splat(scene.kind.drawn_side()));
    commands.spawn(camera(scene.kind));
    commands.spawn_batch((0..scene.movers.len()).map(move |index| {
        // Only depth keeps an order in Bevy.
        let depth = Transform::from_xyz(0.0, 0.0, index as f32 * 1e-3);
        (
            Sprite { custom_size, ..Sprite::from_image(images[index % images.len()].clone()) },
            depth,
            Follows(index),
        )
    }));
    commands.insert_resource(Bench { scene, meter });
}

pub fn camera(kind: Kind) -> impl Bundle {
    let center = UVec2::from(kind.window_size()).as_vec2() / 2.0;
    (Camera2d, Msaa::Off, Tonemapping::None, Transform::from_translation(center.extend(0.0)))
}

fn time_frame(mut bench: ResMut<Bench>, mut exit: MessageWriter<AppExit>) {
    if bench.meter.frame() {
        exit.write(AppExit::Success);
    }
}

fn advance(mut bench: ResMut<Bench>, mut sprites: Query<(&mut Transform, &Follows)>) {
    bench.scene.advance();
    for (mut transform, follows) in &mut sprites {
        let mover = bench.scene.movers[follows.0];
        (transform.translation.x, transform.translation.y) = (mover.x, mover.y);
    }
}
