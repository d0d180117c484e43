// An old television: a bulging picture with scan lines and dark corners.

fn fragment(in: Fragment) -> vec4f {
    let from_center = in.uv - 0.5;
    let radius_squared = dot(from_center, from_center);
    let picture = sample(0.5 + from_center * (0.94 + 0.12 * radius_squared));
    let scan_line = 0.92 + 0.08 * sin(in.position.y * 1.57);
    return vec4f(picture.rgb * scan_line * (1.0 - radius_squared), 1.0);
}
