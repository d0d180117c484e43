use crate::assets::{Assets, Image};
use crate::canvas::{Camera, Canvas, Color, Screen, Sprite};
use crate::math::{Rect, uvec2, vec2};
use crate::render::{Presentation, RenderSystem};
use crate::testing::{FakeAssets, FakeWindow};
use crate::window::{Display, WindowSystem};

/// The contract of a [`RenderSystem`] that was started without a window.
pub fn render(renderer: &mut dyn RenderSystem) {
    let (mut canvas, mut assets) = (Canvas::default(), FakeAssets::default());
    let image = assets.add_image(Image::blank(uvec2(4, 4))).expect("the fake takes any image");

    for (sprites, size) in
        [(0, uvec2(64, 64)), (3, uvec2(64, 64)), (10_000, uvec2(33, 57)), (1, uvec2(64, 64))]
    {
        let display = Display { size, ..FakeWindow::default().display() };
        canvas.begin(Screen::new(size, 1.0), &assets);
        (0..sprites).for_each(|_| canvas.sprite(Sprite::new(image, vec2(8.0, 8.0))));
        canvas.circle(vec2(8.0, 8.0), 4.0, Color::RED);
        canvas.text("ab", vec2(0.0, 0.0));
        let presentation = renderer.render(&canvas, &mut assets, &display).expect("a valid frame renders");
        assert_eq!(presentation, Presentation::Shown, "without a window, no frame is skipped");
        assert_eq!(
            renderer.stats().sprites,
            sprites + 3,
            "the latest frame's sprites, shapes and glyphs count"
        );
    }

    assets.images.clear();
    assets.revision += 1;
    let display = FakeWindow::default().display();
    canvas.begin(Screen::new(display.size, 1.0), &assets);
    canvas.sprite(Sprite::new(image, vec2(8.0, 8.0)));
    renderer.render(&canvas, &mut assets, &display).expect("an image that is gone is no error");
    assert_eq!(renderer.stats(), Default::default(), "an empty frame costs nothing");
}

/// The further contract of a [`RenderSystem`] that can capture pictures.
pub fn render_pixels(renderer: &mut dyn RenderSystem) {
    let (mut canvas, mut assets) = (Canvas::default(), FakeAssets::default());
    let screen = Screen::new(uvec2(50, 20), 2.0);
    let corner =
        |color| Image::from_fn(uvec2(2, 2), |at| if at == uvec2(0, 0) { color } else { Color::TRANSPARENT });
    let image = assets.add_image(corner(Color::GREEN)).expect("the fake takes any image");

    for color in [Color::GREEN, Color::YELLOW] {
        assets.revision += 1;
        assets.images[image] = (corner(color), assets.revision);
        canvas.begin(screen, &assets);
        canvas.clear(Color::BLUE);
        canvas.set_layer(1);
        canvas.rect(Rect::new(0.0, 0.0, 4.0, 4.0), Color::RED);
        canvas.set_layer(0);
        canvas.text("ab", vec2(0.0, 0.0)).size(4.0);
        canvas.set_camera(Camera::at(vec2(100.0, 100.0)).zoom(0.5));
        canvas.sprite(Sprite::new(image, vec2(101.0, 101.0)));

        let picture = renderer.capture(&canvas, &mut assets).expect("a valid frame is captured");
        assert_eq!(picture.size, screen.window_size(), "a capture is as large as the window");
        assert_eq!(picture.pixel(49, 19), Color::BLUE, "the background");
        assert_eq!(picture.pixel(7, 7), Color::RED, "a higher layer covers a later call");
        assert_eq!(picture.pixel(8, 7), Color::WHITE, "text follows the scale factor");
        assert_eq!(picture.pixel(25, 10), color, "the camera centres on its position; images are current");
        assert_eq!(picture.pixel(26, 11), Color::BLUE, "a transparent texel shows what is beneath it");
    }
}
