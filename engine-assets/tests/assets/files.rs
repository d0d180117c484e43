use engine_core::assets::AssetSource;
use engine_core::assets::include_dir::{Dir, DirEntry, File};
use engine_core::prelude::*;
use engine_core::testing::contracts;

use crate::folder::{Folder, assert_refused, start};
use crate::heap::largest_allocation;

#[test]
fn keeps_the_assets_contract() {
    contracts::assets(|source| Box::new(start(source)));
}

#[test]
fn missing_file_names_the_path_tried() {
    let mut folder = Folder::new();
    let tried = folder.path("art/hero.png");
    assert_refused(folder.assets.load_image("art/hero.png"), &["not found", tried.to_str().unwrap()]);
    assert_refused(start(AssetSource::None).read("a.txt"), &["a.txt", "no asset folder"]);
}

#[test]
fn name_that_differs_only_in_case_is_pointed_out() {
    static ART: [DirEntry; 1] = [DirEntry::File(File::new("Art/Hero.PNG", b"x"))];
    static EMBEDDED: Dir = Dir::new("", &[DirEntry::Dir(Dir::new("Art", &ART))]);
    let folder = Folder::new();
    folder.write("Art/Hero.PNG", "x");
    for assets in [&folder.assets, &start(AssetSource::Embedded(&EMBEDDED))] {
        assert_eq!(*assets.read("Art/Hero.PNG").unwrap(), *b"x");
        assert_refused(assets.read("art/hero.png"), &["Hero.PNG differs only in letter case"]);
    }
}

#[test]
fn spaces_japanese_and_backslashes_work_in_paths() {
    let folder = Folder::new();
    folder.write("私の 絵/a b.txt", "x");
    for path in ["私の 絵/a b.txt", "私の 絵\\a b.txt", "./other/../私の 絵//a b.txt"] {
        assert_eq!(*folder.assets.read(path).unwrap(), *b"x");
    }
}

#[test]
fn what_a_release_could_not_embed_is_refused_in_dev_too() {
    let mut folder = Folder::new();
    assert_refused(folder.assets.read("a/../../b.txt"), &["outside the asset folder"]);
    let absolute = folder.path("tiles.png");
    let layer = format!(r#"<imagelayer><image source="{}"/></imagelayer>"#, absolute.display());
    assert_refused(folder.map(crate::maps::xml("", &layer)), &["level.tmx", "outside the asset folder"]);
    assert!(folder.assets.load_map(folder.path("level.tmx").to_str().unwrap()).is_ok());
}

#[test]
fn hidden_files_are_refused_in_dev_as_a_release_lacks_them() {
    let folder = Folder::new();
    for name in [".env", ".git/config", "art/Thumbs.db"] {
        folder.write(name, "x");
        assert_refused(folder.assets.read(name), &[name, "hidden files are left out of a release"]);
        assert!(folder.assets.read(folder.path(name).to_str().unwrap()).is_ok());
    }
}

#[test]
fn folder_and_oversized_file_are_refused_unread() {
    let folder = Folder::new();
    folder.write("maps/a", "");
    assert_refused(folder.assets.read("maps"), &["maps", "not a file"]);
    let file = std::fs::File::create(folder.path("huge")).unwrap();
    file.set_len(engine_assets::limits::FILE_BYTES + 1).unwrap();
    let (result, largest) = largest_allocation(|| folder.assets.read("huge"));
    assert_refused(result, &["huge", "over the limit"]);
    assert!(largest < 4096);
}
