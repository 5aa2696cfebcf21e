//! Whether the vocabulary confirms the roles that were guessed for a thing.

use rustc_hash::FxHashSet;

use crate::format::guess::names::has_word;
use crate::format::legend::Role;
use crate::format::names::{amounts, is_field, kind, letters, truth};
use crate::format::options::Options;
use crate::format::questions::Doubt;
use crate::format::scene::{Area, Binding, Field, Links, Scene, Thing, watched_names};
use crate::format::vocabulary::{
    self, COUNT_FIELDS, ITEM, KIND_FIELDS, LOCK_FIELDS, SOLID_FIELDS, Sense, TYPE, Word,
};

const PLAIN: &str = Role::PLAIN_KIND;

const THIN: Doubt = Doubt {
    what: "these hold no cell's centre, and take the cells that they lie along",
    cure: "move them, or say `cells = \"all\"` or `\"centre\"` in their [[bind]]",
};
const OUTSIDE: Doubt = Doubt {
    what: "these lie outside the map, and are left out",
    cure: "move them, or give them the role `ignore`",
};
const NO_LOCK: Doubt = Doubt {
    what: "these doors do not say that they are locked, but are taken to need a key",
    cure: "give them the role `floor` or `door` in a legend",
};
const NO_PROJECT: Doubt = Doubt {
    what: "no Tiled project was found, so the class of these doors is taken to give no kind",
    cure: "keep the `.tiled-project` in the map's folder or above, or give them a role in a legend",
};

/// What the settling of one thing needs to know of the others. Kinds are as their [`letters`].
pub(super) struct Census<'a> {
    scene: &'a Scene,
    /// The kinds that the legend names.
    of_legend: FxHashSet<String>,
    /// The kinds that have keys.
    held: FxHashSet<String>,
    /// The names that doors and conditions ask for.
    wanted: FxHashSet<String>,
    /// The things that some field points at by name.
    pointed_at: FxHashSet<usize>,
    walkers: usize,
    has_wall: bool,
    /// Whether some key opens nothing, so that it may be meant for a door that has no key.
    has_idle_key: bool,
    /// Whether some door says that it is locked, so that one that does not may be a mere doorway.
    has_locked_door: bool,
}

/// Whether a thing says in so many words that it needs a key.
fn says_locked(thing: &Thing) -> bool {
    thing.names().any(|name| has_word("locked", name))
        || thing.fields_in("locked").any(|field| truth(&field.value) == Some(true))
        || thing.fields_in(LOCK_FIELDS).chain(thing.fields_in(COUNT_FIELDS)).any(|it| !it.is_null)
}

fn needs_plain_key(binding: &Binding) -> bool {
    !binding.is_switched && binding.roles.contains(&Role::door(PLAIN))
}

/// The roles that a name must account for. Fields account for conditions, effects and tolls.
fn named_roles<'a>(binding: &'a Binding) -> Vec<&'a Role> {
    binding
        .roles
        .iter()
        .filter(|role| {
            !matches!(role, Role::When(_) | Role::Effect(..) | Role::Toll(_) | Role::Once)
        })
        .collect()
}

/// Whether a thing of this sort may have these roles. Only its fields can have changed them so.
pub(super) fn agrees(sense: Sense, binding: &Binding) -> bool {
    let roles = named_roles(binding);
    match sense {
        Sense::Start => roles == [&Role::Start],
        Sense::Exit => roles == [&Role::Exit],
        Sense::Key => !roles.is_empty() && roles.iter().all(|role| role.is_key()),
        Sense::Door => roles.iter().all(|role| matches!(role, Role::Door(_) | Role::Floor)),
        Sense::Switch => roles.iter().all(|role| matches!(role, Role::Switch | Role::Plate(_))),
        Sense::Block => roles == [&Role::Block],
        Sense::Plate => matches!(roles[..], [Role::Plate(_)]),
        Sense::Target => matches!(roles[..], [Role::Target(_)]),
        Sense::Ice => roles == [&Role::Ice],
        Sense::Resets => roles == [&Role::Resets],
        Sense::Teleport => matches!(roles[..], [Role::Teleport(_)]),
        Sense::Landing => matches!(roles[..], [Role::Landing(_)]),
        Sense::Slot => roles == [&Role::Slot],
        Sense::Wall => roles.iter().all(|role| matches!(role, Role::Wall | Role::Floor)),
        Sense::Floor => roles.iter().all(|role| **role == Role::Floor),
        Sense::Decor => roles.iter().all(|role| **role == Role::Ignore),
    }
}

