//! What every kind of picture draws.

use moonring_level::model::{Kind, KindSet, Model, Spot};
use moonring_level::route::Route;
use moonring_level::story::{Event, Stride, Walk};
use moonring_solve::audit::{Audit, FatalStep, Impasse, Lost};
use rustc_hash::FxHashSet;

use super::Picture;
use super::colour::Colour;
use super::fit::{chosen, shortened};
use super::letters::{Letters, NO_LETTER, capital};
use super::signs::Signs;

/// How many kinds the key to a picture names.
const MOST_KINDS: usize = 64;

pub(super) struct Drawing<'a> {
    pub(super) picture: &'a Picture<'a>,
    pub(super) level: &'a Model,
    pub(super) letters: Letters,
    /// For each kind, then for each flag, and then for each name of plates.
    colours: Vec<Colour>,
    pub(super) signs: Signs,
    /// The soft-lock and then the route, as far as there are any. A still picture has the first.
    pub(super) walks: Vec<ShownWalk<'a>>,
    pub(super) unreachable_keys: FxHashSet<u32>,
    pub(super) shut_doors: FxHashSet<u32>,
    pub(super) required_doors: FxHashSet<u32>,
    pub(super) fatal_steps: Vec<Fatal<'a>>,
    /// For each spot, whether a walker can be there after one of those.
    trapped: &'a [bool],
    /// In an audit, the cells from which a block can reach no plate that needs it, in order.
    pub(super) dead_cells: &'a [Spot],
}

/// A step that can lose the level.
pub(super) struct Fatal<'a> {
    pub(super) stride: Stride,
    pub(super) is_accepted: bool,
    pub(super) cause: &'a str,
}

pub(super) struct ShownWalk<'a> {
    pub(super) route: &'a Route,
    pub(super) walk: Walk,
    pub(super) is_soft_lock: bool,
}

impl ShownWalk<'_> {
    pub(super) fn name(&self) -> &'static str {
        if self.is_soft_lock { "soft-lock" } else { "route" }
    }

    /// An event in words, with its walker if there are several.
    pub(super) fn deed(&self, event: &Event) -> String {
        let deed = match self.walk.ends.len() {
            1 => event.to_string(),
            _ => format!("walker {} {event}", event.walker),
        };
        shortened(&deed, 200)
    }

    /// The spots that it warps from.
    pub(super) fn warps(&self) -> impl Iterator<Item = Spot> {
        self.walk.strides.iter().filter(|stride| stride.step.is_warp()).map(|stride| stride.from)
    }

    /// Where the last step of a soft-lock ends.
    pub(super) fn stuck_at(&self) -> Option<Spot> {
        self.walk.strides.last().filter(|_| self.is_soft_lock).map(|stride| stride.to)
    }
}

