// The last pass for an output that converts to sRGB as it stores: this is the opposite conversion.
fn fragment(in: Fragment) -> vec4f {
    let encoded = in.color.rgb;
    let curve = pow((encoded + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curve, encoded / 12.92, encoded <= vec3f(0.04045)), 1.0);
}
