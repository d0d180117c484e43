use engine_core::prelude::*;

use crate::stage::{Stage, assert_near, extent};

const INVERT: &str = "fn fragment(in: Fragment) -> vec4f { return vec4f(1.0 - in.color.rgb, in.color.a); }";
const MIRROR: &str = "fn fragment(in: Fragment) -> vec4f { return sample(vec2f(1.0 - in.uv.x, in.uv.y)); }";
const PAINT: &str = "
@group(0) @binding(0) var<uniform> paint: vec4f;
fn fragment(in: Fragment) -> vec4f { return vec4f(paint.rgb, paint.a * in.color.a); }";

#[test]
fn a_sprite_shader_gets_its_own_uniforms_and_region_until_its_scope_ends() {
    let Some(mut stage) = Stage::new(2, 4) else { return };
    let sheet = stage.image(3, 1, |at| [Color::RED, Color::GREEN, Color::BLUE][at.x as usize]);
    let (paint, mirror) = (stage.shader(PAINT), stage.shader(MIRROR));
    let row = |y| Sprite::stretched(sheet, Rect::new(0.0, y, 2.0, 1.0)).region(Rect::new(1.0, 0.0, 2.0, 1.0));
    let picture = stage.draw(|canvas| {
        canvas.scoped(|canvas| {
            canvas.set_shader(paint, &[1.0, 1.0, 0.0, 1.0]);
            canvas.sprite(row(0.0));
            canvas.set_shader(paint, &[1.0, 1.0, 1.0, 0.5]);
            canvas.rect(Rect::new(0.0, 1.0, 2.0, 1.0), Color::RED);
            canvas.set_shader(mirror, &[]);
            canvas.sprite(row(2.0));
        });
        canvas.sprite(row(3.0));
    });
    for (y, wanted) in (0..).zip([Color::YELLOW, Color::GRAY, Color::BLUE, Color::GREEN]) {
        assert_near(picture.pixel(0, y), wanted);
    }
}

#[test]
fn screen_shaders_chain_and_touch_neither_the_bars_nor_the_overlay() {
    let Some(mut stage) = Stage::new(1, 1) else { return };
    stage.screen = Screen::new(uvec2(60, 40), 2.0).fitted(Resolution::Integer(uvec2(10, 10)), true);
    let (invert, mirror) = (stage.shader(INVERT), stage.shader(MIRROR));
    let picture = stage.draw(|canvas| {
        canvas.rect(Rect::new(0.0, 0.0, 2.0, 1.0), Color::BLUE);
        [mirror, invert, mirror, mirror].into_iter().for_each(|shader| canvas.post_process(shader, &[]));
        canvas.set_camera(Camera::at(vec2(50.0, 50.0)).zoom(3.0));
        canvas.clip(Rect::new(0.0, 0.0, 1.0, 1.0));
        canvas.set_blend(Blend::Multiply);
        canvas.set_shader(invert, &[]);
        canvas.overlay(|canvas| drop(canvas.rect(Rect::new(1.0, 10.0, 10.0, 2.0), Color::RED)));
    });
    assert_eq!(extent(&picture, Color::WHITE), Some(Rect::new(10.0, 0.0, 40.0, 40.0)));
    assert_eq!(extent(&picture, Color::YELLOW), Some(Rect::new(42.0, 0.0, 8.0, 4.0)));
    assert_eq!(extent(&picture, Color::RED), Some(Rect::new(2.0, 20.0, 20.0, 4.0)));
}

#[test]
fn a_shader_that_does_not_compile_is_one_line_with_file_line_and_cause() {
    let Some(mut stage) = Stage::new(2, 2) else { return };
    let body = |body: &str| format!("// Glow\r\nfn fragment(in: Fragment) -> vec4f {{\r\n{body}");
    for (source, start, cause) in [
        (body("return colour;\n}"), "fx/test.wgsl:3:8: ", "colour"),
        (body("let a = 1.0\nreturn in.color;\n}"), "fx/test.wgsl:4:1: ", "expected"),
        (body("let a = 1.0;\nreturn in.uv;\n}"), "fx/test.wgsl:4:", "expected `vec4<f32>`"),
        (body("return in.color;"), "fx/test.wgsl:3:", "expected"),
        (String::new(), "fx/test.wgsl: ", "fn fragment(in: Fragment) -> vec4f"),
        (PAINT.replace("@binding(0)", "@binding(5)"), "fx/test.wgsl: ", "binding"),
    ] {
        let shader = stage.shader(&source);
        let error = stage.render(|canvas| canvas.post_process(shader, &[])).unwrap_err().to_string();
        assert!(error.starts_with(start) && error.contains(cause) && !error.contains('\n'), "{error}");
    }
    assert_eq!(stage.draw(|canvas| canvas.clear(Color::RED)).pixel(0, 0), Color::RED);
}

