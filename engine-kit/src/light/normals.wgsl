// Turns a normal map's directions with its sprite, from the picture's axes to the screen's. Green is up in the map.
fn fragment(in: Fragment) -> vec4f {
    let normal = 2.0 * sample(in.uv).rgb - 1.0;
    let right = normalize(vec2f(dpdx(in.uv.x), dpdy(in.uv.x)));
    let down = normalize(vec2f(dpdx(in.uv.y), dpdy(in.uv.y)));
    return vec4f(0.5 + 0.5 * vec3f(normal.x * right - normal.y * down, normal.z), in.color.a);
}
