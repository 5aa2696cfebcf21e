//! The fields by which objects point at one another.

use moonring_core::Result;
use moonring_core::budget::Meter;
use rustc_hash::FxHashMap;

use super::things::{Field, Scene, Thing};

/// A field of one thing that points at another. All three are indices.
pub(crate) struct Link {
    pub(crate) from: usize,
    pub(crate) field: usize,
    pub(crate) to: usize,
    /// Whether it is of the editor's type for links, and does not just hold a name or an id.
    pub(crate) is_typed: bool,
}

/// The links of each thing of a scene.
pub(crate) struct Links<'a> {
    things: &'a [Thing],
    by_name: FxHashMap<&'a str, Vec<usize>>,
    of_things: Vec<Vec<Link>>,
}

impl<'a> Links<'a> {
    /// `can_point` tells the names of the fields whose text may be the name of an object. In a
    /// world, such a name means the objects of the same map if it has any.
    pub(crate) fn new(
        scene: &'a Scene,
        can_point: fn(&str) -> bool,
        meter: &mut Meter,
    ) -> Result<Self> {
        let things = &scene.things[..];
        let mut by_id = FxHashMap::default();
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for (index, thing) in things.iter().enumerate().filter(|thing| thing.1.is_object()) {
            by_id.insert(&*thing.id, index);
            for name in thing.callings() {
                by_name.entry(name).or_default().push(index);
            }
        }
        by_id.remove("");
        let map_of = |thing: usize| scene.layers[things[thing].layer].part;
        let targets = |from: usize, field: &Field| {
            if field.is_link {
                return Vec::from_iter(by_id.get(&*field.value).copied());
            }
            let names = field.value.split(',').filter(|_| can_point(&field.name));
            let in_own_map = |all: &Vec<usize>| {
                let own: Vec<_> =
                    all.iter().copied().filter(|&to| map_of(to) == map_of(from)).collect();
                if own.is_empty() { all.clone() } else { own }
            };
            names.filter_map(|name| by_name.get(name.trim())).flat_map(in_own_map).collect()
        };
        let mut of_things = Vec::new();
        for (from, thing) in things.iter().enumerate() {
            let mut links = Vec::new();
            for (field, written) in thing.fields.iter().enumerate() {
                let link = |to| Link { from, field, to, is_typed: written.is_link };
                links.extend(targets(from, written).into_iter().map(link));
            }
            meter.spend(1 + links.len())?;
            of_things.push(links);
        }
        Ok(Self { things, by_name, of_things })
    }

    pub(crate) fn of(&self, thing: usize) -> &[Link] {
        &self.of_things[thing]
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Link> {
        self.of_things.iter().flatten()
    }

    /// The name of the field that holds a link.
    pub(crate) fn name(&self, link: &Link) -> &str {
        &self.things[link.from].fields[link.field].name
    }

    /// One name for a thing and the `target` that it points at, if that points back.
    pub(crate) fn pair<'b>(&self, thing: &'b Thing, target: &'b str) -> &'b str
    where
        'a: 'b,
    {
        let others =
            self.by_name.get(target).into_iter().flatten().map(|&other| &self.things[other]);
        let mut fields =
            others.filter(|other| !std::ptr::eq(*other, thing)).flat_map(|o| &o.fields);
        let is_back = |field: &&Field| {
            let is_alike = |own: &Field| own.name == field.name && own.value == target;
            thing.is_called(&field.value) && (field.is_link || thing.fields.iter().any(is_alike))
        };
        fields.find(is_back).map_or(target, |back| target.min(&back.value))
    }
}
