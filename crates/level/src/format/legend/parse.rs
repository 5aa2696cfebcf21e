//! A legend's TOML.

use std::path::Path;
use std::sync::Arc;

use moonring_core::encoding::body;
use moonring_core::text::quoted;
use moonring_core::{Budget, Error, Result};
use rustc_hash::FxHashSet;
use toml::de::DeTable;

use super::super::files::Files;
use super::item::{Item, items};
use super::meaning::{Cut, GraphTables, KeyRule, Legend};
use super::pattern::Pattern;
use super::role::Role;
use super::rule::{Cover, Labels, Rule, Trait};

/// The newest version of the format that this release reads.
const VERSION: u64 = 3;

const FIELDS: &[&str] = &[
    "version",
    "goal",
    "strict",
    "draft",
    "start",
    "exit",
    "world",
    "titles",
    "ignore",
    "background",
    "separator",
    "cell_width",
    "separate_doors",
    "glyphs",
    "bind",
    "rooms",
    "room-labels",
    "passage-labels",
    "keys",
    "flags",
    "conditions",
    "groups",
    "xsb",
    "win",
    "warp",
];

const BUILT_IN: [(&str, &str); 3] = [
    ("sokoban", include_str!("../../../../../examples/legends/sokoban.toml")),
    ("vglc", include_str!("../../../../../examples/legends/vglc.toml")),
    ("generated", include_str!("../../../../../examples/legends/generated.toml")),
];

impl Legend {
    /// The legend in a TOML text.
    ///
    /// # Errors
    /// If it is not TOML, has an unknown field or role, or is of a newer version.
    pub fn parse(toml: &str) -> Result<Self> {
        legend(body(toml), &Budget::new())
    }

    /// The legend in a TOML file.
    ///
    /// # Errors
    /// As for [`Self::parse`], or if the file cannot be read.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::load(path.as_ref(), &Budget::new())
    }

    /// [`Self::read`] within a budget.
    #[doc(hidden)]
    pub fn load(path: &Path, budget: &Budget) -> Result<Self> {
        let mut legend = Files::Disk.read(path, budget, |text| legend(text, budget))?;
        Arc::make_mut(&mut legend.logic).origin.file = Some(path.display().to_string());
        Ok(legend)
    }

    /// A built-in legend: `sokoban` for XSB collections, `vglc` for the Video Game Level Corpus's Zelda dungeons, or `generated`
    /// for the glyphs that a `Generator` adds.
    #[must_use]
    pub fn named(name: &str) -> Option<Self> {
        let (_, toml) = BUILT_IN.iter().find(|legend| legend.0.eq_ignore_ascii_case(name))?;
        Self::parse(toml).ok()
    }

    /// For the front ends: the built-in legend of this name, or else the file. A built-in name means
    /// the same in every folder; a file of that name is `./vglc`.
    #[doc(hidden)]
    pub fn find(path: &Path, budget: &Budget) -> Result<Self> {
        let name = path.to_string_lossy();
        if let Some(legend) = Self::named(&name) {
            return Ok(legend);
        }
        if !path.exists() {
            let names = BUILT_IN.map(|legend| legend.0).join(", ");
            let cause = format!("is neither a file nor a built-in legend ({names})");
            return Err(Error::invalid(format!("{} {cause}", quoted(&name))));
        }
        Self::load(path, budget)
    }
}

