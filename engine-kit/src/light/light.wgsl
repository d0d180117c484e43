// One light. `uv` runs from the light, and all lengths are fractions of its radius. Image 0 is the shadow map, and
// image 1 the normals. The tint's alpha says which of the lights this is.

struct Light {
    intensity: f32,
    // Negative if it has no shadows.
    row: f32,
    softness: f32,
    wall_depth: f32,
    direction: vec2f,
    half_spread: f32,
    height: f32,
}

@group(0) @binding(0) var<uniform> lights: array<Light, 8>;

// In radians: half of the widest blur that a shadow's edge can have.
const WIDEST_BLUR = 0.25;
// The share of a cone, from its edge, over which it fades.
const CONE_EDGE = 0.3;

// How far the first wall is in the direction of a whole `texel`.
fn wall_at(texel: f32, row: f32) -> f32 {
    return 1.0 - sample_image(0, vec2f(fract((texel + 0.5) / ROW_TEXELS), (row + 0.5) / sample_image_size(0).y)).r;
}

// The share of the bulb that this point sees. It looks along the row for the edges of shadows on either side, and
// blurs each by how far behind its wall the point is. That leaves no noise and no bands.
fn visibility(light: Light, point: vec2f, distance: f32, pixel: f32) -> f32 {
    let exact = bearing(point) * ROW_TEXELS / 4.0;
    let center = floor(exact);
    let stretch = distance / (abs(point.x) + abs(point.y));
    let texels_per_radian = ROW_TEXELS / 4.0 * stretch * stretch;
    let widest = min(WIDEST_BLUR, 16.0 * light.softness) * texels_per_radian;
    let narrowest = clamp(0.7 * pixel / distance * texels_per_radian, 0.5, WIDEST_BLUR * texels_per_radian);
    let reach = max(widest, narrowest);

    let own_wall = wall_at(center, light.row);
    var seen = f32(own_wall >= distance);
    for (var side = -1.0; side < 2.0; side += 2.0) {
        var inner = 0.0;
        var inner_wall = own_wall;
        for (var share = 1.0 / 27.0; share < 2.0; share *= 3.0) {
            let outer = ceil(reach * share);
            let outer_wall = wall_at(center + side * outer, light.row);
            let is_lit = outer_wall >= distance;
            if is_lit != (inner_wall >= distance) {
                var span = vec2f(inner, outer);
                var walls = vec2f(inner_wall, outer_wall);
                while span.y - span.x > 1.5 {
                    let middle = floor((span.x + span.y) / 2.0);
                    let wall = wall_at(center + side * middle, light.row);
                    let moves = vec2((wall >= distance) != is_lit, (wall >= distance) == is_lit);
                    span = select(span, vec2f(middle), moves);
                    walls = select(walls, vec2f(wall), moves);
                }
                let blur = light.softness * (1.0 / max(min(walls.x, walls.y), 1e-4) - 1.0 / distance);
                let offset = abs(center + 0.5 + side * (span.y - 0.5) - exact);
                let x = min(offset / clamp(blur * texels_per_radian, narrowest, reach), 1.0);
                seen += select(-0.5, 0.5, is_lit) * (1.0 - x * (1.5 - 0.5 * x * x));
            }
            inner = outer;
            inner_wall = outer_wall;
        }
    }
    let soaked_in = select(0.0, 1.0 - (distance - own_wall) / max(light.wall_depth, 1e-6), own_wall < distance);
    return saturate(max(seen, soaked_in));
}

fn premultiplied_fragment(in: Fragment) -> vec4f {
    let light = lights[u32(in.tint.a * 255.0 + 0.5)];
    // The axes of the screen in the light's space, which differ under a turned camera.
    let right = dpdx(in.uv);
    let down = dpdy(in.uv);
    let distance = max(length(in.uv), 1e-5);
    let fade = saturate(1.0 - distance * distance);

    let angle = acos(clamp(dot(in.uv, light.direction) / distance, -1.0, 1.0));
    let cone = smoothstep(0.0, 1.0, (light.half_spread - angle) / (CONE_EDGE * light.half_spread));

    let surface = sample_image(1, in.target_uv);
    let to_light = normalize(vec3f(-dot(in.uv, normalize(right)), -dot(in.uv, normalize(down)), light.height));
    // Against a flat surface, so that a normal map changes only the slopes.
    let slope = max(dot(2.0 * surface.rgb - surface.a, to_light), 0.0) / max(to_light.z, 0.3);

    var brightness = light.intensity * fade * fade * cone * (1.0 - surface.a + slope);
    if (brightness > 0.0) & (light.row >= 0.0) {
        brightness *= visibility(light, in.uv + 1e-9, distance, length(right));
    }
    return vec4f(in.tint.rgb * brightness, 0.0);
}
