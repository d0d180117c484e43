//! The title, the HUD, the bag, the dialogue and the end. None of it is state: it reads the world and sends orders.

use super::*;

/// In the order of `Item`: each one's picture and text.
const ITEMS: [&str; 4] = ["potion", "bomb", "blade", "charm"];
const SKIN_CENTER: Rect = Rect::new(4.0, 4.0, 4.0, 4.0);
const MINIMAP: Minimap = Minimap { floor: Color::hex(0x3a3654), wall: Color::hex(0xb9a096), cell_size: 1.0 };

pub struct Screens {
    /// Anybody steers this one.
    pub menu: Ui,
    /// Each player's own, and whether their bag is open.
    pub huds: [(Ui, bool); 2],
    pub words: Languages,
    touch: TouchControls,
    is_paused: bool,
    name: String,
    images: [ImageId; 2],
    icons: [SheetId; 2],
}

impl Screens {
    pub fn new(ctx: &mut Context) -> Result<Self> {
        let images = ["delve/logo.png", "delve/hermit.png", "delve/panel.png", "delve/slot.png"];
        let [logo, portrait, panel, slot] = images.map(|path| ctx.assets.load_image(path));
        let icons = ["delve/items.aseprite", "delve/marks.aseprite"].map(|path| ctx.assets.load_sheet(path));
        let ([items, marks], font) = (icons, ctx.assets.load_font("delve/font.ttf")?);
        let [panel_skin, slot_skin] = [panel?, slot?].map(|skin| Some(NinePatch::new(skin, SKIN_CENTER)));
        let style = UiStyle { font: Some(font), size: Some(10.0), title_scale: 2.0, ..UiStyle::default() };
        let ui = Ui::new(UiStyle { panel_skin, slot_skin, button_skin: slot_skin, ..style });
        let touch = TouchControls::new().font(font).stick(WAYS).button("attack", "A").button("dash", "B");
        Ok(Self {
            huds: [0, 1].map(|local| (ui.clone().for_player(local).steered_by("walk", "attack"), false)),
            menu: ui,
            words: Languages::load(ctx, "delve/text", &["en", "fr"])?,
            touch: touch.button("use", "X").corner_button("pause", "II").corner_button("bag", "Y"),
            is_paused: false,
            name: String::new(),
            images: [logo?, portrait?],
            icons: [items?, marks?],
        })
    }

    pub fn update(&mut self, ctx: &mut Context, world: &World) {
        self.words.update(ctx);
        let hero = world.heroes_at(ctx.net).next();
        self.is_paused ^= hero.is_some() && !world.is_won && ctx.input.pressed("pause");
        let mut menu = std::mem::take(&mut self.menu);
        menu.show(ctx, |ui, ctx| match (hero.filter(|_| !self.is_paused), world.scene.cue()) {
            (None, _) => self.title(ui, ctx),
            (Some(_), _) if world.is_won => self.end(ui, ctx, world),
            (Some(hero), Some(&Cue::Say(line))) => self.dialogue(ui, hero, line),
            _ => {}
        });
        self.menu = menu;
        ctx.time.set_paused(self.is_paused);

        let is_playing = hero.is_some() && !self.is_paused && world.scene.is_finished() && !world.is_won;
        self.touch.update(ctx, is_playing);
        let is_split = world.heroes_at(ctx.net).count() > 1;
        let sides = if is_split { [Anchor::BottomLeft, Anchor::TopRight] } else { [Anchor::Center; 2] };
        for (local, (ui, is_open)) in self.huds.iter_mut().enumerate() {
            ui.show(ctx, |ui, ctx| {
                let Some(Some(hero)) = world.heroes.get(ui.player()).filter(|_| is_playing) else { return };
                let corner = [Anchor::TopLeft, Anchor::BottomRight][local];
                ui.overlay("hud", corner, |ui| hud(ui, &self.words, self.icons[1], hero, world));
                *is_open ^= ctx.input.player(local).pressed("bag");
                if *is_open {
                    ui.panel("bag", sides[local], |ui| bag(ui, &self.words, self.icons[0], hero)).width(14.0);
                    *is_open = !ui.back();
                }
            });
        }
        if self.menu.used() || self.huds.iter().any(|(ui, _)| ui.used()) {
            ctx.audio.play(sound("click"));
        }
    }

