// What a game's shader can use, and the entry points that call its `fragment`. Colours are sRGB, with straight alpha
// if TAKT_STRAIGHT is true and else premultiplied.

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
    // That pixel, from (0, 0) at the top-left corner of what is being drawn into to (1, 1).
    target_uv: vec2f,
}

@group(3) @binding(0) var takt_image_0: texture_2d<f32>;
@group(3) @binding(1) var takt_image_1: texture_2d<f32>;
@group(3) @binding(2) var takt_image_2: texture_2d<f32>;
@group(3) @binding(3) var takt_image_3: texture_2d<f32>;

var<private> takt_current: TaktVertex;
var<private> takt_is_mesh: bool;
var<private> takt_is_copy: bool;
var<private> takt_current_mesh: TaktMeshVertex;
var<private> takt_current_sharpness: vec2f;

// The picture's own colour at `uv`. Past its edge, that is the colour at the edge.
fn sample(uv: vec2f) -> vec4f {
    if takt_is_mesh {
        return takt_straight(takt_mesh_paint(takt_current_mesh, uv, takt_current_sharpness));
    }
    let picture = takt_picture();
    let point = picture.xy + uv * picture.zw;
    if takt_is_copy {
        return takt_straight(takt_texel(point, takt_current.mode.xy, takt_current.bounds));
    }
    return takt_straight(takt_paint(takt_current, point, true));
}

// The colour at `uv` of one of the shader's own images. One that was not given is transparent.
fn sample_image(index: u32, uv: vec2f) -> vec4f {
    return takt_image_color(index, uv, false);
}

// The same, for an image that repeats.
fn sample_image_repeating(index: u32, uv: vec2f) -> vec4f {
    return takt_image_color(index, uv, true);
}

// One texel of it, unblended. Past its edge, that is the texel at the edge.
fn image_texel(index: u32, texel: vec2i) -> vec4f {
    let image = takt_view.images[index % 4u];
    let at = vec2i(image.place.xy) + max(min(texel, vec2i(image.size.xy) - 1), vec2i());
    var color = vec4f();
    switch index {
        case 0u: { color = textureLoad(takt_image_0, at, 0); }
        case 1u: { color = textureLoad(takt_image_1, at, 0); }
        case 2u: { color = textureLoad(takt_image_2, at, 0); }
        case 3u: { color = textureLoad(takt_image_3, at, 0); }
        default: {}
    }
    return takt_straight(color * min(image.size.x, 1.0));
}

// Its width and height in texels.
fn sample_image_size(index: u32) -> vec2f {
    return takt_view.images[index % 4u].size.xy;
}

fn takt_image_color(index: u32, uv: vec2f, repeats: bool) -> vec4f {
    let image = takt_view.images[index % 4u];
    let rect = vec4f(image.place.xy, image.size.xy);
    let point = select(uv * rect.zw, floor(uv * rect.zw) + 0.5, takt_is_hard(image.place.w));
    var color = vec4f();
    switch index {
        case 0u: { color = takt_page_color(takt_image_0, rect, point, repeats); }
        case 1u: { color = takt_page_color(takt_image_1, rect, point, repeats); }
        case 2u: { color = takt_page_color(takt_image_2, rect, point, repeats); }
        case 3u: { color = takt_page_color(takt_image_3, rect, point, repeats); }
        default: {}
    }
    return takt_straight(color * min(rect.z, 1.0));
}

fn takt_page_color(page: texture_2d<f32>, rect: vec4f, point: vec2f, repeats: bool) -> vec4f {
    if repeats {
        return takt_wrapped(page, rect, point);
    }
    return takt_clamped(page, rect, point);
}

// Its corner and size, in the units of `TaktVertex::point`.
fn takt_picture() -> vec4f {
    let bounds = takt_current.bounds;
    let sprite = vec4f(bounds.xy - 0.5, bounds.zw - bounds.xy + 1.0);
    return select(sprite, vec4f(-bounds.xy, 2.0 * bounds.xy), takt_is_shape(takt_current));
}

fn takt_straight(color: vec4f) -> vec4f {
    return vec4f(color.rgb / select(1.0, max(color.a, 1e-6), TAKT_STRAIGHT), color.a);
}

// Gives the game's function the premultiplied `color`, and premultiplies its answer.
fn takt_shade(color: vec4f, uv: vec2f, size: vec2f, position: vec2f, tint: vec4f, hides: f32) -> vec4f {
    // takt: uniforms
    let given = Fragment(takt_straight(color), uv, size, position, tint, position * takt_view.pixel_to_target_uv);
    let answer = clamp(fragment(given), vec4f(), vec4f(vec3f(takt_view.brightest), 1.0));
    return vec4f(answer.rgb * select(1.0, answer.a, TAKT_STRAIGHT), answer.a * hides);
}

@fragment
fn takt_effect(in: TaktVertex) -> @location(0) vec4f {
    takt_current = in;
    let picture = takt_picture();
    let uv = (in.point - picture.xy) / picture.zw;
    return takt_shade(takt_color(in, true), uv, picture.zw, in.position.xy, in.tint, in.mode.z);
}

// For the finished screen, which is opaque and has no tint. Nothing is blended, so the answer lies on black.
@fragment
fn takt_screen_effect(in: TaktVertex) -> @location(0) vec4f {
    takt_is_copy = true;
    takt_current = in;
    let picture = takt_picture();
    let color = vec4f(textureLoad(takt_page, vec2i(in.point), 0).rgb, 1.0);
    let uv = (in.point - picture.xy) / picture.zw;
    return vec4f(takt_shade(color, uv, picture.zw, in.position.xy, vec4f(1.0), 1.0).rgb, 1.0);
}

// For a picture whose texels lie exactly on pixels.
@fragment
fn takt_copy_effect(in: TaktVertex) -> @location(0) vec4f {
    takt_is_copy = true;
    takt_current = in;
    let picture = takt_picture();
    let color = textureLoad(takt_page, vec2i(in.point), 0) * vec4f(in.tint.rgb, 1.0) * in.tint.a;
    return takt_shade(color, (in.point - picture.xy) / picture.zw, picture.zw, in.position.xy, in.tint, in.mode.z);
}

@fragment
fn takt_mesh_effect(in: TaktMeshVertex) -> @location(0) vec4f {
    takt_is_mesh = true;
    takt_current_mesh = in;
    takt_current_sharpness = takt_mesh_sharpness(in);
    let color = takt_mesh_color(in, takt_current_sharpness);
    return takt_shade(color, in.uv, in.rect.zw, in.position.xy, in.tint, in.mode.z);
}
