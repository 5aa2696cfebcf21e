//! Placing a pool's items so that the level passes its audit.
//!
//! A circuit of the level says quickly, and too hopefully, what some items reach. Assumed fill
//! drafts a placement with it, and the audit proves or refutes that under the real
//! rules. Each trap teaches a `lesson`, and the draft is repaired until none applies. An
//! `exhaustive` search takes turns with that, and shows when no seed exists. Only what the audit has
//! passed is given out, so the rest decides only how soon that is, and which seed.
//! `docs/internals/fill.md` has the method in full.

mod answer;
mod confirm;
mod domains;
mod draft;
mod exhaustive;
mod lesson;
mod matching;
mod nogood;
mod proof;
mod reach;
mod repair;
mod search;
mod spoiler;
mod standard;
mod tally;
mod variety;
mod walks;
mod world;

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

pub use answer::{Fill, Obstacle, PlacedItem, Spoiler, Trap};
use moonring_core::{Budget, Exhausted, Random, Result, ordered_map};
use moonring_level::model::{Level, Model, Move, Place};
use moonring_level::pool::{BoundPool, Pool};
use moonring_level::route::Route;
pub use reach::Reach;
pub use search::Method;
pub use variety::{NearlyFixed, Variety};

use self::answer::Found;
use self::confirm::Finding;
use self::domains::Domains;
use self::draft::{Care, Draft};
use self::proof::{Effort, Prover};
use self::search::{Ending, SeedSearch};
use self::standard::{Outcome, Standard};
use self::variety::Census;
use self::world::World;
use crate::circuit::Work;
use crate::{Assumptions, Flaw};

/// Places the items of a pool so that the level passes a quick audit, or proves that nothing does.
/// A [`Filler`] has the options, and is quicker for many seeds.
///
/// ```
/// use moonring::Budget;
/// use moonring::maze::{Level, Pool, audit, fill};
///
/// let level = Level::parse("ab0.A.c.B.C.1")?;
/// let seed = fill(&level, &Pool::own_keys(), 7, &Budget::new())?;
/// assert_eq!(seed.placement().unwrap().len(), 3);
/// assert!(audit(&seed.level().unwrap(), &Budget::new()).passed());
/// # Ok::<(), moonring::Error>(())
/// ```
///
/// # Errors
/// As for [`Filler::new`].
///
/// # Complexity
/// As for [`Filler::fill`].
pub fn fill(level: &Level, pool: &Pool, seed: u64, budget: &Budget) -> Result<Fill> {
    Ok(Filler::new(level, pool, budget)?.fill(seed, budget))
}

/// A level and a pool, made ready for any number of seeds.
///
/// ```
/// use moonring::Budget;
/// use moonring::maze::{Filler, Level, Place, Pool};
///
/// let filler = Filler::new(&Level::parse("a0.A.b.B.1")?, &Pool::own_keys(), &Budget::new())?;
/// assert!(filler.fill(7, &Budget::new()).passed());
/// let reach = filler.reach([("a", 1)])?;
/// assert_eq!(reach.locations().last(), Some(Place::Cell(0, 5)));
/// assert!(!reach.has_goal());
/// # Ok::<(), moonring::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Filler {
    world: Arc<World>,
    standard: Arc<Standard>,
    wants_spoiler: bool,
    method: Method,
    /// Worked out by the first seed that has the budget for it.
    domains: Arc<OnceLock<Result<Domains, Obstacle>>>,
}

impl Filler {
    /// Takes the kinds that the pool gives out of its locations. All else in the level stays.
    ///
    /// # Errors
    /// If the pool names a place, a tag or a region that is not there, or is past the limits, or
    /// the budget runs out.
    pub fn new(level: &Level, pool: &Pool, budget: &Budget) -> Result<Self> {
        let pool = BoundPool::new(Model::of(level), pool)?;
        let world = Arc::new(World::new(pool, budget)?);
        Ok(Self {
            world,
            standard: Arc::default(),
            wants_spoiler: false,
            method: Method::All,
            domains: Arc::default(),
        })
    }

    /// Lets seeds have these flaws. Only the pool's items count as unreachable keys in any case.
    #[must_use]
    pub fn with_allowed(mut self, flaws: &[Flaw]) -> Self {
        Arc::make_mut(&mut self.standard).allowed = flaws.to_vec();
        Self { domains: Arc::default(), ..self }
    }