#[test]
fn an_edited_shader_takes_over_unless_it_is_broken() {
    let Some(mut stage) = Stage::new(2, 2) else { return };
    let shader = stage.shader("");
    for (source, wanted) in [(INVERT, Color::WHITE), ("fn fragm", Color::WHITE), (PAINT, Color::RED)] {
        stage.assets.shaders[shader].source = source.into();
        stage.assets.shaders[shader].version += 1;
        assert_eq!(
            stage.draw(|canvas| canvas.post_process(shader, &[1.0, 0.0, 0.0, 1.0])).pixel(1, 1),
            wanted
        );
    }
}

#[test]
fn a_target_keeps_its_picture_and_a_screenshot_does_not_draw_into_it_again() {
    let Some(mut stage) = Stage::new(4, 4) else { return };
    let target = stage.image(4, 4, |_| Color::BLUE);
    let show = Sprite::new(target, vec2(2.0, 2.0));
    for (red, filter) in [(10, Filter::Linear), (20, Filter::Nearest), (30, Filter::Linear)] {
        stage.assets.set_filter(target, filter);
        let picture = stage.draw(|canvas| {
            canvas.sprite(show);
            canvas.draw_to(target, |canvas| {
                canvas.set_blend(Blend::Additive);
                canvas.rect(Rect::new(0.0, 0.0, 4.0, 1.0), Color::rgb(10, 0, 0));
            });
        });
        assert_eq!([picture.pixel(0, 0), picture.pixel(0, 3)], [Color::rgb(red, 0, 255), Color::BLUE]);
    }
    let picture = stage.draw(|canvas| {
        canvas.clear(Color::WHITE);
        canvas.draw_to(target, |canvas| canvas.clear(Color::RED.with_alpha(0.5)));
        canvas.sprite(show);
    });
    assert_near(picture.pixel(0, 0), Color::rgb(255, 127, 127));
}

#[test]
fn targets_nest_and_one_drawn_into_itself_is_left_out() {
    let Some(mut stage) = Stage::new(4, 4) else { return };
    let [outer, inner] = [4, 2].map(|side| stage.image(side, side, |_| Color::TRANSPARENT));
    let picture = stage.draw(|canvas| {
        canvas.draw_to(outer, |canvas| {
            canvas.clear(Color::BLUE);
            canvas.draw_to(inner, |canvas| drop(canvas.text("x", Vec2::ZERO)));
            canvas.sprite(Sprite::new(inner, vec2(1.0, 3.0)));
            canvas.sprite(Sprite::new(outer, vec2(3.0, 1.0)));
        });
        canvas.sprite(Sprite::new(outer, vec2(2.0, 2.0)));
    });
    assert_eq!(extent(&picture, Color::WHITE), Some(Rect::new(0.0, 2.0, 2.0, 2.0)));
    assert_eq!(picture.pixel(3, 0), Color::BLUE);
}

#[test]
fn uniforms_of_a_size_that_webgl_refuses_still_arrive() {
    let Some(mut stage) = Stage::new(1, 1) else { return };
    for (declaration, green) in [
        ("var<uniform> level: f32;", "level"),
        ("var < uniform >\n  pair : vec2<f32> ; // two", "pair.x"),
        ("var<uniform> film: Film; struct Film { a: f32, b: f32, c: f32 }", "film.b - film.c"),
    ] {
        let body = format!("fn fragment(in: Fragment) -> vec4f {{ return vec4f(0.0, {green}, 0.0, 1.0); }}");
        let shader = stage.shader(&format!("@group(0) @binding(0) {declaration}\n{body}"));
        let picture = stage.draw(|canvas| canvas.post_process(shader, &[0.5, 0.75, 0.25]));
        assert_near(picture.pixel(0, 0), Color::rgb(0, 128, 0));
    }
}

#[test]
fn a_derivative_in_a_varying_branch_is_accepted() {
    let Some(mut stage) = Stage::new(2, 2) else { return };
    let shader = stage.shader(
        "fn fragment(in: Fragment) -> vec4f {
            if in.uv.x >= 0.0 { return vec4f(2.0 * fwidth(in.uv.x), 0.0, 0.0, 1.0); }
            return in.color;
        }",
    );
    assert_eq!(stage.draw(|canvas| canvas.post_process(shader, &[])).pixel(0, 0), Color::rgb(255, 0, 0));
}
