//! Worlds: maps side by side, listed one by one or found by the numbers in their names.

use std::path::Path;

use moonring_core::{Budget, Error, Result};
use regex_lite::Regex;
use rustc_hash::FxHashMap;

use super::super::input::Input;
use super::super::json;
use super::super::scene::{Coverage, Scene};
use super::super::tree::Node;
use super::layers::{Maps, Member};

pub(super) fn members(input: &Input, budget: &Budget) -> Result<Vec<Member>> {
    let tree = json::parse(input.text(), "Tiled world", budget)?;
    let world = tree.root(input.text());
    let mut members = Vec::new();
    for map in world.get("maps").items()? {
        let name = map.need("fileName")?;
        let path = input
            .files()
            .locate(input.folder(), name.text()?, "map")
            .map_err(|error| name.at(error))?;
        members.push(Member::new(path, map.pair("x", "y")?));
    }
    for pattern in world.get("patterns").items()? {
        budget.check()?;
        members.extend(matching(pattern, input)?);
    }
    if members.is_empty() {
        return Err(Error::invalid("the Tiled world has no map"));
    }
    name_apart(&mut members, input.folder());
    Ok(members)
}

/// Ids begin with the name of their map, so namesakes get their folders, and then a number.
fn name_apart(members: &mut [Member], folder: &Path) {
    let mut counts = FxHashMap::<String, usize>::default();
    for member in &*members {
        *counts.entry(member.name.clone()).or_default() += 1;
    }
    let mut seen = FxHashMap::<String, usize>::default();
    for member in members.iter_mut().filter(|member| counts[&member.name] > 1) {
        let path = member.path.strip_prefix(folder).unwrap_or(&member.path).with_extension("");
        let name = path.to_string_lossy().replace('\\', "/");
        let number = seen.entry(name.clone()).or_default();
        *number += 1;
        member.name = if *number == 1 { name } else { format!("{name}#{number}") };
    }
}

fn matching(pattern: Node, input: &Input) -> Result<Vec<Member>> {
    let written = pattern.need("regexp")?;
    let regex = Regex::new(written.text()?).ok().filter(|regex| regex.captures_len() == 3);
    let regex = regex.ok_or_else(|| written.expected("a regular expression with two groups"))?;
    let factor = |name| pattern.get(name).some().map_or(Ok(1.0), Node::number);
    let factors = [factor("multiplierX")?, factor("multiplierY")?];
    let offset = pattern.pair("offsetX", "offsetY")?;
    let member = |name: String| {
        let groups = regex.captures(&name)?;
        let at = |axis: usize| {
            Some(groups.get(axis + 1)?.as_str().parse::<f64>().ok()? * factors[axis] + offset[axis])
        };
        Some(Member::new(input.folder().join(&name), [at(0)?, at(1)?]))
    };
    Ok(input.files().names_in(input.folder()).into_iter().filter_map(member).collect())
}

/// The gaps between the maps are wall. Each map numbers its own objects, so an id is `map:id`.
pub(super) fn join(input: &Input, members: &[Member], coverage: &mut Coverage) -> Result<Scene> {
    let budget = coverage.meter.budget;
    let mut maps = Maps::new(input, coverage);
    for member @ Member { path, .. } in members {
        budget.check()?;
        let folder = path.parent().unwrap_or(input.folder());
        let add = |text: &str| maps.add(text, folder, Some(member));
        input.files().read(path, budget, add)?;
    }
    Ok(maps.finish())
}