    /// Lets seeds be lost by these steps, each from one place to another, and by no other.
    #[must_use]
    pub fn with_accepted(mut self, steps: impl IntoIterator<Item = [Place; 2]>) -> Self {
        Arc::make_mut(&mut self.standard).accepted.extend(steps);
        Self { domains: Arc::default(), ..self }
    }

    /// Gives each seed its [`Spoiler`], which costs audits of its own. The placement is the same.
    #[must_use]
    pub fn with_spoiler(self, wants_spoiler: bool) -> Self {
        Self { wants_spoiler, ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// What is within reach with so many of each of these in hand, and the locations empty. A name
    /// is that of an item, or else of a kind of key or a flag. The starting items are in hand too,
    /// and all that is not the pool's to place is picked up on the way.
    ///
    /// No walk gets any further. But this takes the player to be able to return from every errand,
    /// and lets a `not` go on passing that passes at first; an audit does not.
    ///
    /// # Errors
    /// If a name is unknown.
    ///
    /// # Complexity
    /// One look at each passage and condition: microseconds. It is that again for each set of doors
    /// that spent keys can pay for. Holding more of a kind than the level and the pool have costs as
    /// much as [`Self::new`].
    pub fn reach<'a>(&self, holding: impl IntoIterator<Item = (&'a str, u32)>) -> Result<Reach> {
        self.reach_with_placed(holding, &[])
    }

    /// [`Self::reach`] where some items lie in their locations already, and are picked up.
    ///
    /// # Errors
    /// If a name is unknown, or a place is no location.
    pub fn reach_with_placed<'a>(
        &self,
        holding: impl IntoIterator<Item = (&'a str, u32)>,
        placed: &[PlacedItem],
    ) -> Result<Reach> {
        Reach::new(&self.world, &holding.into_iter().collect::<Vec<_>>(), placed)
    }

    /// The seed with this number. It passes a quick audit, and depends on nothing but the inputs.
    ///
    /// # Complexity
    /// Mostly a flood for each item and a few quick audits. Whether there is a seed is NP-hard, so
    /// with no time limit the search gives up after a fixed amount of work, about half a minute.
    #[must_use]
    pub fn fill(&self, seed: u64, budget: &Budget) -> Fill {
        let mut fill = self.search(seed, budget);
        if !self.world.pool.level.unsettled_kinds().is_empty() {
            self.confirm(&mut fill, budget);
        }
        fill
    }

    /// The seeds with these numbers, on the budget's threads. `deliver` gets them in order, until
    /// it breaks. If the first is not filled, it is the only one. A time limit is for each seed.
    pub fn fill_many(
        &self,
        seeds: impl IntoIterator<Item = u64, IntoIter: Send>,
        budget: &Budget,
        mut deliver: impl FnMut(Fill) -> ControlFlow<()>,
    ) -> Variety {
        const WAITING: usize = 64;
        let seeds = seeds.into_iter();
        let total = seeds.size_hint().1.map(|total| total as u64);
        let mut census = Census::default();
        let is_over = Arc::new(OnceLock::new());
        let seed_budget = || {
            let is_over = Arc::clone(&is_over);
            let whole_run = budget.for_item();
            let own = if total == Some(1) { budget.for_only_item() } else { budget.for_item() };
            own.with_cancellation(move || is_over.get().is_some() || whole_run.is_cancelled())
        };
        let mut deliver_one = |fill: Fill| {
            census.add(&self.world, &fill);
            let is_last = census.seeds() == 0 || fill.exhausted == Some(Exhausted::Cancelled);
            budget.report("seeds", census.seeds() as u64, total);
            if deliver(fill).is_continue() && !is_last {
                return ControlFlow::Continue(());
            }
            _ = is_over.set(());
            ControlFlow::Break(())
        };
        ordered_map::in_order(
            std::iter::once(seeds),
            |seeds| seeds,
            |seed| self.fill(seed, &seed_budget()),
            |fills| fills.into_iter().try_for_each(&mut deliver_one),
            WAITING,
            budget,
        );
        census.finish(&self.world)
    }

