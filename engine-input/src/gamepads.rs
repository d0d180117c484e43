use std::collections::BTreeMap;
use std::time::Duration;

use engine_core::input::{InputEvent, PadButton, PadEvent, PadId, Stick};
use engine_core::math::vec2;
use engine_core::{Config, TimedEvent};
use gilrs::ev::filter::{Filter, Jitter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat};
use gilrs::{Axis, Button, EventType, Gamepad, GamepadId, Gilrs, GilrsBuilder};

use crate::Pads;

/// Real pads, through gilrs.
pub struct Gamepads {
    /// An effect stops when it is dropped.
    effects: BTreeMap<u32, Effect>,
    /// Pads that were there before the start, for which not every platform sends an event.
    unannounced: Vec<TimedEvent>,
    gilrs: Option<Gilrs>,
}

impl Pads for Gamepads {
    fn open(config: &Config) -> Self {
        // The default filters include a dead zone of the driver's choosing.
        let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
        let gilrs = if config.headless {
            None
        } else {
            builder.build().inspect_err(|error| log::info!("pads are not available: {error}")).ok()
        };
        let present = gilrs.iter().flat_map(Gilrs::gamepads);
        let unannounced = present.map(|(id, pad)| InputEvent::Pad(pad_id(id), connected(pad)).into());
        Self { effects: BTreeMap::new(), unannounced: unannounced.collect(), gilrs }
    }

    fn poll(&mut self, events: &mut Vec<TimedEvent>) {
        events.append(&mut self.unannounced);
        let Some(gilrs) = &mut self.gilrs else { return };
        while let Some(event) =
            gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs).filter_ev(&Jitter::new(), gilrs)
        {
            gilrs.update(&event);
            let translated = translate(event.event, gilrs.gamepad(event.id));
            events.extend(translated.map(|what| InputEvent::Pad(pad_id(event.id), what).into()));
        }
    }

    fn rumble(&mut self, pad: PadId, strength: f32, duration: Duration) {
        let Some(gilrs) = &mut self.gilrs else { return };
        let Some((id, _)) = gilrs.gamepads().find(|(id, _)| pad_id(*id) == pad) else { return };
        let magnitude = (strength * f32::from(u16::MAX)) as u16;
        let effect = EffectBuilder::new()
            .add_effect(BaseEffect { kind: BaseEffectType::Strong { magnitude }, ..BaseEffect::default() })
            .add_effect(BaseEffect { kind: BaseEffectType::Weak { magnitude }, ..BaseEffect::default() })
            .repeat(Repeat::For(duration.into()))
            .gamepads(&[id])
            .finish(gilrs);
        match effect.and_then(|effect| effect.play().map(|()| effect)) {
            Ok(effect) => drop(self.effects.insert(pad.0, effect)),
            Err(error) => log::debug!("rumble: {error}"),
        }
    }
}

fn pad_id(id: GamepadId) -> PadId {
    PadId(usize::from(id) as u32)
}

fn connected(pad: Gamepad) -> PadEvent {
    PadEvent::Connected { name: pad.name().into(), rumbles: pad.is_ff_supported() }
}

fn translate(event: EventType, pad: Gamepad) -> Option<PadEvent> {
    // gilrs has y up.
    let stick = |stick, x, y| PadEvent::Stick(stick, vec2(pad.value(x), -pad.value(y)));
    Some(match event {
        EventType::Connected => connected(pad),
        EventType::Disconnected => PadEvent::Disconnected,
        // Digital buttons send this too, beside their pressed and released events.
        EventType::ButtonChanged(button, value, _) => PadEvent::Button(pad_button(button)?, value),
        EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
            stick(Stick::Left, Axis::LeftStickX, Axis::LeftStickY)
        }
        EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => {
            stick(Stick::Right, Axis::RightStickX, Axis::RightStickY)
        }
        EventType::AxisChanged(Axis::LeftZ, value, _) => trigger(pad, Button::LeftTrigger2, value)?,
        EventType::AxisChanged(Axis::RightZ, value, _) => trigger(pad, Button::RightTrigger2, value)?,
        _ => return None,
    })
}

/// A Linux pad that gilrs has no mapping for reports its triggers as the Z axes, from -1 at rest
/// (`Mapping::default` and `axis_value` in gilrs). On a pad with no other right stick, they are that stick.
fn trigger(pad: Gamepad, button: Button, value: f32) -> Option<PadEvent> {
    let is_trigger = pad.button_code(button).is_none() && pad.axis_code(Axis::RightStickX).is_some();
    pad_button(button).filter(|_| is_trigger).map(|button| PadEvent::Button(button, (value + 1.0) / 2.0))
}

fn pad_button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::Mode => PadButton::Home,
        Button::LeftThumb => PadButton::LeftStickClick,
        Button::RightThumb => PadButton::RightStickClick,
        Button::C | Button::Z | Button::Unknown => return None,
    })
}
