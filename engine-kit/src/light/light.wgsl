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
    return 1.0 - image_texel(0, vec2i(i32(texel) & (i32(ROW_TEXELS) - 1), i32(row))).r;
}

// How many texels out the first `count` stretches go. Each goes three times as far as the last.
fn stretch_end(reach: f32, count: u32) -> f32 {
    return ceil(reach * select(select(f32(count) * f32(count + 1u) / 54.0, 1.0 / 3.0, count == 3u), 1.0, count == 4u));
}

// The share of the bulb that this point sees. It looks along the row for the edges of shadows on either side, and
// blurs each by how far behind its wall the point is. That leaves no noise and no bands.
fn visibility(light: Light, point: vec2f, distance: f32, pixel: f32) -> f32 {
    let exact = bearing(point) * ROW_TEXELS / 4.0;
    let center = floor(exact);
    let squeeze = distance / (abs(point.x) + abs(point.y));
    let texels_per_radian = ROW_TEXELS / 4.0 * squeeze * squeeze;
    let widest = min(WIDEST_BLUR, 16.0 * light.softness) * texels_per_radian;
    let narrowest = clamp(0.7 * pixel / distance * texels_per_radian, 0.5, WIDEST_BLUR * texels_per_radian);
    let reach = max(widest, narrowest);

    let own_wall = wall_at(center, light.row);
    let is_lit = own_wall >= distance;
    // A bit for each of four ever longer stretches on either side, set if a shadow begins or ends in it.
    var edges = 0u;
    var were_lit = vec2(is_lit);
    for (var stretch = 0u; stretch < 4u; stretch++) {
        let end = stretch_end(reach, stretch + 1u);
        let are_lit = vec2f(wall_at(center - end, light.row), wall_at(center + end, light.row)) >= vec2f(distance);
        let bits = vec2u(are_lit != were_lit) << vec2u(stretch, stretch + 4u);
        edges |= bits.x | bits.y;
        were_lit = are_lit;
    }
    var seen = f32(is_lit);
    for (; edges != 0u; edges &= edges - 1u) {
        // WebGL2 has no `firstTrailingBit`.
        let bit = u32(log2(f32(edges & ~(edges - 1u))) + 0.5);
        let side = select(-1.0, 1.0, bit >= 4u);
        var span = vec2f(stretch_end(reach, bit % 4u), stretch_end(reach, bit % 4u + 1u));
        var walls = vec2f(wall_at(center + side * span.x, light.row), wall_at(center + side * span.y, light.row));
        let ends_lit = walls.y >= distance;
        while span.y - span.x > 1.5 {
            let middle = floor((span.x + span.y) / 2.0);
            let wall = wall_at(center + side * middle, light.row);
            let moves = vec2((wall >= distance) != ends_lit, (wall >= distance) == ends_lit);
            span = select(span, vec2f(middle), moves);
            walls = select(walls, vec2f(wall), moves);
        }
        let blur = light.softness * (1.0 / max(min(walls.x, walls.y), 1e-4) - 1.0 / distance);
        let offset = abs(center + 0.5 + side * (span.y - 0.5) - exact);
        let x = min(offset / clamp(blur * texels_per_radian, narrowest, reach), 1.0);
        seen += select(-0.5, 0.5, ends_lit) * (1.0 - x * (1.5 - 0.5 * x * x));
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