impl<'a> Census<'a> {
    pub(super) fn new(
        scene: &'a Scene,
        bindings: &[Binding],
        links: &Links,
        options: &'a Options,
    ) -> Self {
        let legend = options.legend();
        let things = || scene.things.iter().zip(bindings);
        let roles = || bindings.iter().flat_map(|binding| &binding.roles);
        let kinds = |is_key| roles().filter(move |it| it.is_key() == is_key).flat_map(Role::kinds);
        let held: FxHashSet<_> = kinds(true).map(letters).collect();
        let watched =
            watched_names(bindings, legend).flat_map(|it| [letters(it), letters(&kind(it))]);
        let wanted: FxHashSet<_> = kinds(false).map(letters).chain(watched).collect();
        let starts = things().filter(|it| it.1.roles.contains(&Role::Start));
        let walkers = starts.map(|(thing, _)| thing.area.copies()).sum();
        let mut doors = things().filter(|it| it.1.roles.iter().any(Role::is_door));
        Self {
            scene,
            of_legend: legend.kinds().map(letters).collect(),
            pointed_at: links.all().filter(|link| !link.is_typed).map(|link| link.to).collect(),
            walkers: if options.starts().is_empty() { walkers } else { 0 },
            has_wall: legend.is_walled == Some(true) || roles().any(|role| *role == Role::Wall),
            has_idle_key: !held.is_subset(&wanted),
            has_locked_door: doors.any(|(thing, binding)| {
                says_locked(thing) || !binding.roles.contains(&Role::door(PLAIN))
            }),
            held,
            wanted,
        }
    }

    /// Why the roles of a thing are not settled, if they are not.
    pub(super) fn doubt(&self, index: usize, binding: &Binding) -> Option<Doubt> {
        let thing = &self.scene.things[index];
        if binding.roles.is_empty() {
            return Some(Doubt::UNBOUND);
        } else if is_thin(thing, binding) {
            return Some(THIN);
        } else if binding.rule.is_some() {
            return None;
        }
        let doors = binding.roles.iter().filter(|role| role.is_door()).flat_map(Role::kinds);
        let mut keyless = doors.filter(|&it| it != PLAIN && !self.held.contains(&letters(it)));
        let is_plain = needs_plain_key(binding);
        let is_outside = binding.roles.iter().any(Role::is_single)
            && matches!(&thing.area, Area::Figure(it) if self.scene.frame.clip(&it.anchor_cell()).is_none());
        let doubts = [
            (!self.confirms(index, binding), Doubt::GUESSED),
            (is_outside, OUTSIDE),
            (self.walkers > 1 && binding.roles.contains(&Role::Start), Doubt::WALKERS),
            (
                keyless.next().is_some() && (self.has_idle_key || binding.is_switched),
                Doubt::KEYLESS,
            ),
            (is_plain && !self.held.contains(PLAIN), Doubt::KEYLESS),
            (is_plain && self.has_locked_door && !says_locked(thing), NO_LOCK),
            (is_plain && self.scene.lacks_defaults && !thing.class.is_empty(), NO_PROJECT),
        ];
        doubts.into_iter().find_map(|(holds, doubt)| holds.then_some(doubt))
    }

