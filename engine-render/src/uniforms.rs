//! WebGL2 accepts a uniform variable only if its size is a multiple of 16 bytes. A game's shader need not
//! know: every platform compiles it with such a variable wrapped in one that is.

use wgpu::naga;

/// The line of `effect.wgsl` that stands for copying the wrapper into the game's variable.
const UNWRAP_HERE: &str = "// takt: uniforms";

/// `source`, from which `module` was parsed, with the game's uniform variable padded if it needs it.
pub fn padded(source: &str, module: &naga::Module) -> Option<String> {
    let (handle, variable) = module.global_variables.iter().find(|(_, variable)| {
        variable.space == naga::AddressSpace::Uniform
            && !module.types[variable.ty].inner.size(module.to_ctx()).is_multiple_of(16)
    })?;
    let (name, span) = (variable.name.as_ref()?, module.global_variables.get_span(handle).to_range()?);
    let (head, rest) = source[span.clone()].split_once('>')?;
    let kind = rest.split_once(':')?.1.trim_end_matches(';');

    let (before, after) = (&source[..span.start], &source[span.end..]);
    let after = after.replace(UNWRAP_HERE, &format!("{name} = takt_uniforms.value;"));
    let (after, wrapper) = (after.trim_start_matches(';'), "takt_uniforms: TaktUniforms");
    Some(format!(
        "{before}{head}> {wrapper}; var<private> {name}: {kind}; {after}
        struct TaktUniforms {{ @align(16) value: {kind} }}"
    ))
}
