use std::os::unix::fs::PermissionsExt;

use crate::workshop::{GAME, Workshop, refusal};

#[test]
fn a_folder_that_is_no_takt_project_is_told_how_to_start_one() {
    let workshop = Workshop::empty();
    workshop.write("other/Cargo.toml", "package = { name = 'app', edition = '2024' }");
    workshop.write("other/src/main.rs", "fn main() {}");
    for (folder, command) in [("", "dev"), ("", "web"), ("", "ship"), ("other", "dev"), ("other/src", "ship")]
    {
        let line = refusal(&mut workshop.tool(folder, command));
        assert!(line.contains("no Takt project") && line.contains("cargo takt new"), "{line}");
    }
}

#[test]
fn one_of_several_games_must_be_named() {
    let workshop = Workshop::with_game();
    workshop.write("hop/src/bin/editor.rs", GAME);
    assert!(refusal(&mut workshop.tool("hop", "dev")).contains("give --bin with one of editor, hop"));
    assert!(refusal(&mut workshop.tool("hop", "dev --example hop")).contains("no example \"hop\""));
}

#[test]
fn a_busy_port_is_refused_before_any_build() {
    let (workshop, holder) = (Workshop::with_game(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let port = holder.local_addr().unwrap().port();
    let line = refusal(&mut workshop.tool("hop", &format!("web --port {port}")));
    assert!(line.contains(&format!("port {port} is busy")) && line.contains("--port"), "{line}");
}

#[test]
fn a_missing_target_or_linker_is_refused_before_any_build() {
    let workshop = Workshop::with_game();
    // A Rust whose libraries for other targets are wherever the test says.
    workshop
        .write("rustc", "#!/bin/sh\ncase $1 in *libdir) echo \"$LIBRARIES\";; *) exec rustc \"$@\";; esac");
    std::fs::set_permissions(workshop.path("rustc"), PermissionsExt::from_mode(0o755)).unwrap();
    let refuse = |command: &str, libraries: &str| {
        let mut tool = workshop.tool("hop", command);
        tool.env("RUSTC", workshop.path("rustc")).env("LIBRARIES", workshop.path(libraries));
        refusal(tool.env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER", workshop.path("no-linker")))
    };
    assert!(refuse("web --no-serve", "missing").contains("run `rustup target add wasm32-unknown-unknown`"));
    assert!(refuse("ship --windows", "missing").contains("run `rustup target add x86_64-pc-windows-gnu`"));
    assert!(refuse("ship --windows", "hop").contains("sudo apt install gcc-mingw-w64-x86-64"));
    assert!(!workshop.path("hop/target").exists());
}
