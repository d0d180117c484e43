use std::collections::BTreeMap;
use std::io::Read;

use crate::workshop::{Workshop, edit};

/// Each file's permissions and bytes.
pub fn unzip(zip: &[u8]) -> BTreeMap<String, (u32, Vec<u8>)> {
    let (archive, mut files) = (rawzip::ZipArchive::from_slice(zip).unwrap(), BTreeMap::new());
    let mut entries = archive.entries();
    while let Some(header) = entries.next_entry().unwrap() {
        let (entry, mut bytes) = (archive.get_entry(header.wayfinder()).unwrap(), Vec::new());
        entry
            .verifying_reader(flate2::bufread::DeflateDecoder::new(entry.data()))
            .read_to_end(&mut bytes)
            .unwrap();
        let name = header.file_path().try_normalize().unwrap().as_ref().to_owned();
        files.insert(name, (header.mode().permissions() & 0o777, bytes));
    }
    files
}

#[test]
fn the_zip_has_the_game_its_icon_and_the_licences_of_what_is_in_it() {
    let workshop = Workshop::with_game();
    for (name, licence) in [("glyphs", "MIT AND OFL-1.1"), ("checker", "BSL-1.0")] {
        let manifest = format!(
            "package = {{ name = '{name}', version = '1.0.0', edition = '2024', license = '{licence}' }}"
        );
        workshop.write(&format!("{name}/Cargo.toml"), &manifest);
        workshop.write(&format!("{name}/src/lib.rs"), "");
    }
    workshop.write("glyphs/LICENSE-MIT", "terms of the code");
    workshop.write("glyphs/fonts/Plain.txt", "terms of the font");
    workshop.write("glyphs/src/license.rs", "// no terms");
    workshop.write("hop/assets/music/CREDITS.md", "terms of the music");
    let more = "glyphs.path = '../glyphs'\n[dev-dependencies]\nchecker.path = '../checker'\n[features]";
    edit(&workshop.path("hop/Cargo.toml"), "[features]", more);
    assert!(workshop.tool("hop/src", "ship").status().unwrap().success());

    let zip = workshop.path(&format!("hop/dist/hop-{}.zip", std::env::consts::OS));
    let files = unzip(&std::fs::read(zip).unwrap());
    assert_eq!(files.keys().collect::<Vec<_>>(), ["LICENSES.txt", "hop", "icon.png"]);
    assert!(files["hop"] == (0o755, std::fs::read(workshop.path("hop/target/release/hop")).unwrap()));
    assert!(files["icon.png"] == (0o644, std::fs::read(workshop.path("hop/assets/icon.png")).unwrap()));
    let notice = str::from_utf8(&files["LICENSES.txt"].1).unwrap();
    for owed in [
        "terms of the code",
        "terms of the font",
        "terms of the music",
        "takt-engine 0.2.0: MIT [",
        "UNICODE",
    ] {
        assert!(notice.contains(owed), "{owed}");
    }
    assert_eq!(notice.matches("MIT License").count(), 1);
    assert!(!notice.contains("no terms") && !notice.contains("checker"));
}

#[test]
fn a_build_that_fails_leaves_the_last_zip() {
    let (workshop, zip) = (Workshop::with_game(), format!("hop/dist/hop-{}.zip", std::env::consts::OS));
    workshop.write(&zip, "the last release");
    workshop.write("hop/src/main.rs", "broken");
    assert_eq!(workshop.tool("hop", "ship").output().unwrap().status.code(), Some(1));
    assert_eq!(workshop.read(&zip), "the last release");
}
