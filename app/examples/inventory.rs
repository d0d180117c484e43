//! A name field, a HUD, an inventory and a dialogue, for two players. Use the mouse, keys, pads or a finger.
//! All that they choose is input, so try `--sync-test`, `--record` or `--host`. With the argument `pixel`, it
//! runs at 320×180.

use engine_core::prelude::*;
use engine_kit::prelude::*;
use serde::{Deserialize, Serialize};

const GEMS: [(&str, Color); 3] =
    [("Ruby", Color::hex(0xff5a6e)), ("Jade", Color::hex(0x5fd68b)), ("Opal", Color::hex(0x8fc7ff))];

#[derive(Serialize, Deserialize)]
enum Order {
    Name(String),
    Swap(usize, usize),
    Sell(usize),
    Answer(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hero {
    pub name: String,
    pub bag: [Option<usize>; 8],
    pub gold: u32,
    pub is_talking: bool,
}

impl Hero {
    fn obey(&mut self, order: Order) {
        match order {
            Order::Name(name) => self.name = name,
            Order::Swap(one, other) if one.max(other) < self.bag.len() => self.bag.swap(one, other),
            Order::Swap(..) => {}
            Order::Sell(slot) => self.gold += self.bag.get_mut(slot).and_then(Option::take).map_or(0, |_| 1),
            Order::Answer(gem) => {
                if let Some(free) =
                    self.bag.iter_mut().find(|slot| slot.is_none()).filter(|_| self.is_talking)
                {
                    *free = (gem < GEMS.len()).then_some(gem);
                }
                self.is_talking = false;
            }
        }
    }
}

/// What one player at this machine has open. It is no part of the state.
#[derive(Default)]
pub(crate) struct Screens {
    pub ui: Ui,
    pub name: String,
    pub is_bag_open: bool,
}

pub(crate) struct Inventory {
    pub heroes: [Hero; 2],
    pub screens: [Screens; 2],
    gems: [ImageId; 3],
}

fn cut_gem(color: Color) -> Image {
    let image = Image::from_fn(uvec2(14, 14), |texel| {
        let offset = texel.as_vec2() - 6.5;
        match offset.abs().element_sum() {
            7.5.. => Color::TRANSPARENT,
            ..3.5 => color.lerp(Color::WHITE, 0.45),
            _ => {
                color.lerp(Color::BLACK, 0.15 * f32::from(offset.x > 0.0) + 0.25 * f32::from(offset.y > 0.0))
            }
        }
    });
    Image { filter: Some(Filter::Nearest), ..image }
}

fn bag(ui: &mut Ui, hero: &Hero, gems: &[ImageId]) {
    ui.heading("Bag");
    ui.grid(4, |ui| {
        for (index, gem) in hero.bag.iter().enumerate() {
            let slot = ui.slot(index, gem.map(|gem| gems[gem])).tooltip(gem.map_or("", |gem| GEMS[gem].0));
            if let Some(from) = slot.dropped() {
                ui.send(&Order::Swap(from, index));
            } else if slot.chosen() {
                ui.send(&Order::Sell(index));
            }
        }
    });
    if let Some(from) = ui.button("Sell").tooltip("Drop a gem here").dropped() {
        ui.send(&Order::Sell(from));
    }
    ui.label(format_args!("{} closes", ButtonGlyph("bag"))).muted().centered();
}

impl GameLogic for Inventory {
    fn config() -> Config {
        let bindings = Bindings::new()
            .action("bag", (Key::I, PadButton::North))
            .action("talk", (Key::E, PadButton::West));
        Config { title: "Inventory".into(), bindings, ..Config::default() }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        let [ruby, jade, opal] = GEMS.map(|(_, color)| ctx.assets.add_image(cut_gem(color)));
        let hero = Hero { bag: std::array::from_fn(|slot| (slot < 2).then_some(slot)), ..Hero::default() };
        let screens =
            [0, 1].map(|local| Screens { ui: Ui::default().for_player(local), ..Screens::default() });
        Ok(Self { heroes: [hero.clone(), hero], screens, gems: [ruby?, jade?, opal?] })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        let has_second = ctx.input.player(1).has_pad();
        for (local, Screens { ui, name, is_bag_open }) in
            self.screens.iter_mut().enumerate().take(1 + usize::from(has_second))
        {
            let side = if has_second { [Anchor::Left, Anchor::Right][local] } else { Anchor::Center };
            ui.show(ctx, |ui, ctx| {
                let hero = &self.heroes[ui.player() % 2];
                if hero.name.is_empty() {
                    ui.panel("name", side, |ui| {
                        ui.heading("Who goes there?");
                        let is_entered = ui.text_field(name, 24).chosen();
                        if is_entered | ui.button("Begin").enabled(!name.is_empty()).chosen() {
                            ui.send(&Order::Name(name.clone()));
                        }
                    });
                    return;
                }
                ui.overlay("hud", [Anchor::TopLeft, Anchor::TopRight][local], |ui| {
                    ui.label(&hero.name);
                    ui.bar(hero.gold as f32 / 5.0).tooltip(format_args!("{} gold", hero.gold));
                    ui.label(format_args!("{} talks", ButtonGlyph("talk"))).muted();
                    *is_bag_open ^= ui.button("Open bag").chosen() || ctx.input.player(local).pressed("bag");
                });
                if *is_bag_open {
                    ui.panel("bag", side, |ui| bag(ui, hero, &self.gems));
                    *is_bag_open = !ui.back();
                }
                if hero.is_talking {
                    let key = ButtonGlyph("bag");
                    let offer = format_args!("Take a gem, {}, and press {key} to see it in your bag. The first one is free, and so are the rest.", hero.name);
                    if let Some(gem) = ui.ask(Some(self.gems[2]), "The jeweller", offer, GEMS.map(|gem| gem.0)) {
                        ui.send(&Order::Answer(gem));
                    }
                }
            });
        }
        Ok(())
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        for (number, hero) in self.heroes.iter_mut().enumerate() {
            let input = ctx.input.player(number);
            hero.is_talking |= input.pressed("talk");
            input.commands().into_iter().for_each(|order| hero.obey(order));
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        canvas.clear(Color::hex(0x2b3550));
        self.screens.iter().for_each(|screens| screens.ui.draw(canvas, view));
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("heroes", &mut self.heroes);
    }
}

fn main() -> std::process::ExitCode {
    app::run_with::<Inventory>(|config| {
        if config.args == ["pixel"] {
            (config.resolution, config.pixel_art) = (Resolution::Integer(uvec2(320, 180)), true);
        }
        Ok(())
    })
}
