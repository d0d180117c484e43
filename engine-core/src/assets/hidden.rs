//! Keeps hidden files out of an executable.
//!
//! `include_dir!` has no filter, but names its types by a relative path. So `embedded_assets!` lets it build
//! a constant from the types here, and copies only the visible files to its static. A constant that nothing
//! refers to is not in the executable.

/// Whether a file or folder of this name is one that tools and systems leave behind unseen.
pub const fn is_hidden(name: &str) -> bool {
    matches!(name.as_bytes(), [b'.', ..] | b"Thumbs.db" | b"desktop.ini")
}

pub struct File<'a>(&'a str, &'a [u8]);
pub struct Dir<'a>(&'a str, &'a [DirEntry<'a>]);

pub enum DirEntry<'a> {
    File(File<'a>),
    Dir(Dir<'a>),
}

impl<'a> File<'a> {
    pub const fn new(path: &'a str, contents: &'a [u8]) -> Self {
        Self(path, contents)
    }
}

impl<'a> Dir<'a> {
    pub const fn new(path: &'a str, entries: &'a [DirEntry<'a>]) -> Self {
        Self(path, entries)
    }

    pub const fn count_visible(&self) -> usize {
        self.copy_visible(&mut [], 0)
    }

    /// The visible files of all its folders, in one list.
    pub const fn visible<const COUNT: usize>(&self) -> [include_dir::DirEntry<'a>; COUNT] {
        let mut files = [const { include_dir::DirEntry::File(include_dir::File::new("", &[])) }; COUNT];
        self.copy_visible(&mut files, 0);
        files
    }

    /// Fills `files` from `count` on, as far as there is room, and returns the new count.
    const fn copy_visible(&self, files: &mut [include_dir::DirEntry<'a>], mut count: usize) -> usize {
        let name_start = if self.0.is_empty() { 0 } else { self.0.len() + 1 };
        let mut rest = self.1;
        while let [entry, later @ ..] = rest {
            rest = later;
            match entry {
                DirEntry::File(File(path, _)) | DirEntry::Dir(Dir(path, _))
                    if is_hidden(path.split_at(name_start).1) => {}
                DirEntry::Dir(folder) => count = folder.copy_visible(files, count),
                DirEntry::File(File(path, contents)) => {
                    if count < files.len() {
                        files[count] = include_dir::DirEntry::File(include_dir::File::new(path, contents));
                    }
                    count += 1;
                }
            }
        }
        count
    }
}
