//! Draws the dungeon, once for each player at this machine.

use super::*;

const DARK: Color = Color::hex(0x0b0a14);
const GLOOM: Color = Color::hex(0x52507c);
const FLAME: Color = Color::hex(0xffa850);
const SHINING: [Kind; 4] = [Kind::Torch, Kind::Orb, Kind::Slash, Kind::Blast];

impl World {
    pub fn draw(&self, canvas: &mut Canvas, view: &View) {
        canvas.clear(DARK);
        let mut cameras: Vec<_> = self.heroes_at(view.net).map(|hero| hero.camera.blended(view)).collect();
        cameras.extend(cameras.is_empty().then(|| Camera::at(self.hearth - vec2(28.0, 0.0))));
        for (camera, area) in cameras.iter().zip(canvas.screen().rect().columns(cameras.len())) {
            canvas.set_camera(camera.viewport(area.grow(1.0 - cameras.len() as f32)));
            let lights: Vec<_> = self.lights(view).collect();
            let lighting = Lighting::new(GLOOM, &lights).coarseness(canvas.screen().scale() as u32);
            lighting.shadows(&[&self.shadows]).wall_depth(14.0).draw(canvas, |canvas| {
                canvas.map(&self.map, view.time.elapsed());
                self.draw_cast(canvas, view, false);
            });
            self.draw_cast(canvas, view, true);
            self.sparks.draw(canvas, view);
            self.fog.draw(canvas, DARK);
        }
        canvas.screen_space();
    }

    fn lights(&self, view: &View) -> impl Iterator<Item = Light> {
        let lanterns = self.heroes.iter().flatten().map(|hero| Light::point(hero.at.blended(view), 110.0));
        let flames = self.things.iter().filter_map(|thing| {
            let (radius, color) = match thing.kind {
                Kind::Torch => (110.0, FLAME),
                Kind::Fire | Kind::Blast => (150.0, FLAME),
                Kind::Orb | Kind::Warden | Kind::Fuse => (28.0, Color::hex(0xff5060)),
                _ => return None,
            };
            let at = thing.at.blended(view) + vec2(0.0, 3.0);
            let flicker = 0.8 + 0.07 * sin(11.0 * view.time.elapsed().as_secs_f32() + at.x);
            Some(Light::point(at, radius).color(color).intensity(flicker))
        });
        lanterns.map(|light| light.color(Color::hex(0xffe0b0)).intensity(0.55)).chain(flames)
    }

    /// Either what shines by itself, or the rest.
    fn draw_cast(&self, canvas: &mut Canvas, view: &View, shining: bool) {
        canvas.set_layer(i32::from(!shining));
        canvas.set_y_sort(!shining);
        let flash = |wait: Cooldown| Color::WHITE.with_alpha(1.0 - (2.0 * wait.fraction()).min(1.0));
        for thing in self.things.iter().filter(|thing| SHINING.contains(&thing.kind) == shining) {
            let sprite = thing.look.sprite(view, thing.at.blended(view)).flash(flash(thing.flash));
            let angle = if thing.kind == Kind::Slash { thing.velocity.to_angle() } else { 0.0 };
            canvas.sprite(sprite.rotation(angle).flip_x(!shining && thing.velocity.x < 0.0));
        }
        for hero in self.heroes.iter().flatten().filter(|_| !shining) {
            let sprite = hero.look.sprite(view, hero.at.blended(view));
            canvas.sprite(sprite.flip_x(hero.facing.x < 0.0).flash(flash(hero.grace)));
        }
    }
}
