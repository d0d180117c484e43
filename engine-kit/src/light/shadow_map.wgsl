// How near an edge is in this texel's direction: 1 at the light, and 0 at its radius. `uv` is the edge's line.
fn premultiplied_fragment(in: Fragment) -> vec4f {
    let distance = 1.0 / max(dot(in.uv, direction_of(4.0 * in.position.x / ROW_TEXELS)), 1.0);
    return vec4f(1.0 - distance);
}
