// Draws meshes. The rules at the top of quads.wgsl hold here too.

struct TaktMeshVertex {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) tint: vec4f,
    // The image's corner and size in the page. The size is 0 where there is none.
    @location(2) @interpolate(flat, either) rect: vec4f,
    // Each is 1 or 0: whether the image is hard, whether it repeats, and whether the mesh hides what is beneath it.
    @location(3) @interpolate(flat, either) mode: vec3f,
}

@vertex
fn takt_mesh_vertex(@location(0) points: vec4f, @location(1) color: vec4f, @location(2) own_bits: u32) -> TaktMeshVertex {
    let bits = own_bits | takt_view.kept_bits;
    let clip = (takt_scaled(points.xy) + takt_view.translation - takt_view.center) * takt_view.pixel_to_clip;
    let place = takt_image_entry(bits, 0u);
    let rect = vec4f(place.xy, takt_image_entry(bits, 1u).xy);
    let mode = vec3f(vec3(takt_is_hard(place.w), (bits & TAKT_REPEATS) != 0u, (bits & TAKT_ADDITIVE) == 0u));
    return TaktMeshVertex(vec4f(clip, 0.0, 1.0), points.zw, color * takt_view.kept_tint, rect, mode);
}

fn takt_clamped(page: texture_2d<f32>, rect: vec4f, point: vec2f) -> vec4f {
    let inside = rect.xy + clamp(point, vec2f(0.5), max(rect.zw - 0.5, vec2f(0.5)));
    return textureSampleLevel(page, takt_sampler, inside / vec2f(textureDimensions(page)), 0.0);
}

// The image shares its page, so the sampler cannot wrap it. This blends the four texels itself.
fn takt_wrapped(page: texture_2d<f32>, rect: vec4f, point: vec2f) -> vec4f {
    let size = max(rect.zw, vec2f(1.0));
    let before = floor(point - 0.5);
    let share = point - 0.5 - before;
    let first = before - floor((before + 0.5) / size) * size;
    let near = vec2i(rect.xy + first);
    let far = vec2i(rect.xy + select(first + 1.0, vec2f(), first + 1.5 > size));
    let upper = mix(textureLoad(page, near, 0), textureLoad(page, vec2i(far.x, near.y), 0), share.x);
    let lower = mix(textureLoad(page, vec2i(near.x, far.y), 0), textureLoad(page, far, 0), share.x);
    return mix(upper, lower, share.y);
}

fn takt_mesh_sharpness(in: TaktMeshVertex) -> vec2f {
    let across = dpdx(in.uv) * in.rect.zw;
    let down = dpdy(in.uv) * in.rect.zw;
    let texel_size = inverseSqrt(max(across * across + down * down, vec2f(1e-8)));
    return select(vec2f(TAKT_SMOOTH), takt_hard_sharpness(texel_size), in.mode.x != 0.0);
}

// The untinted image, premultiplied.
fn takt_mesh_paint(in: TaktMeshVertex, uv: vec2f, sharpness: vec2f) -> vec4f {
    let point = takt_sharpened(uv * in.rect.zw, sharpness);
    if in.rect.z == 0.0 {
        return vec4f(1.0);
    } else if in.mode.y != 0.0 {
        return takt_wrapped(takt_page, in.rect, point);
    }
    return takt_clamped(takt_page, in.rect, point);
}

fn takt_mesh_color(in: TaktMeshVertex, sharpness: vec2f) -> vec4f {
    return takt_mesh_paint(in, in.uv, sharpness) * vec4f(in.tint.rgb, 1.0) * in.tint.a;
}

@fragment
fn takt_mesh_fragment(in: TaktMeshVertex) -> @location(0) vec4f {
    return takt_mesh_color(in, takt_mesh_sharpness(in)) * vec4f(1.0, 1.0, 1.0, in.mode.z);
}
