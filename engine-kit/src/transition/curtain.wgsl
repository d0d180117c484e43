// `uv` counts screen units from the middle of the screen.

struct Curtain {
    // A wipe's direction, or the centre of an iris.
    point: vec2f,
    // How far its edge has to go.
    extent: f32,
    hidden: f32,
    kind: f32,
}

@group(0) @binding(0) var<uniform> curtain: Curtain;

fn fragment(in: Fragment) -> vec4f {
    // When each kind reaches this pixel, from 0 to 1.
    let wipe = 0.5 + dot(in.uv, curtain.point) / curtain.extent;
    let iris = 1.0 - distance(in.uv, curtain.point) / curtain.extent;
    let in_cell = abs(fract(in.uv / curtain.extent) - 0.5);
    let reached = select(select(in_cell.x + in_cell.y, iris, curtain.kind == 2.0), wipe, curtain.kind == 1.0);

    let pixel = length(dpdx(in.uv)) / curtain.extent;
    let edged = saturate((curtain.hidden * (1.0 + pixel) - reached) / pixel);
    return vec4f(in.color.rgb, in.color.a * select(edged, curtain.hidden, curtain.kind == 0.0));
}
