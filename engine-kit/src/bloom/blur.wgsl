// What of image 0 is above a threshold, blurred over its neighbouring texels, and mixed with image 1.

// The threshold, then the share of image 1.
@group(0) @binding(0) var<uniform> settings: vec4f;

fn bright(uv: vec2f) -> vec3f {
    let color = sample_image(0, uv).rgb;
    let peak = max(max(color.r, color.g), max(color.b, 1e-4));
    return color * max(peak - settings.x, 0.0) / peak;
}

fn premultiplied_fragment(in: Fragment) -> vec4f {
    let apart = 1.0 / sample_image_size(0);
    let across = vec2f(apart.x, -apart.y);
    let corners = bright(in.uv + apart) + bright(in.uv - apart) + bright(in.uv + across) + bright(in.uv - across);
    let blurred = (corners + 2.0 * bright(in.uv)) / 6.0;
    return vec4f(mix(blurred, sample_image(1, in.uv).rgb, settings.y), 1.0);
}
