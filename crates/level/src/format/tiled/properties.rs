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
use super::xml;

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
    /// The nearest project to a map, if there is any. One that cannot be read becomes an assumption.
    pub(super) fn near(
        map: &Path,
        files: &Files,
        assumptions: &mut Vec<String>,
        budget: &Budget,
    ) -> Option<Self> {
        let paths = files.nearest(map, ".tiled-project");
        let path = paths.first()?;
        let name = quoted(&path.file_name().unwrap_or_default().to_string_lossy());
        if paths.len() > 1 {
            assumptions.push(format!(
                "of several Tiled projects, {name} gives the classes; keep one in its folder"
            ));
        }
        let project = files.read(path, budget, |text| Self::parse(text, path, files, budget));
        Some(project.unwrap_or_else(|error| {
            let cause = printable(error.message());
            assumptions.push(format!(
                "classes have no defaults, as {name} cannot be read ({cause}); mend it"
            ));
            Self::default()
        }))
    }

    fn parse(text: &str, path: &Path, files: &Files, budget: &Budget) -> Result<Self> {
        let tree = json::parse(text, "Tiled project", budget)?.in_file(Some(path));
        let all = tree.root(text).get("propertyTypes");
        let mut project = Self::default();
        for sort in all.items()?.filter(|sort| sort.get("storageType").scalar() == "int") {
            let values = sort.get("values").items()?.map(|value| value.scalar().into()).collect();
            project.enums.insert(
                sort.get("name").text()?.into(),
                (values, sort.get("valuesAsFlags").flag()?),
            );
        }
        let name = tree.root(text).get("objectTypesFile").text()?;
        if !name.is_empty() {
            let path = files.locate(path.parent().unwrap_or(path), name, "file of object types")?;
            files.read(&path, budget, |text| project.add_object_types(text, budget))?;
        }
        // Each round finds the defaults of one more level of members that are classes.
        for _ in 0..MOST_NESTING {
            for sort in all.items()?.filter(|sort| sort.get("members").is_list()) {
                budget.check()?;
                let mut class = project.class(sort.get("members"))?;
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

    /// Before Tiled 1.9, the classes of objects had a file of their own, in XML or in JSON.
    fn add_object_types(&mut self, text: &str, budget: &Budget) -> Result<()> {
        let is_xml = text.trim_start().starts_with('<');
        let tree = if is_xml {
            xml::parse(text, "objecttypes", budget)
        } else {
            json::parse(text, "file of object types", budget)
        }?;
        let all = if is_xml { tree.root(text).get("types") } else { tree.root(text) };
        for sort in all.items()? {
            let class = self.class(sort.get("properties"))?;
            self.classes.insert(sort.get("name").text()?.into(), class);
        }
        Ok(())
    }

    /// A member whose default is empty is not there until a map sets it.
    fn class(&self, members: Node) -> Result<Class> {
        let mut defaults = self.fields(members)?;
        for field in &mut defaults {
            field.is_null = field.value.is_empty();
        }
        Ok(Class { defaults, ..Class::default() })
    }

    pub(super) fn defaults(&self, class: &str) -> &[Field] {
        self.classes.get(class).map_or(&[], |class| &class.defaults)
    }

    pub(super) fn has_class(&self, class: &str) -> bool {
        self.classes.contains_key(class)
    }

    /// The fields that a list of properties gives. The members of one that is a class are fields
    /// called `owner.member`, and the items of a list, or the flags of an enum, are fields of one name.
    pub(super) fn fields(&self, properties: Node) -> Result<Vec<Field>> {
        let mut fields = Vec::new();
        if properties.some().is_some() {
            self.add("", "class", "", properties, &mut fields)?;
        }
        Ok(fields)
    }

    fn add(
        &self,
        name: &str,
        sort: &str,
        custom: &str,
        value: Node,
        fields: &mut Vec<Field>,
    ) -> Result<()> {
        let class = self.classes.get(custom);
        let of_member = |member: &str| {
            if name.is_empty() { member.to_owned() } else { format!("{name}.{member}") }
        };
        if value.is_object() {
            for member in value.members()? {
                let types = class.and_then(|class| class.types.get(member.name));
                let [sort, custom] = types.map_or([""; 2], |it| it.each_ref().map(String::as_str));
                self.add(&of_member(member.name), sort, custom, member, fields)?;
            }
        } else if value.is_list() {
            if sort != "class" && value.items()?.len() == 0 {
                fields.push(Field::new(name, ""));
            }
            for item in value.items()? {
                let member = item.get("name").some().map(Node::text).transpose()?;
                let value = item.get("default").some().unwrap_or(item.get("value"));
                let value = if item.is_object() { value } else { item };
                let name = member.map_or_else(|| name.to_owned(), of_member);
                let [sort, custom] = types(item)?;
                self.add(&name, sort, custom, value, fields)?;
            }
        } else if sort != "class" {
            let is_link = sort.eq_ignore_ascii_case("object");
            let node = value;
            let value = value.scalar();
            let values = self.spelled(custom, &value);
            let values =
                values.unwrap_or_else(|| vec![if is_link && value == "0" { "" } else { &value }]);
            // An empty text is a mark, while a link to nothing and an enum with no flags are null.
            let is_null = |value: &str| value.is_empty() && (is_link || !custom.is_empty());
            let field = |value| Field {
                is_link,
                is_null: is_null(value),
                ..Field::read(name, value, node)
            };
            fields.extend(values.into_iter().map(field));
        }
        if let Some(class) = class {
            let member = |field: &Field| Field { name: of_member(&field.name), ..field.clone() };
            inherit(fields, &class.defaults.iter().map(member).collect::<Vec<_>>());
        } else if sort == "class" && !custom.is_empty() {
            // With no project its members' defaults are unknown, and this field stands for them.
            fields.push(Field::new(&of_member("defaults"), custom));
        }
        Ok(())
    }

    /// The names that the number of an enum stands for: at least one, which may be empty.
    fn spelled(&self, custom: &str, number: &str) -> Option<Vec<&str>> {
        let (names, are_flags) = self.enums.get(custom)?;
        let number = number.parse::<u32>().ok()?;
        if !are_flags {
            return Some(vec![names.get(number as usize)?]);
        }
        let set = moonring_core::bits::members(number.into())
            .map(|bit| names.get(bit).map(String::as_str));
        if number == 0 { Some(vec![""]) } else { set.collect() }
    }
}
