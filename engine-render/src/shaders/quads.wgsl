// Draws the records of `engine_core::canvas::records`. Names are prefixed, as a game's shader shares this module.
//
// Nothing here may branch on uniforms alone, and `&&` and `||` are branches. Mesa 22's software Vulkan driver
// would compile the shader again for every draw call, and never free it.

const TAKT_GROUP = 128u;
const TAKT_QUAD_COLUMNS = 512u;
const TAKT_IMAGE_COLUMNS = 256u;

const TAKT_IMAGE = (1u << 24u) - 1u;
const TAKT_BOX = 1u << 24u;
const TAKT_PATCH = 1u << 25u;
const TAKT_ADDITIVE = 1u << 26u;
const TAKT_TRANSPOSED = 1u << 27u;
const TAKT_ABUTS = 1u << 28u;
const TAKT_CRISP = 1u << 29u;
const TAKT_FADES = 1u << 30u;
const TAKT_REPEATS = 1u << 31u;

// Sharpness is how much faster than under a linear filter one texel turns into the next.
const TAKT_HARD = 4096.0;
// A little above 1, so that a rounding error cannot blur a picture that lies exactly on pixels.
const TAKT_SMOOTH = 1.01;
// Below this many pixels a texel, a smooth sprite's sharpness is that number, and a pixel takes several samples.
const TAKT_SHRUNK = 0.6;
const TAKT_MAX_SAMPLES = 8.0;
// A pixel that lies exactly between two hard texels takes the one after it, whatever the rounding.
const TAKT_TIE_BREAK = 1.0 / 128.0;

struct TaktImage {
    // Left and top in the page, page texels per image texel, and the filter.
    place: vec4f,
    // Width and height in the page. They are 0 where there is no image.
    size: vec4f,
}

struct TaktView {
    axes: vec4f,
    center: vec2f,
    pixel_to_clip: vec2f,
    translation: vec2f,
    texel_to_uv: vec2f,
    first_quad: u32,
    end_quad: u32,
    scale: f32,
    pixel_art: f32,
    pixel_to_target_uv: vec2f,
    brightest: f32,
    kept_bits: u32,
    kept_tint: vec4f,
    images: array<TaktImage, 4>,
}

@group(1) @binding(0) var<uniform> takt_view: TaktView;
@group(1) @binding(1) var takt_quads: texture_2d<u32>;
@group(1) @binding(2) var takt_images: texture_2d<u32>;
@group(2) @binding(0) var takt_page: texture_2d<f32>;
@group(2) @binding(1) var takt_sampler: sampler;

// The three 16-byte parts of a record, and which of its corners this vertex is.
struct TaktRecord {
    first: vec4f,
    second: vec4u,
    third: vec4u,
    corner: vec2f,
}

// Most of this is constant across a quad, but marking it flat would cost Mesa's software driver its fast path.
struct TaktVertex {
    @builtin(position) position: vec4f,
    // For a sprite, texels of the page. For a shape, pixels from its middle.
    @location(0) point: vec2f,
    // For a sprite, the centres of its first and last texel. For a shape, half its size, its radius and thickness.
    @location(1) bounds: vec4f,
    @location(2) tint: vec4f,
    @location(3) flash: vec4f,
    // Sharpness on both axes, which is 0 for a shape; then 1 if it hides what is beneath it.
    @location(4) mode: vec3f,
}

// Less to pass on, for batches of nothing but sprites.
struct TaktPlainVertex {
    @builtin(position) position: vec4f,
    @location(0) point_and_sharpness: vec4f,
    @location(1) bounds: vec4f,
    @location(2) premultiplied_tint: vec4f,
}

fn takt_record(vertex: u32, group: u32) -> TaktRecord {
    let wanted = takt_view.first_quad + group * TAKT_GROUP + vertex / 4u;
    let quad = min(wanted, takt_view.end_quad - 1u);
    // What is left over of the last group shrinks to a point.
    let corner = select(0u, vertex, quad == wanted);
    let at = vec2u(quad % TAKT_QUAD_COLUMNS * 3u, quad / TAKT_QUAD_COLUMNS);
    return TaktRecord(
        bitcast<vec4f>(textureLoad(takt_quads, at, 0)),
        textureLoad(takt_quads, at + vec2u(1u, 0u), 0),
        textureLoad(takt_quads, at + vec2u(2u, 0u), 0),
        vec2f(vec2u(corner, corner >> 1u) & vec2u(1u)),
    );
}

fn takt_image_entry(bits: u32, part: u32) -> vec4f {
    let slot = bits & TAKT_IMAGE;
    return bitcast<vec4f>(textureLoad(takt_images, vec2u(slot % TAKT_IMAGE_COLUMNS * 2u + part, slot / TAKT_IMAGE_COLUMNS), 0));
}

fn takt_is_hard(image_filter: f32) -> bool {
    return (image_filter == 1.0) | ((image_filter == 2.0) & (takt_view.pixel_art != 0.0));
}

