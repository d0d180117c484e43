use crate::workshop::{Workshop, refusal};

const NEW: &str = "new hop --engine https://example.org/takt.git";

#[test]
fn a_new_game_is_named_throughout_and_cargo_reads_it() {
    let workshop = Workshop::empty();
    workshop.write("Cargo.toml", "[workspace]");
    assert!(workshop.tool("", NEW).status().unwrap().success());
    assert!(workshop.read("hop/src/main.rs").contains(r#"id: "hop".into()"#));
    assert!(workshop.path("hop/assets/icon.png").is_file());

    let project =
        cargo_metadata::MetadataCommand::new().current_dir(workshop.path("hop")).no_deps().exec().unwrap();
    let engine = project.packages[0].dependencies.iter().find(|used| used.name == "takt-engine").unwrap();
    assert_eq!(engine.source.as_ref().unwrap().repr, "git+https://example.org/takt.git");
}

#[test]
fn an_address_stays_text_in_the_manifest() {
    let workshop = Workshop::empty();
    assert!(workshop.tool("", r#"new hop --engine file:///a"b'\GAME_NAME"#).status().unwrap().success());
    let project =
        cargo_metadata::MetadataCommand::new().current_dir(workshop.path("hop")).no_deps().exec().unwrap();
    assert!(project.packages[0].dependencies[1].source.as_ref().unwrap().repr.ends_with("GAME_NAME"));
}

#[test]
fn nothing_is_written_where_one_file_is_in_the_way() {
    for mine in ["hop/assets/icon.png", "hop/src", "hop"] {
        let workshop = Workshop::empty();
        workshop.write(mine, "mine");
        assert!(refusal(&mut workshop.tool("", NEW)).contains(&format!("{mine} is there already")));
        assert_eq!(workshop.read(mine), "mine");
        assert!(!workshop.path("hop/Cargo.toml").exists());
    }
}

#[test]
fn a_folder_with_other_files_will_do() {
    let workshop = Workshop::empty();
    workshop.write("hop/assets/sketch.txt", "mine");
    assert!(workshop.tool("", NEW).status().unwrap().success());
    assert_eq!(workshop.read("hop/assets/sketch.txt"), "mine");
}

#[test]
fn a_bad_name_or_engine_makes_nothing() {
    let workshop = Workshop::empty();
    let refuse =
        |name: &str, engine: &str| refusal(workshop.tool("", "new --engine").args([engine, "--", name]));
    for name in ["", "my game", "../up", "2048", "-x", "a\nb", "naïve", &"a".repeat(65)] {
        assert!(refuse(name, "file:///takt").contains("a letter first"), "{name}");
    }
    for name in ["takt", "engine-core", "build", "NUL", "com1"] {
        assert!(refuse(name, "file:///takt").contains("choose another name"), "{name}");
    }
    for engine in ["", "GIT_URL", "git@example.org:takt", "https://"] {
        assert!(refuse("hop", engine).contains("give --engine a folder, or https://"), "{engine}");
    }
    assert!(refusal(&mut workshop.tool("", "new hop")).contains("--engine <GIT_URL>"));
    assert_eq!(workshop.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn a_new_game_is_shipped_with_the_profiles_of_the_sample() {
    let shipping = |manifest: &'static str| manifest.split_once("[profile.release]").unwrap().1;
    assert_eq!(
        shipping(include_str!("../../template/manifest.toml")),
        shipping(include_str!("../../../Cargo.toml"))
    );
}
