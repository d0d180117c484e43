use engine_core::Result;
use engine_core::assets::{ImageLayer, LayerContent, MapLayer};
use engine_core::canvas::{Blend, Color};

use super::tilesets::Numbering;
use super::{Reader, properties};
use crate::limits::NESTING;
use crate::node::Node;

impl Reader<'_, '_> {
    /// Appends the layers of the map or of a group.
    pub(super) fn members(&mut self, parent: Node, group: Option<usize>, numbering: &Numbering) -> Result {
        if std::iter::successors(group, |index| self.layers[*index].group).count() >= NESTING {
            return Err(format!("groups are nested more than {NESTING} deep").into());
        }
        for node in parent.list(&["layer", "objectgroup", "imagelayer", "group"], "layers") {
            let name = node.text("name").unwrap_or_default();
            let layer =
                self.layer(node, group, numbering).map_err(|cause| format!("layer {name:?}: {cause}"))?;
            self.layers.push(MapLayer { name: name.into(), ..layer });
            if node.kind() == "group" {
                self.members(node, Some(self.layers.len() - 1), numbering)?;
            }
        }
        Ok(())
    }

    fn layer(&mut self, node: Node, group: Option<usize>, numbering: &Numbering) -> Result<MapLayer> {
        let top = MapLayer::new("", LayerContent::Group);
        let parent = group.map_or(&top, |index| &self.layers[index]);
        // Tiled shows no tint for a colour without its `#`.
        let tinted = node.text("tintcolor").is_some_and(|text| text.starts_with('#'));
        let tint = tinted
            .then(|| properties::color(node, "tintcolor"))
            .transpose()?
            .flatten()
            .unwrap_or(Color::WHITE);
        let opacity = Color::WHITE.with_alpha(node.number("opacity")?.unwrap_or(1.0));
        let blend = match node.text("mode") {
            None | Some("normal") => parent.blend,
            Some("add") => Blend::Additive,
            Some("multiply") => Blend::Multiply,
            Some(other) => {
                engine_core::warn_once!("a map layer's blend mode {other:?} is drawn as normal");
                parent.blend
            }
        };
        let class = node.text("class").unwrap_or_default();
        let mut layer = MapLayer {
            class: class.into(),
            group,
            visible: node.flag("visible")?.unwrap_or(true) && parent.visible,
            tint: parent.tint * tint * opacity,
            blend,
            offset: parent.offset + node.vector("offsetx", "offsety", 0.0)?,
            parallax: parent.parallax * node.vector("parallaxx", "parallaxy", 1.0)?,
            properties: self.with_defaults(class, &self.properties(node)?),
            ..top
        };
        layer.content = match node.kind() {
            "layer" | "tilelayer" => LayerContent::Tiles(self.tiles(node, numbering)?),
            "objectgroup" => self.objects(node, layer.offset, numbering)?,
            "imagelayer" => {
                let repeat_x = node.flag("repeatx")?.unwrap_or(false);
                let repeat_y = node.flag("repeaty")?.unwrap_or(false);
                let image = self.image(node)?;
                LayerContent::Image(image.map(|(image, size)| ImageLayer {
                    image,
                    region: None,
                    size: size.as_vec2(),
                    repeat_x,
                    repeat_y,
                }))
            }
            "group" => LayerContent::Group,
            other => return Err(node.invalid("type", other)),
        };
        Ok(layer)
    }
}