// In pixel art, an edge between texels that falls inside a pixel is blended there, so all look equally wide.
fn takt_hard_sharpness(texel_size: vec2f) -> vec2f {
    return select(vec2f(TAKT_HARD), texel_size * 1.05, vec2(takt_view.pixel_art != 0.0) & (texel_size > vec2f(1.0)));
}

fn takt_has(record: TaktRecord, bits: u32) -> bool {
    return (record.second.w & bits) != 0u;
}

fn takt_unpack(color: u32) -> vec4f {
    return vec4f((vec4u(color) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) * (1.0 / 255.0);
}

fn takt_turned(vector: vec2f, direction: vec2f) -> vec2f {
    return vector.x * direction + vector.y * vec2f(-direction.y, direction.x);
}

// From units to pixels, all but the translation.
fn takt_scaled(vector: vec2f) -> vec2f {
    return vector.x * takt_view.axes.xy + vector.y * takt_view.axes.zw;
}

// Whether texels are a whole number of pixels, so that snapping to pixels leaves no gaps.
fn takt_view_snaps() -> bool {
    return (takt_view.pixel_art != 0.0) & (takt_view.axes.y == 0.0) & (takt_view.scale == round(takt_view.scale));
}

fn takt_vertex_at(record: TaktRecord, pixel: vec2f, point: vec2f, bounds: vec4f) -> TaktVertex {
    let clip = (pixel - takt_view.center) * takt_view.pixel_to_clip;
    let mode = vec3f(0.0, 0.0, f32(!takt_has(record, TAKT_ADDITIVE)));
    return TaktVertex(vec4f(clip, 0.0, 1.0), point, bounds, takt_unpack(record.second.z), vec4f(), mode);
}

fn takt_sprite(record: TaktRecord) -> TaktVertex {
    let size = record.first.zw;
    let local = bitcast<vec2f>(record.third.xy) + record.corner * size;
    let rotation = bitcast<f32>(record.third.z);
    let upright = rotation == 0.0;
    // GPUs promise an accurate sine only near 0.
    let angle = rotation - round(rotation * 0.15915494) * 6.2831853;
    let arm = select(takt_turned(local, vec2f(cos(angle), sin(angle))), local, upright);
    let exact = takt_scaled(record.first.xy + arm) + takt_view.translation;

    // The pivot and the corner round apart, ties in opposite directions: the size cannot then vary as it moves.
    let abuts = takt_has(record, TAKT_ABUTS);
    let pivot = floor(takt_scaled(select(record.first.xy, vec2f(), abuts)) + 0.5 + takt_view.translation);
    let corner = takt_scaled(arm + select(vec2f(), record.first.xy, abuts));
    let snaps = takt_view_snaps() | (takt_has(record, TAKT_CRISP) & upright & (takt_view.axes.y == 0.0));
    let pixel = select(exact, pivot + select(corner, ceil(corner - 0.5), upright), snaps & (upright | !abuts));

    let image = takt_image_entry(record.second.w, 0u);
    let texels = vec4f((record.second.xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xffffu));
    let region = image.xyxy + texels * image.z;
    let extent = region.zw - region.xy;
    let transposed = takt_has(record, TAKT_TRANSPOSED);
    let pixels_per_texel = select(size, size.yx, transposed) * takt_view.scale / extent;
    let texel_size = abs(pixels_per_texel);

    let softness = select(vec2f(TAKT_SMOOTH), max(texel_size, vec2f(1e-4)), texel_size < vec2f(TAKT_SHRUNK));
    let sharpness = select(softness, takt_hard_sharpness(texel_size), takt_is_hard(image.w));
    let tie_break = select(vec2f(), sign(pixels_per_texel) * TAKT_TIE_BREAK, sharpness == vec2f(TAKT_HARD));

    let point = region.xy + select(record.corner, record.corner.yx, transposed) * extent + tie_break;
    var out = takt_vertex_at(record, pixel, point, vec4f(region.xy + 0.5, max(region.zw - 0.5, region.xy + 0.5)));
    out.flash = takt_unpack(record.third.w);
    out.mode = vec3f(sharpness, out.mode.z);
    return out;
}

fn takt_box(record: TaktRecord) -> TaktVertex {
    let half = record.first.zw * takt_view.scale / 2.0;
    let direction = takt_scaled(bitcast<vec2f>(record.third.xy)) / takt_view.scale;
    var center = takt_scaled(record.first.xy);
    if takt_view_snaps() & (direction.y == 0.0) {
        center = floor(center - half + 0.5) + half;
    }
    // Half a pixel larger, for the soft edge.
    let point = (record.corner * 2.0 - 1.0) * (half + 0.5);
    let pixel = center + takt_view.translation + takt_turned(point, direction);
    return takt_vertex_at(record, pixel, point, vec4f(half, bitcast<vec2f>(record.second.xy) * takt_view.scale));
}

// A patch is shaded as a box one pixel long, of which it shows the middle or the end.
fn takt_patch(record: TaktRecord) -> TaktVertex {
    let odd = record.corner.x != 0.0;
    let near = select(record.first.xy, record.first.zw, odd);
    let far = bitcast<vec2f>(select(record.second.xy, record.third.xy, odd));
    let pixel = takt_scaled(select(near, far, record.corner.y != 0.0)) + takt_view.translation;
    let stroke = bitcast<f32>(record.third.z) * takt_view.scale;
    let width = select(stroke, 2.0, stroke == 0.0);
    let along = select(0.0, record.corner.y, takt_has(record, TAKT_FADES));
    let across = select((record.corner.x - 0.5) * (stroke + 1.0), 0.0, stroke == 0.0);
    return takt_vertex_at(record, pixel, vec2f(along, across), vec4f(0.5, width / 2.0, 0.0, width));
}

@vertex
fn takt_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) group: u32) -> TaktVertex {
    let record = takt_record(vertex, group);
    if takt_has(record, TAKT_BOX) {
        return takt_box(record);
    } else if takt_has(record, TAKT_PATCH) {
        return takt_patch(record);
    }
    return takt_sprite(record);
}

