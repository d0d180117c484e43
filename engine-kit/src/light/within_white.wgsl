// Leaves a colour as it is up to white. Past that it keeps its hue and pales, where clipping would do neither.
fn within_white(color: vec3f) -> vec3f {
    let peak = max(max(color.r, color.g), max(color.b, 1.0));
    return mix(vec3f(1.0), color / peak, inverseSqrt(peak));
}