    /// Whether every name of a thing is in the vocabulary, and together they give it its roles.
    fn confirms(&self, index: usize, binding: &Binding) -> bool {
        let thing = &self.scene.things[index];
        let Some(words) = self.words(index, binding) else { return false };
        if words.is_empty() {
            let is_only_logic = named_roles(binding).is_empty();
            return is_only_logic || self.ground(thing).is_some_and(|sense| agrees(sense, binding));
        }
        let own: Vec<String> =
            named_roles(binding).into_iter().flat_map(Role::kinds).map(letters).collect();
        let in_fields = thing.fields_in(KIND_FIELDS).chain(thing.fields_in(LOCK_FIELDS));
        let in_fields = in_fields.filter(|field| !field.value.starts_with('#'));
        let mut said: Vec<String> =
            in_fields.flat_map(|field| amounts(&field.value)).map(|it| letters(&it.0)).collect();
        let named = words.iter().filter(|word| !word.kind.is_empty() && !own.is_empty());
        said.extend(named.clone().map(|word| word.kind.clone()));
        words.iter().all(|word| agrees(word.sense, binding))
            && { named }.all(|word| own.contains(&word.kind))
            && own.iter().all(|kind| kind == PLAIN || said.contains(kind))
    }

    /// What the names of a thing say; `None` if one of them is not in the vocabulary.
    fn words(&self, index: usize, binding: &Binding) -> Option<Vec<Word>> {
        let thing = &self.scene.things[index];
        let is_own_flag = |name: &str| {
            binding.roles.iter().any(|it| matches!(it, Role::Effect(_, it) if letters(it) == name))
        };
        let is_other_kind = |kind: &str| self.of_legend.contains(kind) || is_own_flag(kind);
        let own_name = Some(&*thing.name).filter(|name| {
            !self.pointed_at.contains(&index) || vocabulary::word(name, &is_other_kind).is_some()
        });
        let types = thing.fields_in(TYPE).map(|field| &*field.value);
        let names = [&*thing.class].into_iter().chain(own_name).chain(types);
        let mut words: Vec<Word> = Vec::new();
        let mut others = Vec::new();
        for name in names.filter(|name| !name.trim().is_empty() && !is_field(ITEM, name)) {
            match vocabulary::word(name, &is_other_kind) {
                Some(word) => words.push(word),
                None => others.push(letters(name)),
            }
        }
        let sense = words.first().map(|word| word.sense);
        let is_gate = matches!(binding.roles[..], [Role::When(_) | Role::Toll(_), ..]);
        for kind in others {
            let is_listed = vocabulary::is_kind(&kind);
            match sense {
                Some(sense @ (Sense::Key | Sense::Door)) if is_listed || is_other_kind(&kind) => {
                    words.push(Word { sense, kind });
                }
                // An item is called just what a door or a condition asks for.
                None | Some(Sense::Key) if !is_listed && self.wanted.contains(&kind) => {
                    words.push(Word { sense: Sense::Key, kind });
                }
                // Its field `requires` or `toll` is all that an obstacle such as `Rubble` comes to.
                None if is_gate => {}
                _ => return None,
            }
        }
        Some(words)
    }

    /// What a thing with no name is by its field `solid`, or by its layer.
    fn ground(&self, thing: &Thing) -> Option<Sense> {
        let layer = &self.scene.layers[thing.layer];
        let is_solid = |field: &Field| {
            is_field(SOLID_FIELDS, &field.name) && truth(&field.value) == Some(true)
        };
        if thing.fields.iter().chain(&layer.fields).any(is_solid) {
            return Some(Sense::Wall);
        } else if layer.is_derived {
            return Some(Sense::Decor);
        }
        let title = if layer.class.is_empty() { &layer.names[0] } else { &layer.class };
        // Where nothing is a wall, the walls are likely among the tiles of the floor.
        vocabulary::sense(title).filter(|sense| match sense {
            Sense::Wall => !layer.is_image && ["", "1"].contains(&&*thing.value),
            Sense::Ice => !layer.is_image && thing.value.is_empty(),
            Sense::Floor | Sense::Decor => self.has_wall && thing.value.is_empty(),
            _ => false,
        })
    }
}

/// Whether an object should spread over cells, holds the centre of none, and has no `cells`.
pub(super) fn is_thin(thing: &Thing, binding: &Binding) -> bool {
    let spreads =
        |role: &Role| !role.is_single() && !matches!(role, Role::Floor | Role::Ignore | Role::Once);
    binding.cover().is_none()
        && binding.roles.iter().any(spreads)
        && matches!(&thing.area, Area::Figure(figure) if figure.is_thin())
}