impl<'a> Drawing<'a> {
    pub(super) fn new(picture: &'a Picture<'a>) -> Self {
        let &Picture { level, audit, impasse, .. } = picture;
        let soft_lock = picture.soft_lock();
        let fatal = |step: &'a FatalStep| {
            let [from, to] = step.ends;
            let &last = step.route().moves().last()?;
            let cause = step.lost().map_or("a fatal step", Lost::cause);
            Some(Fatal {
                stride: Stride { step: last, from, to, cells: 1 },
                is_accepted: step.is_accepted(),
                cause,
            })
        };
        let shown = |(route, is_soft_lock): (Option<&'a Route>, bool)| {
            route.map(|route| ShownWalk { route, walk: Walk::new(level, route), is_soft_lock })
        };
        let unreachable = audit.map(Audit::unreachable_keys).into_iter().flatten().flatten();
        let required = audit.map(Audit::required_doors).into_iter().flatten().flatten();
        let shut = impasse.into_iter().flat_map(Impasse::shut_doors);
        let letters = Letters::new(level);
        let count = level.flag_numbers().end + level.logic.counters.len() as u32;
        let mut names = (0..count).map(|kind| level.kind_name(kind));
        let colours = Colour::for_names(&mut names);
        Self {
            picture,
            level,
            signs: Signs::new(level, &letters, &colours, impasse),
            letters,
            colours,
            walks: [(soft_lock, true), (picture.route, false)]
                .into_iter()
                .filter_map(shown)
                .collect(),
            unreachable_keys: unreachable.map(|key| key.index).collect(),
            shut_doors: shut.map(|shut| shut.door().index).collect(),
            required_doors: required.map(|door| door.index).collect(),
            fatal_steps: audit.into_iter().flat_map(Audit::fatal_steps).filter_map(fatal).collect(),
            trapped: audit.map_or(&[], |audit| &audit.trapped),
            dead_cells: audit.map_or(&[], |audit| &audit.dead_cells),
        }
    }

    /// Whether the level is unsolvable, and some walk gets here.
    pub(super) fn is_reached(&self, spot: Spot) -> bool {
        self.picture.impasse.is_some_and(|impasse| impasse.reaches_spot(spot))
    }

    /// The colour and the meaning of shaded places, if there are any.
    pub(super) fn shade(&self) -> Option<(Colour, &'static str)> {
        let reached = self.picture.impasse.map(|_| (Colour::REACHED, "within reach"));
        reached.or((!self.fatal_steps.is_empty()).then_some((Colour::TRAPPED, "trapped")))
    }

    pub(super) fn is_shaded(&self, spot: Spot) -> bool {
        self.is_reached(spot) || self.trapped.get(spot as usize) == Some(&true)
    }

    /// Whether there is a fatal step that is accepted, or one that is not.
    pub(super) fn has_fatal_step(&self, is_accepted: bool) -> bool {
        self.fatal_steps.iter().any(|fatal| fatal.is_accepted == is_accepted)
    }

    /// The colour of a kind of key, or of a flag.
    pub(super) fn colour(&self, kind: u32) -> Colour {
        self.colours[kind as usize]
    }

    /// One of the kinds whose letters say all about them, the kinds that a key has to name, and
    /// how many more of those there are.
    pub(super) fn kinds(&self) -> (Option<u32>, Vec<u32>, usize) {
        let level = self.level;
        let mut used: KindSet = (0..level.key_kinds as u32).collect();
        used.extend(self.lock_kinds().iter());
        let (plain, named): (Vec<u32>, _) = used.iter().partition(|&kind| {
            let Kind { name, spent, look } = &level.kinds[kind as usize];
            let letter = self.letters.key(kind);
            let is_plain = name.chars().eq([letter]) && self.letters.door(kind) == capital(letter);
            is_plain && !spent && !look.is_switch
        });
        let keys = self.walks.iter().flat_map(|shown| &shown.walk.keys);
        let found: KindSet = keys.map(|&(_, key)| level.kind_of(key)).collect();
        let is_urgent = |kind| match level.grid() {
            Some(_) => self.letters.key(kind) != NO_LETTER,
            None => found.contains(kind),
        };
        let (named, more) = chosen(named, MOST_KINDS, &is_urgent);
        (plain.first().copied(), named, more)
    }

    /// The kinds that some door needs.
    pub(super) fn lock_kinds(&self) -> KindSet {
        let locks: KindSet = self.level.doors.iter().map(|door| door.lock).collect();
        locks
            .iter()
            .flat_map(|lock| &self.level.locks[lock as usize])
            .map(|need| need.kind)
            .collect()
    }

    /// The name of a kind, with what its signs do not say.
    pub(super) fn kind_meaning(&self, kind: u32) -> String {
        let Kind { name, spent, look } = &self.level.kinds[kind as usize];
        let remark = match (spent, look.is_switch) {
            _ if kind as usize >= self.level.key_kinds => " (no key)",
            (true, _) => " (spent)",
            (_, true) => " (switch)",
            _ => "",
        };
        format!("{}{remark}", shortened(name, 32))
    }
}
