// What a game's shader can use, and the entry point that calls its `fragment`. Colours are sRGB with straight alpha.

struct Fragment {
    // What would be drawn here without the shader.
    color: vec4f,
    // From (0, 0) at the picture's top-left corner to (1, 1) at its bottom-right.
    uv: vec2f,
    // The picture's width and height in texels.
    size: vec2f,
    // The physical pixel being drawn.
    position: vec2f,
    // The sprite's tint, or the colour of the shape or text.
    tint: vec4f,
}

var<private> takt_current: TaktVertex;

// The picture's own colour at `uv`. Past its edge, that is the colour at the edge.
fn sample(uv: vec2f) -> vec4f {
    let picture = takt_picture();
    return takt_straight(takt_paint(takt_current, picture.xy + uv * picture.zw, true));
}

// Its corner and size, in the units of `TaktVertex::point`.
fn takt_picture() -> vec4f {
    let bounds = takt_current.bounds;
    let sprite = vec4f(bounds.xy - 0.5, bounds.zw - bounds.xy + 1.0);
    return select(sprite, vec4f(-bounds.xy, 2.0 * bounds.xy), takt_is_shape(takt_current));
}

fn takt_straight(color: vec4f) -> vec4f {
    return vec4f(color.rgb / max(color.a, 1e-6), color.a);
}

@fragment
fn takt_effect(in: TaktVertex) -> @location(0) vec4f {
    // takt: uniforms
    takt_current = in;
    let picture = takt_picture();
    let uv = (in.point - picture.xy) / picture.zw;
    let straight = fragment(Fragment(takt_straight(takt_color(in, true)), uv, picture.zw, in.position.xy, in.tint));
    let color = saturate(straight);
    return vec4f(color.rgb, in.mode.z) * color.a;
}
