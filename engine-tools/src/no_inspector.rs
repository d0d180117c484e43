//! What stands in for the inspector in a build without it.

use engine_core::{Engine, GameLogic, Result};

use crate::Director;
use crate::director::{Rewinder, refuse_orders};
use crate::world::Refit;

#[derive(Default)]
pub struct Inspector {}

impl Inspector {
    pub fn take_input(&mut self, _: &Director, _: &mut Engine) {}

    pub fn draw(&mut self, _: &Director, _: &mut Engine, _: &mut dyn GameLogic) {}

    pub fn hand_over(&self, _: &Director, _: &mut Engine, _: &mut dyn GameLogic) -> Vec<u8> {
        Vec::new()
    }

    pub fn inherit(&mut self, _: &[u8], _: Option<&Refit>, _: &mut Engine) {}
}

#[derive(Default)]
pub struct Scrubber {}

impl Scrubber {
    pub fn lend_tweaks(&self) {}

    pub fn is_with_rewinder(&self) -> bool {
        true
    }

    pub fn begin_frame(&mut self, _: &mut Rewinder, _: &mut Engine, _: &mut dyn GameLogic) -> Result {
        Ok(())
    }

    pub fn after_frame_update(
        &mut self,
        _: bool,
        _: &mut Rewinder,
        engine: &mut Engine,
        _: &mut dyn GameLogic,
    ) -> Result {
        refuse_orders(engine)
    }

    pub fn begin_step(
        &mut self,
        _: bool,
        _: &mut Rewinder,
        _: &mut Engine,
        _: &mut dyn GameLogic,
    ) -> Result<Option<bool>> {
        Ok(None)
    }

    pub fn end_step(&mut self, _: &mut Rewinder, _: &mut Engine, _: &mut dyn GameLogic) -> bool {
        false
    }
}
