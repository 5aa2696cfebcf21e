//! Custom properties, and the classes and enums that a project gives them.
//!
//! A map holds only what differs from the defaults of a class, and an enum may be saved as a
//! number, so a map alone does not say what its objects are.

use std::path::Path;

use moonring_core::text::{printable, quoted};
use moonring_core::{Budget, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::super::files::Files;
use super::super::json;
use super::super::scene::Field;
use super::super::tree::Node;

/// How deep the members of a class may be classes, for their defaults to count.
const MOST_NESTING: usize = 8;

#[derive(Default)]
pub(super) struct Project {
    classes: FxHashMap<String, Class>,
    /// The values of each enum that is saved as a number, and whether they are flags.
    enums: FxHashMap<String, (Vec<String>, bool)>,
}

#[derive(Default)]
struct Class {
    defaults: Vec<Field>,
    /// The type and the custom type of each member, which JSON leaves out of a map.
    types: FxHashMap<String, [String; 2]>,
}

/// Adds those of `others` whose names are not among `fields` yet.
pub(super) fn inherit(fields: &mut Vec<Field>, others: &[Field]) {
    let own: FxHashSet<String> = fields.iter().map(|field| field.name.clone()).collect();
    fields.extend(others.iter().filter(|field| !own.contains(&field.name)).cloned());
}

/// The type of a property, and its custom type.
fn types(property: Node<'_>) -> Result<[&str; 2]> {
    let custom = property.get("propertytype").some().unwrap_or(property.get("propertyType"));
    Ok([property.get("type").text()?, custom.text()?])
}

impl Project {
    /// The nearest project to a map. One that cannot be read becomes an assumption.
    pub(super) fn near(
        map: &Path,
        files: &Files,
        assumptions: &mut Vec<String>,
        budget: &Budget,
    ) -> Self {
        let paths = files.nearest(map, ".tiled-project");
        let Some(path) = paths.first() else { return Self::default() };
        let name = quoted(&path.file_name().unwrap_or_default().to_string_lossy());
        if paths.len() > 1 {
            assumptions.push(format!(
                "of several Tiled projects, {name} gives the classes; keep one in its folder"
            ));
        }
        files.read(path, budget, |text| Self::parse(text, path, budget)).unwrap_or_else(|error| {
            let cause = printable(error.message());
            assumptions.push(format!(
                "classes have no defaults, as {name} cannot be read ({cause}); mend it"
            ));
            Self::default()
        })
    }

    fn parse(text: &str, path: &Path, budget: &Budget) -> Result<Self> {
        let tree = json::parse(text, "Tiled project", budget)?.in_file(Some(path));
        let (all, mut project) = (tree.root(text).get("propertyTypes"), Self::default());
        for sort in all.items()?.filter(|sort| sort.get("storageType").scalar() == "int") {
            let values = sort.get("values").items()?.map(|value| value.scalar().into()).collect();
            project.enums.insert(
                sort.get("name").text()?.into(),
                (values, sort.get("valuesAsFlags").flag()?),
            );
        }
        // Each round finds the defaults of one more level of members that are classes.
        for _ in 0..MOST_NESTING {
            for sort in all.items()?.filter(|sort| sort.get("members").is_list()) {
                budget.check()?;
                let mut class =
                    Class { defaults: project.fields(sort.get("members"))?, ..Class::default() };
                for member in sort.get("members").items()? {
                    class.types.insert(
                        member.get("name").text()?.into(),
                        types(member)?.map(str::to_owned),
                    );
                }
                project.classes.insert(sort.get("name").text()?.into(), class);
            }
        }
        Ok(project)
    }

    pub(super) fn defaults(&self, class: &str) -> &[Field] {
        self.classes.get(class).map_or(&[], |class| &class.defaults)
    }

    /// The fields that a list of properties gives. The members of one that is a class are fields of
    /// their own, and the items of a list, or the flags of an enum, are fields of one name.
    pub(super) fn fields(&self, properties: Node) -> Result<Vec<Field>> {
        let (mut fields, mut classes) = (Vec::new(), Vec::new());
        if properties.some().is_some() {
            self.add("", ["class", ""], properties, &mut fields, &mut classes)?;
        }
        for class in classes {
            inherit(&mut fields, self.defaults(&class));
        }
        Ok(fields)
    }

    fn add(
        &self,
        name: &str,
        [sort, custom]: [&str; 2],
        value: Node,
        fields: &mut Vec<Field>,
        classes: &mut Vec<String>,
    ) -> Result<()> {
        let class = self.classes.get(custom);
        classes.extend(class.map(|_| custom.to_owned()));
        if value.is_object() {
            for member in value.members()? {
                let types = class.and_then(|class| class.types.get(member.name));
                let types =
                    types.map_or([""; 2], |[sort, custom]| [sort, custom].map(String::as_str));
                self.add(member.name, types, member, fields, classes)?;
            }
        } else if value.is_list() {
            if sort != "class" && value.items()?.len() == 0 {
                fields.push(Field::new(name, ""));
            }
            for item in value.items()? {
                let name = item.get("name").some().map_or(Ok(name), Node::text)?;
                let value = if item.is_object() { item.get("value") } else { item };
                self.add(name, types(item)?, value, fields, classes)?;
            }
        } else if sort != "class" {
            let is_link = sort.eq_ignore_ascii_case("object");
            let (node, value) = (value, value.scalar());
            let values = self.spelled(custom, &value);
            let values =
                values.unwrap_or_else(|| vec![if is_link && value == "0" { "" } else { &value }]);
            fields.extend(
                values.into_iter().map(|value| Field { is_link, ..Field::read(name, value, node) }),
            );
        }
        Ok(())
    }

    /// The names that the number of an enum stands for: at least one, which may be empty.
    fn spelled(&self, custom: &str, number: &str) -> Option<Vec<&str>> {
        let ((names, are_flags), number) = (self.enums.get(custom)?, number.parse::<u32>().ok()?);
        if !are_flags {
            return Some(vec![names.get(number as usize)?]);
        }
        let set = moonring_core::bits::members(number.into())
            .map(|bit| names.get(bit).map(String::as_str));
        if number == 0 { Some(vec![""]) } else { set.collect() }
    }
}
