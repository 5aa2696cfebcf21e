//! What a project calls the values and the tiles of its layers.

use std::path::Path;

use moonring_core::{Budget, Result};
use rustc_hash::FxHashMap;

use super::super::files::Files;
use super::super::json;
use super::super::scene::Field;
use super::super::tree::Node;

#[derive(Default)]
pub(super) struct Definitions {
    /// The name and the group of each value, by its layer's name.
    pub(super) values: FxHashMap<String, FxHashMap<u32, [String; 2]>>,
    /// By their uids.
    pub(super) tilesets: FxHashMap<String, Tileset>,
    pub(super) assumptions: Vec<String>,
}

#[derive(Default)]
pub(super) struct Tileset {
    pub(super) name: String,
    /// Each tile's `tag`s, which are values of an enum, and its `customData`.
    pub(super) fields: FxHashMap<u32, Vec<Field>>,
}

impl Definitions {
    pub(super) fn new(project: Node) -> Result<Self> {
        let definitions = project.get("defs");
        let mut all = Self::default();
        let name = |node: Node| node.get("identifier").text().map(str::to_owned);
        for layer in definitions.get("layers").items()? {
            let mut groups = FxHashMap::default();
            for group in layer.get("intGridValuesGroups").items()? {
                groups.insert(group.get("uid").scalar().into_owned(), name(group)?);
            }
            let values = all.values.entry(name(layer)?).or_default();
            for value in layer.get("intGridValues").items()? {
                let group = groups.get(&*value.get("groupUid").scalar()).cloned();
                values.insert(
                    value.need("value")?.natural()?,
                    [name(value)?, group.unwrap_or_default()],
                );
            }
        }
        for set in definitions.get("tilesets").items()? {
            let mut tileset = Tileset { name: name(set)?, ..Tileset::default() };
            for tag in set.get("enumTags").items()? {
                for &tile in &*tag.get("tileIds").naturals()? {
                    let field = Field::new("tag", tag.need("enumValueId")?.text()?);
                    tileset.fields.entry(tile).or_default().push(field);
                }
            }
            for data in set.get("customData").items()? {
                let field = Field::new("customData", data.get("data").text()?);
                tileset.fields.entry(data.get("tileId").natural()?).or_default().push(field);
            }
            all.tilesets.insert(set.get("uid").scalar().into_owned(), tileset);
        }
        Ok(all)
    }

    /// Those of the project near a level's own file that lists it.
    pub(super) fn of_level(path: Option<&Path>, files: &Files, budget: &Budget) -> Result<Self> {
        let name = path.and_then(Path::file_name).unwrap_or_default().to_string_lossy();
        for project in path.map(|path| files.nearest(path, ".ldtk")).unwrap_or_default() {
            let read = |text: &str| {
                if text.contains(&*name) {
                    Self::new(json::parse(text, "LDtk project", budget)?.root(text)).map(Some)
                } else {
                    Ok(None)
                }
            };
            if let Some(found) = files.read(&project, budget, read)? {
                return Ok(found);
            }
        }
        let assumption = "this LDtk level is read without its project, which names its values and \
            tiles; read the `.ldtk` file, or keep it in the folder above";
        Ok(Self { assumptions: vec![assumption.to_owned()], ..Self::default() })
    }
}