fn legend(text: &str, budget: &Budget) -> Result<Legend> {
    // The parser of TOML cannot be stopped, so what it will take is reckoned from the punctuation.
    let bytes = |byte| match byte {
        b'[' | b'{' | b'.' => 1200,
        b'=' | b',' => 300,
        b' ' | b'\n' | b'\r' | b'#' => 60,
        _ => 4,
    };
    budget.ensure_room(text.bytes().map(bytes).fold(0, usize::saturating_add))?;
    let text = &moonring_core::text::lines(text).collect::<Vec<_>>().join("\n");
    let table = DeTable::parse(text).map_err(|error| {
        let cause = format!("the legend is not valid TOML: {}", error.message().trim());
        Error::invalid(cause).at_offset(text, error.span().map_or(0, |span| span.start))
    })?;
    let items = items(text, table.get_ref());
    if let Some(version) = items.iter().find(|item| item.name.eq_ignore_ascii_case("version")) {
        version.check_version(VERSION)?;
    }
    let mut legend = Legend::default();
    let mut graphs = GraphTables::default();
    let mut keys = Vec::new();
    for item in items {
        match item.field(FIELDS)? {
            "goal" => legend.goal = Some(item.string()?.parse().map_err(|e| item.at_value(e))?),
            "background" => legend.is_walled = Some(item.choice(&["floor", "wall"])? == "wall"),
            "draft" => legend.is_draft = item.flag()?,
            "start" => legend.starts = item.cells()?,
            "exit" => legend.exits = item.cells()?,
            "world" => legend.is_world = item.flag()?,
            "titles" => legend.has_titles = item.flag()?,
            "ignore" => legend.ignored = item.texts()?.into(),
            field @ ("flags" | "conditions" | "groups" | "win" | "warp") => {
                Arc::make_mut(&mut legend.logic).read(field, item)?;
            }
            "xsb" => legend.is_xsb = item.flag()?,
            "strict" => legend.is_strict = item.flag()?,
            "separate_doors" => legend.separate_doors = Some(item.flag()?),
            "separator" | "cell_width" if legend.cut.is_some() => {
                return Err(
                    item.at_name(Error::invalid("give `separator` or `cell_width`, not both"))
                );
            }
            "separator" => legend.cut = Some(separator(item)?),
            "cell_width" => legend.cut = Some(width(item)?),
            "glyphs" => {
                for glyph in item.table()? {
                    budget.check()?;
                    let roles = glyph.roles("a glyph", |role| {
                        !matches!(role, Role::Switch | Role::Template(_))
                    })?;
                    let glyphs = Arc::make_mut(&mut legend.glyphs);
                    glyphs.set(glyph.name, roles).map_err(|error| glyph.at_name(error))?;
                }
            }
            "bind" => {
                let rules =
                    item.members().into_iter().map(|item| budget.check().map(|()| rule(item))?);
                legend.rules = rules.collect::<Result<_>>()?;
            }
            "rooms" => graphs.rooms = labels(item, "a room", Role::fits_room)?,
            "room-labels" => graphs.room_labels = labels(item, "a room", Role::fits_room)?,
            "passage-labels" => {
                graphs.passage_labels = labels(item, "a passage", Role::fits_passage)?;
            }
            "keys" => keys = item.table()?.into_iter().map(key).collect::<Result<_>>()?,
            _ => {}
        }
    }
    Arc::make_mut(&mut legend.logic).origin.text.clone_from(text);
    let tables = [&graphs.rooms, &graphs.room_labels, &graphs.passage_labels];
    let roles = tables.iter().flat_map(|table| &table.0).flat_map(|label| &label.1);
    let roles = roles.chain(legend.rules.iter().flat_map(|rule| &rule.roles));
    let mentioned: FxHashSet<&str> =
        roles.chain(legend.glyphs.all_roles()).flat_map(Role::kinds).collect();
    for rule in &mut keys {
        rule.is_mentioned = mentioned.contains(&*rule.kind);
    }
    Ok(Legend { graphs: graphs.into(), keys: keys.into(), ..legend })
}

fn separator(item: Item) -> Result<Cut> {
    match item.string()? {
        text if text.is_empty() || text.contains(['\n', '\r']) => {
            Err(item.expected("what stands between two cells of a row"))
        }
        text if text.trim().is_empty() => Ok(Cut::Separator(text.chars().take(1).collect())),
        text => Ok(Cut::Separator(text.trim().to_owned())),
    }
}

fn width(item: Item) -> Result<Cut> {
    match item.whole()? {
        width @ 1..=100 => Ok(Cut::Width(width as usize)),
        _ => Err(item.expected("from 1 to 100")),
    }
}

fn labels(item: Item, noun: &str, fits: fn(&Role) -> bool) -> Result<Labels> {
    let label = |label: Item| Ok((Pattern::exact_case(label.name), label.roles(noun, fits)?));
    item.table()?.into_iter().map(label).collect::<Result<_>>().map(Labels)
}

fn rule(item: Item) -> Result<Rule> {
    let mut rule = Rule::default();
    let known =
        Trait::NAMED.map(|named| named.0).into_iter().chain(["fields", "role", "cells", "ignore"]);
    let known: Vec<_> = known.collect();
    let test = |wanted, item: Item| -> Result<_> {
        Ok((wanted, item.texts()?.iter().map(|text| Pattern::any_case(text)).collect()))
    };
    for setting in item.table()? {
        match setting.field(&known)? {
            "role" => rule.set_roles(setting.roles("a thing", |_| true)?),
            "ignore" => {
                rule.read.extend(setting.texts()?.iter().map(|text| Pattern::any_case(text)));
            }
            "cells" => {
                let is_all = setting.choice(&["all", "centre", "center"])? == "all";
                rule.cover = Some(if is_all { Cover::All } else { Cover::Centre });
            }
            "fields" => {
                for field in setting.table()? {
                    rule.read.push(Pattern::name(field.name));
                    rule.tests.push(test(Trait::Field(field.name.to_owned()), field)?);
                }
            }
            name => {
                if name == "layer" {
                    rule.layers = setting.texts()?;
                    rule.layers.retain(|layer| Pattern::any_case(layer).literal().is_some());
                }
                rule.tests.push(test(Trait::called(name), setting)?);
            }
        }
    }
    if rule.roles.is_empty() {
        return Err(item.at_value(Error::invalid("this [[bind]] has no `role`")));
    }
    Ok(rule)
}

fn key(item: Item) -> Result<KeyRule> {
    Ok(KeyRule { kind: item.name.to_owned(), spent: item.setting("spent")?, is_mentioned: false })
}
