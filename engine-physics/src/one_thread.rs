//! The web has no threads, and there rapier is built without rayon.

#[derive(Default)]
pub struct Threads {}

impl Threads {
    pub fn set_count(&mut self, _: usize) {}

    pub fn run(&mut self, _awake_bodies: usize, job: impl FnOnce()) {
        job();
    }
}
