// A row of the shadow map goes once round a diamond: up, right, down, left.

const ROW_TEXELS = 2048.0;

fn bearing(vector: vec2f) -> f32 {
    let slope = vector.y / (abs(vector.x) + abs(vector.y));
    return select(3.0 - slope, 1.0 + slope, vector.x >= 0.0);
}

fn direction_of(turn: f32) -> vec2f {
    let y = 1.0 - abs(turn - 2.0);
    return normalize(vec2f(select(-1.0, 1.0, turn < 2.0) * (1.0 - abs(y)), y));
}