@vertex
fn takt_plain_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) group: u32) -> TaktPlainVertex {
    let out = takt_sprite(takt_record(vertex, group));
    let tint = vec4f(out.tint.rgb, out.mode.z) * out.tint.a;
    return TaktPlainVertex(out.position, vec4f(out.point, out.mode.xy), out.bounds, tint);
}

fn takt_sharpened(point: vec2f, sharpness: vec2f) -> vec2f {
    let edge = round(point);
    return edge + clamp((point - edge) * max(sharpness, vec2f(1.0)), vec2f(-0.5), vec2f(0.5));
}

// Keeping to `bounds` is what stops the neighbours in a sheet or in the atlas from bleeding in.
fn takt_texel(point: vec2f, sharpness: vec2f, bounds: vec4f) -> vec4f {
    let sharpened = takt_sharpened(point, sharpness);
    return textureSampleLevel(takt_page, takt_sampler, clamp(sharpened, bounds.xy, bounds.zw) * takt_view.texel_to_uv, 0.0);
}

// The mean of the texels under a pixel. Unlike mipmaps, this cannot reach outside `bounds`.
fn takt_mean_texel(point: vec2f, sharpness: vec2f, bounds: vec4f) -> vec4f {
    let samples = clamp(ceil(0.999 / sharpness), vec2f(1.0), vec2f(TAKT_MAX_SAMPLES));
    var sum = vec4f();
    for (var y = 0.5; y < samples.y; y += 1.0) {
        for (var x = 0.5; x < samples.x; x += 1.0) {
            sum += takt_texel(point + (vec2f(x, y) / samples - 0.5) / sharpness, sharpness, bounds);
        }
    }
    return sum / (samples.x * samples.y);
}

// How much of the pixel at `point` a rounded box covers.
fn takt_coverage(point: vec2f, shape: vec4f) -> f32 {
    let outside = abs(point) - shape.xy + shape.z;
    let distance = length(max(outside, vec2f())) + min(max(outside.x, outside.y), 0.0) - shape.z;
    return saturate(0.5 - distance) - saturate(0.5 - distance - shape.w);
}

fn takt_is_shape(in: TaktVertex) -> bool {
    return in.mode.x == 0.0;
}

// The untinted picture or shape, premultiplied.
fn takt_paint(in: TaktVertex, point: vec2f, may_be_shrunk: bool) -> vec4f {
    if takt_is_shape(in) {
        return vec4f(takt_coverage(point, in.bounds));
    } else if may_be_shrunk {
        return takt_mean_texel(point, in.mode.xy, in.bounds);
    }
    return takt_texel(point, in.mode.xy, in.bounds);
}

fn takt_color(in: TaktVertex, may_be_shrunk: bool) -> vec4f {
    let paint = takt_paint(in, in.point, may_be_shrunk);
    return vec4f(mix(paint.rgb * in.tint.rgb, in.flash.rgb * paint.a, in.flash.a), paint.a) * in.tint.a;
}

@fragment
fn takt_fragment(in: TaktVertex) -> @location(0) vec4f {
    return takt_color(in, false) * vec4f(1.0, 1.0, 1.0, in.mode.z);
}

@fragment
fn takt_shrunk_fragment(in: TaktVertex) -> @location(0) vec4f {
    return takt_color(in, true) * vec4f(1.0, 1.0, 1.0, in.mode.z);
}

@fragment
fn takt_plain_fragment(in: TaktPlainVertex) -> @location(0) vec4f {
    return takt_texel(in.point_and_sharpness.xy, in.point_and_sharpness.zw, in.bounds) * in.premultiplied_tint;
}

@fragment
fn takt_whole_fragment(in: TaktPlainVertex) -> @location(0) vec4f {
    let point = clamp(in.point_and_sharpness.xy, in.bounds.xy, in.bounds.zw);
    return textureLoad(takt_page, vec2i(point), 0) * in.premultiplied_tint;
}
