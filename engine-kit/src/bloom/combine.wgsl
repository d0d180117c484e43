// The scene, plus the halo in image 0.

// The halo's strength, then 1 if what is drawn into has room above white.
@group(0) @binding(0) var<uniform> settings: vec4f;

fn premultiplied_fragment(in: Fragment) -> vec4f {
    let sum = in.color.rgb + settings.x * sample_image(0, in.uv).rgb;
    return vec4f(mix(within_white(sum), sum, settings.y), in.color.a);
}