    /// It is the pause menu too.
    fn title(&mut self, ui: &mut Ui, ctx: &mut Context) {
        ui.panel("title", Anchor::Left, |ui| {
            ui.image(self.images[0]);
            if self.is_paused {
                self.is_paused = !(ui.button(self.words.get("resume")).chosen() || ui.back());
            } else {
                let can_continue = ctx.saves.has(SAVE) && ctx.net.status.players.is_empty();
                if can_continue && ui.button(self.words.get("continue")).chosen() {
                    ctx.timeline.load_world(SAVE);
                }
                ui.label(self.words.get("name")).muted();
                ui.text_field(&mut self.name, 12);
                if ui.button(self.words.get("start")).chosen() {
                    ui.send(&Order::Join(self.name.trim().into()));
                }
            }
            ui.button(self.words.get("language")).chosen().then(|| self.words.choose_next(ctx));
            ui.button(self.words.get("quit")).chosen().then(|| ctx.quit());
        });
    }

    fn dialogue(&self, ui: &mut Ui, hero: &Hero, line: usize) {
        let name = if hero.name.is_empty() { self.words.get("nameless") } else { &hero.name };
        let glyphs = ["attack", "dash", "bag"].map(|action| (action, ButtonGlyph(action).into()));
        let text = self.words.format(LINES[line], &[glyphs[0], glyphs[1], glyphs[2], ("name", name.into())]);
        let choices = ["potion-please", "bomb-please"].map(|key| self.words.get(key));
        let choices = choices.iter().filter(|_| line == GIFT_LINE);
        if let Some(choice) = ui.ask(Some(self.images[1]), self.words.get("hermit"), text, choices) {
            ui.send(&Order::Answer { line, choice });
        }
    }

    fn end(&self, ui: &mut Ui, ctx: &mut Context, world: &World) {
        let time = format!("{}:{:02}", world.seconds as u32 / 60, world.seconds as u32 % 60);
        let tally = [("time", (&time).into()), ("coins", world.coins.into()), ("falls", world.falls.into())];
        ui.panel("end", Anchor::Left, |ui| {
            ui.heading(self.words.get("end"));
            ui.label(self.words.format("tally", &tally)).centered();
            ui.button(self.words.get("again")).chosen().then(|| ui.send(&Order::Again));
            ui.button(self.words.get("quit")).chosen().then(|| ctx.quit());
        });
    }

    pub fn draw(&self, canvas: &mut Canvas, view: &View, world: &World) {
        for (ui, _) in &self.huds {
            if let (Some(area), Some(Some(hero))) = (ui.find("map"), world.heroes.get(ui.player())) {
                let goals = world.things.iter().filter(|it| matches!(it.kind, Kind::Brazier | Kind::Warden));
                let goals = goals.map(|goal| (goal.at.get(), Color::hex(0xf2802e)));
                let heroes = world.heroes.iter().flatten().map(|hero| (hero.at.get(), Color::WHITE));
                canvas.rect(area, Color::BLACK.with_alpha(0.5));
                MINIMAP.draw(canvas, area, &world.nav, &world.fog, hero.at.get(), goals.chain(heroes));
            }
            ui.draw(canvas, view);
        }
        self.menu.draw(canvas, view);
        self.touch.draw(canvas, view);
    }
}

fn hud(ui: &mut Ui, words: &Languages, marks: SheetId, hero: &Hero, world: &World) {
    let hearts = (0..hero.most_hearts()).map(|heart| if heart < hero.hearts { "heart" } else { "lost" });
    ui.row(|ui| {
        hearts.chain(["coin"]).for_each(|mark| _ = ui.image((marks, mark)));
        ui.label(format_args!("{}  {}", world.coins, hero.name));
    })
    .gap(0.1);
    match world.things.iter().find(|thing| thing.kind == Kind::Warden) {
        Some(warden) => ui.bar(warden.health as f32 / 30.0).color(Color::hex(0xe0405a)).width(6.4),
        None => ui.label(words.format("goal", &[("left", world.unlit.into())])),
    };
    ui.blank("map").size(6.4, 3.6);
}

fn bag(ui: &mut Ui, words: &Languages, icons: SheetId, hero: &Hero) {
    ui.grid(4, |ui| {
        for (number, item) in hero.bag.iter().enumerate() {
            let key = item.map(|item| ITEMS[item as usize]);
            let slot = ui.slot(number, key.map(|key| (icons, key)));
            let slot = slot.tooltip(key.map_or("", |key| words.get(key)));
            let order = slot.dropped().map(|from| Order::Swap(from, number));
            order.or(slot.chosen().then_some(Order::Use(number))).inspect(|order| ui.send(order));
        }
    });
    ui.label(words.format("bag-help", &[("use", ButtonGlyph("use").into())])).muted();
}
