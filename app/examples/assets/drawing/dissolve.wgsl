// Burns a sprite away, texel by texel, as `amount` goes from 0 to 1.

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

struct Uniforms {
    amount: f32,
}

fn fragment(in: Fragment) -> vec4f {
    let texel = floor(in.uv * in.size);
    let noise = fract(sin(dot(texel, vec2f(12.9, 78.2))) * 4375.85);
    let left = noise * 0.85 + 0.15 - uniforms.amount;
    let ember = vec3f(1.0, 0.3, 0.1);
    return vec4f(select(in.color.rgb, ember, left < 0.15), in.color.a * step(0.0, left));
}