    /// The level of a plain assumed fill, which may fail its audit: the baseline of benchmarks.
    #[doc(hidden)]
    #[must_use]
    pub fn unproved_level(&self, seed: u64) -> Option<Level> {
        let budget = Budget::new();
        let domains = self.domains(&budget).ok()?.as_ref().ok()?;
        let mut draft =
            Draft::new(&self.world, &domains.admitted, self.standard.must_reach_items());
        let random = &mut Random::new(Random::new(seed).word());
        let work = &mut Work::new(&budget);
        let mut is_finished = || {
            draft.clear(random);
            draft.finish(Care::WithinReach, random, work) == Ok(true)
        };
        (0..100).any(|_| is_finished()).then(|| self.world.level(&draft.placement).into_level())
    }

    #[expect(clippy::result_large_err, reason = "it is made once")]
    fn domains(&self, budget: &Budget) -> Result<&Result<Domains, Obstacle>, Exhausted> {
        if let Some(known) = self.domains.get() {
            return Ok(known);
        }
        let must_reach_items = self.standard.must_reach_items();
        let domains = Domains::new(&self.world, must_reach_items, &mut Work::new(budget))?;
        Ok(self.domains.get_or_init(|| domains))
    }

    /// The answer if all the level's assumptions hold.
    fn search(&self, seed: u64, budget: &Budget) -> Fill {
        let mut fill = Fill {
            world: Arc::clone(&self.world),
            standard: Arc::clone(&self.standard),
            assumptions: Assumptions::of(&self.world.pool.level),
            has_given_up: false,
            seed,
            attempts: 0,
            found: None,
            obstacle: None,
            exhausted: None,
        };
        fill.exhausted = self.pursue(&mut fill, budget).err();
        fill.has_given_up = fill.exhausted == Some(Exhausted::Time) && budget.time_left().is_none();
        fill
    }

    fn pursue(&self, fill: &mut Fill, budget: &Budget) -> Result<(), Exhausted> {
        let world = &*self.world;
        let domains = match self.domains(budget)? {
            Ok(domains) => domains,
            Err(obstacle) => {
                fill.obstacle = Some(obstacle.clone());
                return Ok(());
            }
        };
        let work = &mut Work::new(budget);
        let mut search = SeedSearch::new(world, &self.standard, domains, fill.seed);
        let ending = search.run(self.method, work);
        let tally = &search.prover.tally;
        fill.attempts = tally.audits;
        match ending.inspect_err(|_| fill.obstacle = tally.hindrance(world))? {
            Ending::Impossible(obstacle) => fill.obstacle = Some(obstacle),
            Ending::Found(items, mut walk) => {
                let spoiler = self.spoiler(world, &items, &mut walk, work);
                fill.found = Some(Found {
                    placement: PlacedItem::all(world, &items),
                    route: Route::new(&world.pool.level, walk),
                    spoiler: spoiler.clone().ok().flatten(),
                    items,
                });
                spoiler?;
            }
        }
        Ok(())
    }

    fn spoiler(
        &self,
        world: &World,
        placement: &[u32],
        walk: &mut Vec<Move>,
        work: &mut Work,
    ) -> Result<Option<Spoiler>, Exhausted> {
        self.wants_spoiler.then(|| spoiler::spoiler(world, placement, walk, work)).transpose()
    }

    /// Drops the assumption that a kind of key is kept, where the answer is the same if it is spent.
    fn confirm(&self, fill: &mut Fill, budget: &Budget) {
        let (placement, mut finding) = match &fill.found {
            _ if fill.exhausted.is_some() => return,
            Some(Found { items, route, spoiler, .. }) => (
                &items[..],
                Finding::Passes { walk: route.moves().to_vec(), spoiler: spoiler.clone() },
            ),
            None => (&[][..], Finding::Impossible),
        };
        let find = |world: World| {
            if fill.found.is_none() {
                let other = Self { world: world.into(), domains: Arc::default(), ..self.clone() };
                let is_impossible = other.search(fill.seed, budget).status() == "impossible";
                return Ok(if is_impossible { Finding::Impossible } else { Finding::Neither });
            }
            let work = &mut Work::new(budget);
            match Prover::new(&world, &self.standard).audit(placement, Effort::Thorough, work)? {
                Outcome::Passed(mut walk) => {
                    let spoiler = self.spoiler(&world, placement, &mut walk, work)?;
                    Ok(Finding::Passes { walk, spoiler })
                }
                _ => Ok(Finding::Neither),
            }
        };
        fill.assumptions = confirm::assumptions(&self.world, placement, &mut finding, find, budget);
        if let (Some(found), Finding::Passes { walk, .. }) = (&mut fill.found, finding) {
            found.route = Route::new(&self.world.pool.level, walk);
        }
    }
}
