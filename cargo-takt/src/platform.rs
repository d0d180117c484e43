//! What a game can be built for, and whether this machine has the means.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

#[derive(Clone, Copy, PartialEq)]
pub enum Platform {
    Host,
    /// From another system.
    Windows,
    Web,
}

impl Platform {
    /// As in the name of a zip file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Host => std::env::consts::OS,
            Self::Windows => "windows",
            Self::Web => "web",
        }
    }

    /// As Cargo's flags take it.
    pub fn target(self) -> &'static str {
        match self {
            Self::Host => "host-tuple",
            Self::Windows => "x86_64-pc-windows-gnu",
            Self::Web => "wasm32-unknown-unknown",
        }
    }

    /// Says what is missing now, and not minutes into a build.
    pub fn check(self) -> Result<()> {
        if self != Self::Host {
            let target = self.target();
            let library = ask_rustc(&["--print=target-libdir", "--target", target])?;
            ensure!(
                Path::new(&library).is_dir(),
                "Rust cannot build for {target} yet: run `rustup target add {target}`"
            );
        }
        let (usual, package) = match self {
            Self::Host if cfg!(target_os = "linux") => ("cc", "gcc"),
            Self::Windows => ("x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64"),
            // Rust brings the web's linker, and finds that of Windows or macOS in ways of its own.
            _ => return Ok(()),
        };
        let target =
            if self == Self::Host { ask_rustc(&["--print=host-tuple"])? } else { self.target().into() };
        let setting = format!("CARGO_TARGET_{}_LINKER", target.to_uppercase().replace('-', "_"));
        let linker = std::env::var_os(&setting).unwrap_or(usual.into());
        let tried =
            Command::new(&linker).arg("--version").stdout(Stdio::null()).stderr(Stdio::null()).status();
        ensure!(
            tried.is_ok(),
            "the linker {} is missing: install it (on Debian, `sudo apt install {package}`), or name another in {setting}",
            linker.display()
        );
        Ok(())
    }
}

fn ask_rustc(flags: &[&str]) -> Result<String> {
    let answer = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into())).args(flags).output();
    Ok(String::from_utf8_lossy(&answer.context("cannot run rustc")?.stdout).trim().into())
}
