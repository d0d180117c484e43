// The screen while time stands still or runs backwards: an old film, in which only teal keeps its colour.

struct Film {
    drain: f32,
    ripple: f32,
    seconds: f32,
}

@group(0) @binding(0) var<uniform> film: Film;

// The height of the screen, in pixels of the art.
const ROWS = 225.0;

fn fragment(in: Fragment) -> vec4f {
    let row = floor(in.uv.y * ROWS);
    let band = smoothstep(0.9, 1.0, sin(row * 0.035 + film.seconds * 7.0));
    let shift = film.ripple * (0.6 * sin(row * 0.2 + film.seconds * 16.0) + 3.0 * band);
    let color = sample(in.uv + vec2f(shift * in.size.y / in.size.x / ROWS, 0.0)).rgb;

    let light = dot(color, vec3f(0.3, 0.55, 0.15)) + film.ripple * (0.07 * band - 0.035 * (row % 2.0));
    let edge = 1.0 - 0.9 * dot(in.uv - 0.5, in.uv - 0.5);
    let sepia = mix(vec3f(0.07, 0.05, 0.1), vec3f(1.15, 1.02, 0.84), light) * edge;
    let teal = smoothstep(0.1, 0.25, min(color.g, color.b) - color.r) * step(color.b, color.g + 0.08);
    return vec4f(mix(color, sepia, 0.88 * film.drain * (1.0 - teal)), 1.0);
}
