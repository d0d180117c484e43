// The scene, times the light in image 0, plus the glow in image 1.

// The glow's strength, then 1 if what is drawn into has room above white.
@group(0) @binding(0) var<uniform> settings: vec4f;

fn premultiplied_fragment(in: Fragment) -> vec4f {
    let glow = settings.x * image_texel(1, vec2i(in.uv * in.size)).rgb;
    let lit = in.color.rgb * sample_image(0, in.uv).rgb + glow;
    return vec4f(mix(within_white(lit), lit, settings.y), in.color.a);
}
