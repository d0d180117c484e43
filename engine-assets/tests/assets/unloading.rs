use engine_core::assets::{AssetId, AssetSystem, Origin};
use engine_core::prelude::*;

use crate::folder::{BLUE, Folder, GREEN, RED, assert_refused, enter_step, map_of, png};

fn loaded_images(folder: &Folder) -> usize {
    let mut count = 0;
    folder.assets.image_versions(&mut |_, _| count += 1);
    count
}

fn filled(side: u32, color: Color) -> Image {
    Image::from_fn(UVec2::splat(side), |_| color)
}

#[test]
fn a_map_takes_only_its_own_images_with_it_and_comes_back_with_the_same_ids() {
    let mut folder = Folder::new();
    ["own.png", "named.png"].iter().for_each(|name| folder.write(name, png(8, 8, BLUE)));
    folder.write("one.tmx", map_of(&["tiles.png", "own.png", "named.png"]));
    folder.write("two.tmx", map_of(&["tiles.png"]));
    let [one, _] = ["one.tmx", "two.tmx"].map(|path| folder.assets.load_map(path).unwrap());
    folder.assets.load_image("named.png").unwrap();
    let images = [1, 101, 201].map(|tile| one.tile_infos[tile].as_ref().unwrap().image);

    folder.assets.unload("one.tmx");
    assert_eq!(images.map(|image| folder.assets.image(image).is_some()), [true, false, true]);
    assert!(matches!(folder.assets.origin(AssetId::Image(images[1])), Some(Origin::Image { .. })));
    folder.write("own.png", png(8, 8, GREEN));
    folder.run_for_a_second();
    assert_eq!(loaded_images(&folder), 2, "what is unloaded is not watched");

    assert!(folder.assets.load_map("one.tmx").unwrap() == one && !one.was_reloaded(&folder.assets));
    assert_eq!(folder.first_pixel(images[1]), GREEN);
    ["one.tmx", "two.tmx", "named.png", "never.png"].iter().for_each(|path| folder.assets.unload(path));
    assert_eq!(loaded_images(&folder), 0);
}

#[test]
fn a_step_that_runs_again_gets_its_image_as_it_began_or_a_new_one_if_that_was_freed() {
    let mut folder = Folder::new();
    let add = |folder: &mut Folder, again| {
        enter_step(&mut folder.assets, Some((7, again)));
        folder.assets.add_image(filled(2, Color::RED)).unwrap()
    };
    let first = add(&mut folder, false);
    folder.assets.update_image(first, UVec2::ZERO, &filled(1, Color::BLUE)).unwrap();
    assert_eq!((add(&mut folder, true), folder.first_pixel(first)), (first, RED));
    folder.assets.unload_image(first);
    let second = add(&mut folder, true);
    assert_eq!((folder.assets.image(first), folder.first_pixel(second)), (None, RED));
    assert_eq!(folder.assets.origin(AssetId::Image(first)), None);
}

#[test]
fn a_changed_file_is_saved_as_its_pixels_and_wrong_pixels_are_refused() {
    let mut folder = Folder::new();
    let (tiles, assets) = (folder.assets.load_image("tiles.png").unwrap(), &mut folder.assets);
    let short = Image { rgba: vec![0; 15], ..filled(2, Color::RED) };
    assert_refused(assets.replace_image(tiles, short.clone()), &["replace_image", "16 bytes, not 15"]);
    assert_refused(assets.update_image(tiles, UVec2::ZERO, &short), &["update_image", "16 bytes, not 15"]);
    assert_refused(
        assets.update_image(tiles, uvec2(u32::MAX, 7), &filled(2, Color::RED)),
        &["past an image of 32x8"],
    );

    assets.update_image(tiles, uvec2(31, 7), &filled(1, Color::BLUE)).unwrap();
    let Some(Origin::Pixels { image, .. }) = assets.origin(AssetId::Image(tiles)) else {
        panic!("not pixels")
    };
    assert_eq!([image.pixel(30, 7), image.pixel(31, 7)], [Color::RED, Color::BLUE]);
    assets.unload_image(tiles);
    assert_refused(assets.update_image(tiles, UVec2::ZERO, &filled(1, Color::RED)), &["was unloaded"]);
}
