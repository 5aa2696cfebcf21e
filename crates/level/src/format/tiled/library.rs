//! The tilesets and templates of maps, wherever they are kept.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use moonring_core::{Budget, Result};
use rustc_hash::FxHashMap;

use super::super::files::Files;
use super::super::input::Input;
use super::super::scene::Field;
use super::super::tree::Node;
use super::object::Object;
use super::properties::Project;
use super::tileset::{FLAGS, Tile, Tileset};
use super::xml::parse;

pub(super) struct Library<'a> {
    budget: &'a Budget,
    pub(super) project: Project,
    /// Whether the map is a file with no project in its folder or above.
    pub(super) lacks_project: bool,
    pub(super) assumptions: Vec<String>,
    files: Files,
    read: FxHashMap<PathBuf, Rc<Tileset>>,
    /// Those of the current map, by their first numbers.
    tilesets: BTreeMap<u32, Rc<Tileset>>,
    templates: FxHashMap<String, Rc<(Object, Option<Tile>)>>,
    folder: PathBuf,
}

impl<'a> Library<'a> {
    /// For the maps of this file.
    pub(super) fn new(input: &Input, budget: &'a Budget) -> Self {
        let mut assumptions = Vec::new();
        let files = input.files().clone();
        let near = |path| Project::near(path, &files, &mut assumptions, budget);
        let project = input.path.as_deref().map(near);
        Self {
            budget,
            lacks_project: matches!(project, Some(None)),
            project: project.flatten().unwrap_or_default(),
            assumptions,
            files,
            read: FxHashMap::default(),
            tilesets: BTreeMap::new(),
            templates: FxHashMap::default(),
            folder: PathBuf::new(),
        }
    }

    /// The properties of the current map's tilesets themselves.
    pub(super) fn fields(&self) -> impl Iterator<Item = &Field> {
        self.tilesets.values().flat_map(|tileset| &tileset.fields)
    }

    /// Turns to a map, which lies in `folder`.
    pub(super) fn open(&mut self, map: Node, folder: &Path) -> Result<()> {
        self.tilesets.clear();
        self.templates.clear();
        folder.clone_into(&mut self.folder);
        for listed in map.get("tilesets").items()? {
            let tileset = self.tileset(listed, folder)?;
            self.tilesets.insert(listed.get("firstgid").natural()?.max(1), tileset);
        }
        Ok(())
    }

    fn tileset(&mut self, listed: Node, folder: &Path) -> Result<Rc<Tileset>> {
        let Some(name) = listed.get("source").some() else {
            return Tileset::new(listed, &self.project).map(Rc::new);
        };
        let path =
            self.files.locate(folder, name.text()?, "tileset").map_err(|error| listed.at(error))?;
        let identity = self.files.identity(&path);
        if let Some(tileset) = self.read.get(&identity) {
            return Ok(Rc::clone(tileset));
        }
        let tileset = self.files.read(&path, self.budget, |text| {
            Tileset::new(
                parse(text, "tileset", self.budget)?.in_file(Some(&path)).root(text),
                &self.project,
            )
        })?;
        Ok(Rc::clone(self.read.entry(identity).or_insert(Rc::new(tileset))))
    }

    /// The tile that a number of the map stands for.
    pub(super) fn tile(&self, number: u32) -> Tile {
        let gid = number & !FLAGS;
        let flags = number & FLAGS;
        let found = self.tilesets.range(..=gid).next_back();
        let id = gid.saturating_sub(found.map_or(1, |found| *found.0));
        Tile {
            tileset: found.map(|found| Rc::clone(found.1)).unwrap_or_default(),
            id,
            gid: Some(gid),
            flags,
        }
    }

    /// The object of a template, with its tile if it has one.
    pub(super) fn template(&mut self, name: &str) -> Result<Rc<(Object, Option<Tile>)>> {
        if let Some(template) = self.templates.get(name) {
            return Ok(Rc::clone(template));
        }
        let path = self.files.locate(&self.folder, name, "template")?;
        let template = self.files.clone().read(&path, self.budget, |text| {
            let tree = parse(text, "template", self.budget)?.in_file(Some(&path));
            self.read_template(tree.root(text), path.parent().unwrap_or(&path))
        })?;
        Ok(Rc::clone(self.templates.entry(name.to_owned()).or_insert(Rc::new(template))))
    }

    fn read_template(&mut self, template: Node, folder: &Path) -> Result<(Object, Option<Tile>)> {
        let object = Object::new(template.need("object")?, &self.project)?;
        let (Some(listed), Some(number)) = (template.get("tileset").some(), object.gid) else {
            return Ok((object, None));
        };
        let id = (number & !FLAGS).saturating_sub(listed.get("firstgid").natural()?.max(1));
        let tileset = self.tileset(listed, folder)?;
        let in_map = self.tilesets.iter().find(|other| Rc::ptr_eq(other.1, &tileset));
        let gid = in_map.map(|(first, _)| first.saturating_add(id));
        Ok((object, Some(Tile { tileset, id, gid, flags: number & FLAGS })))
    }
}
