//! The files that go to a player.

use anyhow::{Context, Result};
use cargo_metadata::Metadata;

use crate::cargo::Built;
use crate::licences;
use crate::project::{Project, folder_of};

const ICON: &str = "icon.png";

#[derive(Default)]
pub struct Contents {
    pub files: Vec<File>,
}

pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
    pub is_program: bool,
}

impl Contents {
    /// The licences, and the icon if there is one.
    pub fn for_any_platform(project: &Project, built: &Built, metadata: &Metadata) -> Result<Self> {
        let used: Vec<_> =
            metadata.packages.iter().filter(|package| built.packages.contains(&package.id)).collect();
        let mut contents = Self::default();
        contents.add("LICENSES.txt", licences::notice(&project.name, &used)?);
        // The assets may belong to a library beside the binary, as the sample game's do.
        let members = used.into_iter().filter(|package| metadata.workspace_members.contains(&package.id));
        let mut icons = [&project.package]
            .into_iter()
            .chain(members)
            .map(|package| folder_of(package).join("assets").join(ICON));
        if let Some(icon) = icons.find(|icon| icon.is_file()) {
            contents
                .add(ICON, std::fs::read(&icon).with_context(|| format!("cannot read {}", icon.display()))?);
        }
        Ok(contents)
    }

    pub fn add(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.files.push(File { name: name.into(), bytes: bytes.into(), is_program: false });
    }

    /// As a PNG.
    pub fn icon(&self) -> Option<&[u8]> {
        self.files.iter().find(|file| file.name == ICON).map(|file| &file.bytes[..])
    }
}
