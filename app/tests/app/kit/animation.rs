use engine_core::prelude::*;
use engine_kit::prelude::*;

const FEET: Vec2 = vec2(100.0, 100.0);

struct Walker(Animation, SheetId);

impl GameLogic for Walker {
    fn new(ctx: &mut Context) -> Result<Self> {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets/garden/gardener.aseprite");
        let sheet = ctx.assets.load_sheet(path)?;
        Ok(Self(Animation::new(sheet, "walk").pivot(vec2(0.5, 1.0)), sheet))
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        self.0.update(ctx);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        canvas.sprite(self.0.sprite(view, FEET));
    }
}

#[test]
fn animation_draws_each_frame_of_its_tag_standing_on_its_pivot() {
    let mut game = app::Harness::<Walker>::new().unwrap();
    let sheet = game.view().assets.sheet(game.game().1).unwrap().clone();
    let mut shown = Vec::new();
    for _ in 0..240 {
        game.advance(1).unwrap();
        let index = game.game().0.frame(&sheet);
        let (frame, quad) = (sheet.frames[index], game.parts_mut().0.canvas().0.records().quads[0]);
        let corner = FEET - sheet.size.as_vec2() * vec2(0.5, 1.0) + frame.offset;
        assert!((quad.position + quad.offset).distance(corner) < 1e-3);
        assert_eq!(vec2(quad.region[0].into(), quad.region[1].into()), frame.region.min);
        shown.push(index);
    }
    assert!(sheet.tag("walk").unwrap().frames.clone().all(|index| shown.contains(&index)));
}
