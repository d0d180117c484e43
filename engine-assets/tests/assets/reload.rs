use std::fs;

use engine_core::assets::AssetSystem;
use engine_core::math::ivec2;
use engine_core::prelude::*;

use crate::aseprite_writer::{RGBA, cel, file, plain_layer};
use crate::folder::{BLUE, Folder, GREEN, RED, png, warnings};
use crate::maps::{FILES, with_data};

// File times are coarse, so each new version in these tests also has another length.

#[test]
fn image_replaced_by_rename_keeps_its_id_and_filter() {
    let mut folder = Folder::new();
    let id = folder.assets.load_image("tiles.png").unwrap();
    folder.assets.set_filter(id, Filter::Nearest);
    let revision = folder.assets.revision();
    folder.write("new.tmp", png(1, 1, GREEN));
    fs::rename(folder.path("new.tmp"), folder.path("tiles.png")).unwrap();
    folder.run_for_a_second();
    assert_eq!(
        (folder.first_pixel(id), folder.assets.image(id).unwrap().filter),
        (GREEN, Some(Filter::Nearest))
    );
    assert_eq!(folder.assets.revision(), revision + 1);
}

#[test]
fn old_image_stays_while_its_file_is_gone_or_cut_short_with_one_warning_each() {
    let mut folder = Folder::new();
    let id = folder.assets.load_image("tiles.png").unwrap();
    let mut expect = |change: &dyn Fn(&Folder), color, cause: Option<&str>| {
        change(&folder);
        let warned = warnings(|| (0..3).for_each(|_| folder.run_for_a_second()));
        assert_eq!((folder.first_pixel(id), warned.len()), (color, cause.iter().count()), "{warned:?}");
        assert!(
            warned.iter().zip(cause).all(|(line, cause)| line.contains("tiles.png") && line.contains(cause))
        );
    };
    expect(&|folder| fs::remove_file(folder.path("tiles.png")).unwrap(), RED, Some("not found"));
    expect(&|folder| folder.write("tiles.png", png(1, 1, GREEN)), GREEN, None);
    expect(&|folder| folder.write("tiles.png", &png(9, 9, BLUE)[..50]), GREEN, Some("cut short"));
    expect(&|folder| folder.write("tiles.png", png(9, 9, BLUE)), BLUE, None);
}

#[test]
fn sheet_and_shader_reload_under_their_ids() {
    let mut folder = Folder::new();
    folder.write("hero.ase", file([1, 1], RGBA, 1, &[&[plain_layer(), cel(0, 0, 0, 1, &RED)]]));
    folder.write("wave.wgsl", "old");
    let (sheet, shader) =
        (folder.assets.load_sheet("hero.ase").unwrap(), folder.assets.load_shader("wave.wgsl").unwrap());
    let (image, version) =
        (folder.assets.sheet(sheet).unwrap().image, folder.assets.shader(shader).unwrap().version);

    folder.write("hero.ase", file([1, 1], RGBA, 1, &[&[plain_layer(), cel(0, 0, 0, 1, &GREEN)], &[]]));
    folder.write("wave.wgsl", "\u{feff}new");
    folder.run_for_a_second();
    let (sheet, shader) = (folder.assets.sheet(sheet).unwrap(), folder.assets.shader(shader).unwrap());
    assert_eq!((sheet.image, sheet.frames.len(), folder.first_pixel(image)), (image, 2, GREEN));
    assert!(shader.source == "new" && shader.version != version);
}

#[test]
fn map_follows_its_template_but_not_a_repaint_or_an_idle_save() {
    let mut folder = Folder::new();
    FILES.iter().for_each(|(name, text)| folder.write(name, text));
    let map = folder.assets.load_map("full.tmx").unwrap();
    folder.write("tiles.png", png(32, 8, [1, 2, 3, 4]));
    folder.write("full.tmx", format!("{}\n", FILES[0].1));
    folder.run_for_a_second();
    assert!(!map.was_reloaded(&folder.assets));

    folder.write("parts/chest.tx", FILES[2].1.replace("chest", "barrel"));
    folder.run_for_a_second();
    assert!(map.was_reloaded(&folder.assets));
    let newer = folder.assets.load_map("full.tmx").unwrap();
    assert!(newer.id == map.id && newer.object("barrel").is_some() && !newer.was_reloaded(&folder.assets));
}

#[test]
fn broken_map_reloads_once_the_file_that_it_lacked_arrives() {
    for (image, size) in [("new.png", 40), ("tiles.png", 80)] {
        let mut folder = Folder::new();
        let map = folder.map(with_data(r#"encoding="csv""#, "1,1,1,1")).unwrap();
        folder.write("level.tmx", with_data(r#"encoding="csv""#, "5, 1, 1, 1").replace("tiles.png", image));
        assert_eq!(warnings(|| folder.run_for_a_second()).len(), 1);
        assert_eq!(
            map.was_reloaded(&folder.assets),
            image == "tiles.png",
            "a tile may be missing, an image not"
        );
        folder.write(image, png(size, 8, GREEN));
        folder.run_for_a_second();
        assert_eq!(folder.assets.load_map("level.tmx").unwrap().tile(0, ivec2(0, 0)).unwrap().id(), 5);
    }
}

#[test]
#[cfg(unix)] // Windows allocates to convert each path.
fn watching_allocates_nothing() {
    let mut folder = Folder::new();
    folder.assets.load_image("tiles.png").unwrap();
    assert_eq!(crate::heap::largest_allocation(|| folder.run_for_a_second()).1, 0);
}
