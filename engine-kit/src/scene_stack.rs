use serde::{Deserialize, Serialize};

/// The screens that a player has opened, one over another. It is never empty.
///
/// A scene is any value, usually an enum that the hooks `match` on.
///
/// ```
/// # use engine_kit::prelude::*;
/// #[derive(Debug, PartialEq)]
/// enum Scene { Title, Playing, Paused }
///
/// let mut scenes = SceneStack::new(Scene::Title);
/// scenes.replace(Scene::Playing);
/// scenes.push(Scene::Paused);
/// scenes.pop();
/// assert_eq!(scenes.top(), &Scene::Playing);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SceneStack<S> {
    below: Vec<S>,
    top: S,
}

impl<S> SceneStack<S> {
    /// With one scene.
    pub const fn new(first: S) -> Self {
        Self { below: Vec::new(), top: first }
    }

    /// The scene that the player is in.
    pub fn top(&self) -> &S {
        &self.top
    }

    /// Opens `scene` over the present one.
    pub fn push(&mut self, scene: S) {
        let covered = self.replace(scene);
        self.below.push(covered);
    }

    /// Closes the top scene and returns it. The last one stays, and gives `None`.
    pub fn pop(&mut self) -> Option<S> {
        self.below.pop().map(|uncovered| self.replace(uncovered))
    }

    /// Puts `scene` in the place of the top one, and returns that.
    pub fn replace(&mut self, scene: S) -> S {
        std::mem::replace(&mut self.top, scene)
    }

    /// Closes every scene, and opens `scene`.
    pub fn reset(&mut self, scene: S) {
        self.below.clear();
        self.top = scene;
    }

    /// All scenes from the bottom up: the order to draw them in.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &S> {
        self.below.iter().chain([&self.top])
    }
}
