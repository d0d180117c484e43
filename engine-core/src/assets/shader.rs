crate::state::handle::id_type! {
    /// Names a shader. It stays valid when the file is reloaded.
    ShaderId: Shader
}

/// The text of a WGSL file. The renderer compiles it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shader {
    /// The file, for error messages.
    pub path: String,
    /// Its text.
    pub source: String,
    /// Differs after each reload.
    pub version: u64,
}
