//! Giving bits to the kinds, keys, flags and doors that matter.

use moonring_level::model::{Condition, Effect, Goal, Key, Model, Need, Test};
use rustc_hash::FxHashMap;

use super::probes::Probes;
use super::{Account, Inventory, NONE, View};

impl Inventory {
    /// The inventory that follows the rules in everything.
    pub(crate) fn full(level: &Model) -> Self {
        Self::new(level, &|_| View::Tracked)
    }

    /// One that records only the tracked kinds and flags, numbered from 0. The goal asks for no
    /// other kinds.
    pub(crate) fn new(level: &Model, view: &dyn Fn(u32) -> View) -> Self {
        assert!(!level.has_mechanics(), "only the engine for blocks knows this level's rules");
        let mut accounts = accounts(level);
        let mut bits = 0;
        let mut next_bits = |count: u32| {
            bits += count;
            bits - count..bits
        };
        let is_recorded =
            |kind, account: &Account| account.enough > 0 && view(kind) == View::Tracked;
        let (kinds, flags) = accounts.split_at_mut(level.kinds.len());
        for (kind, account) in (0..).zip(&mut *kinds) {
            if is_recorded(kind, account) {
                account.bit = next_bits(1).start;
            } else {
                account.is_spent = false;
            }
        }
        let kind_bits = next_bits(0).start;
        // The first word, which is all that a bound sees, goes to the kinds with the fewest keys.
        let mut counted: Vec<_> =
            kinds.iter_mut().filter(|a| a.bit != NONE && a.enough > 1).collect();
        counted.sort_by_key(|account| account.supply);
        for account in counted {
            account.keys = next_bits(account.supply);
        }
        let key_bits = next_bits(0).start;
        for (flag, account) in level.flag_numbers().zip(flags) {
            account.bit = if is_recorded(flag, account) { next_bits(1).start } else { NONE };
        }
        let is_spent = |need: &Need| kinds[need.kind as usize].is_spent;
        let spends = kinds.iter().any(|account| account.is_spent);
        let doors = level.doors.iter().map(|door| {
            let is_paid = spends && level.locks[door.lock as usize].iter().any(is_spent);
            (door.lock, if is_paid { next_bits(1).start } else { NONE })
        });
        let doors = doors.collect();

        let mut width = bits.div_ceil(64).max(1) as usize;
        for account in kinds.iter_mut().filter(|a| a.is_spent || a.keys.end > 64) {
            account.word = width;
            width += 1;
        }
        let key = |key: &Key| {
            let account = &mut kinds[key.kind as usize];
            (key.kind, account.keys.next().unwrap_or(account.bit))
        };
        let keys = level.keys.iter().map(key).collect();
        for account in kinds.iter_mut().filter(|account| account.keys.end > 0) {
            account.keys.start = account.keys.end - account.supply;
        }
        let spent = (0..).zip(&accounts).filter_map(|(kind, a)| a.is_spent.then_some(kind));
        let is_unsteady =
            |a: &Account| a.bit != NONE && (a.can_hurt || (a.can_fall && a.is_tested));
        let mut inventory = Self {
            spent: spent.collect(),
            switches: net_effects(level, &accounts),
            is_monotone: !accounts.iter().any(is_unsteady),
            logic: level.logic.conditions_alone(),
            goal_bits: match level.goal {
                goal if goal.needs_every_key() => key_bits,
                goal if goal.needs_keys() => kind_bits,
                _ => 0,
            },
            win: if level.goal == Goal::Win { level.win() } else { Some(Condition::ALWAYS) },
            needs_exit: level.goal.needs_exit(),
            is_one_word: false,
            locks: Vec::new(),
            needs: Vec::new(),
            conditions: Vec::new(),
            probes: Probes::default(),
            accounts,
            keys,
            doors,
            kind_bits,
            bits,
            width,
        };
        inventory.set_view(level, view);
        inventory
    }

    /// About how many bytes the inventory of a level takes.
    pub(crate) fn bytes(level: &Model) -> usize {
        let things = level.keys.len() + level.doors.len() + level.logic.switches.len();
        let accounts = level.locks.len() + level.flag_numbers().end as usize;
        8 * things + 48 * accounts + Probes::BYTES_PER_TERM * level.logic.conditions().terms.len()
    }
}

/// The bit and the effect of each switch. Where a place has several for one flag, the first has
/// what they do together and the others have no bit, so a switch acts just if it changes the items.
fn net_effects(level: &Model, accounts: &[Account]) -> Vec<(u32, Effect)> {
    let mut effects = Vec::with_capacity(level.logic.switches.len());
    for switches in level.logic.switches.chunk_by(|one, other| one.spot == other.spot) {
        // For each flag, what becomes of it if it is off and if it is on.
        let mut results = FxHashMap::default();
        for switch in switches {
            let result = results.entry(switch.flag).or_insert([false, true]);
            *result = result.map(|is_on| switch.effect.on(is_on));
        }
        effects.extend(switches.iter().map(|switch| {
            let bit = accounts[switch.flag as usize].bit;
            match results.remove(&switch.flag) {
                Some([true, true]) => (bit, Effect::Sets),
                Some([false, false]) => (bit, Effect::Clears),
                Some([true, false]) => (bit, Effect::Toggles),
                Some([false, true]) | None => (NONE, switch.effect),
            }
        }));
    }
    effects
}

/// What the level has of each kind and flag, and what its goal, its conditions and the doors that
/// can open ask.
fn accounts(level: &Model) -> Vec<Account> {
    let blank = Account {
        view: View::Tracked,
        bit: NONE,
        keys: 0..0,
        word: 0,
        is_spent: false,
        can_fall: false,
        can_hurt: false,
        negation: None,
        is_tested: false,
        supply: 0,
        enough: 0,
    };
    let mut accounts = vec![blank; level.flag_numbers().end as usize];
    level.keys.iter().for_each(|key| accounts[key.kind as usize].supply += 1);
    for switch in &level.logic.switches {
        accounts[switch.flag as usize].can_fall |= switch.effect != Effect::Sets;
    }
    let conditions = level.logic.conditions();
    for test in conditions.tests(&mut conditions.all()) {
        let account = &mut accounts[test.need().kind as usize];
        account.is_tested = true;
        account.can_hurt |= matches!(test, Test::Lacks(_));
        account.enough = account.enough.max(test.need().count);
    }
    let mut uses = vec![0_u32; level.locks.len()];
    level.doors.iter().for_each(|door| uses[door.lock as usize] += 1);
    for (needs, uses) in level.locks.iter().zip(uses).filter(|lock| lock.1 > 0) {
        if needs.iter().any(|need| need.count > accounts[need.kind as usize].supply) {
            continue;
        }
        for &need in needs {
            let account = &mut accounts[need.kind as usize];
            if level.is_spent(need) {
                account.is_spent = account.enough > 0 || uses > 1;
                account.can_fall = account.is_spent;
                account.enough = account.enough.saturating_add(need.count.saturating_mul(uses));
            } else {
                account.enough = account.enough.max(need.count);
            }
        }
    }
    for account in accounts[..level.key_kinds].iter_mut().filter(|_| level.goal.needs_keys()) {
        account.enough =
            account.enough.max(if level.goal.needs_every_key() { account.supply } else { 1 });
    }
    accounts
}
