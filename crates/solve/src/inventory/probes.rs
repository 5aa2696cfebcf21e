//! Conditions as short programs that look straight at the words of some items.
//!
//! Each *probe* makes one test and names the next for either answer, so `and` and `or` cost nothing.

use moonring_level::model::{Condition, Logic, Term, Test};
use rustc_hash::FxHashMap;

use super::{Account, NONE, View, mask};

const FAILS: u32 = u32::MAX - 1;
const HOLDS: u32 = u32::MAX - 2;

#[derive(Clone, Copy, Debug)]
enum Look {
    /// Whether a bit of a word is set.
    Bit(u32, u64),
    /// Whether so many of these bits of the first word are.
    Bits(u32, u64),
    /// Whether a word counts so many keys in hand.
    Count(u32, u32),
    /// Whether the program holds that begins there, for a term that is used several times.
    Part(u32),
    /// The same for a large one, whose answer is remembered.
    Shared(u32),
}

#[derive(Clone, Copy, Debug)]
struct Probe {
    look: Look,
    /// Whether the condition wants too few, and whether those that are there may go.
    lacks: bool,
    can_fall: bool,
    /// Where to go on if the answer is no, and if it is yes.
    next: [u32; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Probes {
    probes: Vec<Probe>,
    /// Where each condition begins.
    firsts: Vec<u32>,
}

/// The most and the least that a walker may hold.
#[derive(Clone, Copy)]
pub(super) struct Holdings<'a> {
    pub(super) most: &'a [u64],
    pub(super) least: &'a [u64],
    /// Whether what can be spent or cleared may be gone too.
    pub(super) may_fall: bool,
}

impl Probes {
    pub(super) const BYTES_PER_TERM: usize = 2 * size_of::<Probe>();

    pub(super) fn new(logic: &Logic, accounts: &[Account]) -> Self {
        let conditions = logic.conditions();
        if conditions.is_empty() {
            return Self::default();
        }
        let mut uses = vec![0_u8; conditions.terms.len()];
        let parts = conditions.terms.iter().flat_map(|term| conditions.parts(term)).copied();
        for term in parts.chain(conditions.all().filter_map(|when| conditions.term(when))) {
            uses[term as usize] = uses[term as usize].saturating_add(1);
        }
        let mut compiler = Compiler { logic, accounts, probes: Vec::new(), parts: Vec::new() };
        for (number, term) in (0..).zip(&conditions.terms) {
            compiler.parts.push(NONE);
            if uses[number as usize] > 1 && !matches!(term, Term::Test(_)) {
                compiler.parts[number as usize] = compiler.add(number, FAILS, HOLDS);
            }
        }
        let terms = conditions.all().filter_map(|when| conditions.term(when));
        let firsts = terms.map(|term| compiler.add(term, FAILS, HOLDS)).collect();
        Self { probes: compiler.probes, firsts }
    }

    /// Whether a condition holds if each of its tests may choose between the holdings.
    #[inline]
    pub(super) fn allow(&self, condition: Condition, holdings: &Holdings) -> bool {
        condition == Condition::ALWAYS
            || self.run(self.firsts[condition.0 as usize - 1], holdings, &mut FxHashMap::default())
    }

    fn run(&self, mut at: u32, holdings: &Holdings, known: &mut FxHashMap<u32, bool>) -> bool {
        while let Some(probe) = self.probes.get(at as usize) {
            let items = if probe.lacks { holdings.least } else { holdings.most };
            let has = match probe.look {
                Look::Bit(word, bit) => items[word as usize] & bit != 0,
                Look::Bits(count, bits) => (items[0] & bits).count_ones() >= count,
                Look::Count(word, count) => i64::from(items[word as usize] as i32) >= count.into(),
                Look::Part(first) => self.run(first, holdings, known),
                Look::Shared(first) => known.get(&first).copied().unwrap_or_else(|| {
                    let holds = self.run(first, holdings, known);
                    known.insert(first, holds);
                    holds
                }),
            };
            let passes = has != probe.lacks || (probe.lacks && probe.can_fall && holdings.may_fall);
            at = probe.next[usize::from(passes)];
        }
        at == HOLDS
    }
}

struct Compiler<'a> {
    logic: &'a Logic,
    accounts: &'a [Account],
    probes: Vec<Probe>,
    /// Where the program of each term begins, if it has its own.
    parts: Vec<u32>,
}

impl Compiler<'_> {
    /// Adds the probes of a term, and says where they begin.
    fn add(&mut self, number: u32, no: u32, yes: u32) -> u32 {
        let next = [no, yes];
        let conditions = self.logic.conditions();
        let first = self.parts[number as usize];
        let term = &conditions.terms[number as usize];
        let parts = conditions.parts(term).iter().rev();
        let (look, lacks, can_fall) = match *term {
            Term::Test(test) => {
                let account = &self.accounts[test.need().kind as usize];
                let count = test.need().count;
                let look = match account.view {
                    View::Waived => return yes,
                    View::Tracked
                        if let (Test::Lacks(_), Some(passes)) = (test, account.negation) =>
                    {
                        return next[usize::from(passes)];
                    }
                    View::Tracked if account.bit != NONE && count > 0 => account.look(count),
                    _ => return next[usize::from(test.passes(0))],
                };
                (look, matches!(test, Test::Lacks(_)), account.can_fall)
            }
            Term::Shared(_) if first != NONE => (Look::Shared(first), false, false),
            _ if first != NONE => (Look::Part(first), false, false),
            Term::Any(_) => return parts.fold(no, |no, &part| self.add(part, no, yes)),
            _ => return parts.fold(yes, |yes, &part| self.add(part, no, yes)),
        };
        self.probes.push(Probe { look, lacks, can_fall, next });
        self.probes.len() as u32 - 1
    }
}

impl Account {
    fn look(&self, count: u32) -> Look {
        match self.word {
            0 if self.keys.is_empty() => {
                Look::Bit(self.bit / 64, u64::from(count == 1) << (self.bit % 64))
            }
            0 => Look::Bits(count, mask(self.keys.clone())),
            word => Look::Count(word as u32, count),
        }
    }
}
