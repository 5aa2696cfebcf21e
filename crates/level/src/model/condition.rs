//! Conditions, which only look: at the keys in hand and at the flags.
//!
//! A level's conditions are terms in one list, with every `not` pushed down to the names. A term
//! is thus true more often the more of its tests pass, and an engine that wants to know what could
//! hold need only answer each test generously.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Condition, KindSet, Need};

/// Flags are numbered after the kinds of key, and one that is on counts 1. After them come the
/// names of plates and targets, which count those that are pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    /// At least so many are in hand.
    Has(Need),
    /// Fewer are.
    Lacks(Need),
}

/// Each term comes after those that it is made of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    /// One look at a kind or a flag.
    Test(Test),
    /// With no parts it is true.
    All(Range<u32>),
    /// With no parts it is false.
    Any(Range<u32>),
    /// Its one part is what the text put after a `not`, already turned round.
    Negated(Range<u32>),
    /// Its one part is a large named condition, which is worked out once however often it is used.
    Shared(Range<u32>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conditions {
    pub terms: Vec<Term>,
    pub(super) parts: Vec<u32>,
    /// The text and the term of each condition but [`Condition::ALWAYS`], in the order of the texts.
    pub(super) used: Vec<(String, u32)>,
    /// The name and the text of each named condition, in the order of the names.
    pub named: Vec<(String, String)>,
    /// The names that they use for kinds of key, be there any such keys or none, in order.
    pub names: Vec<String>,
    /// The names that nothing gives, in order.
    pub(crate) unknown: Vec<String>,
    /// Whether any says `all NAME`.
    pub(crate) says_all: bool,
    /// The kinds of key of which they ask for all, be it through a group.
    pub(super) under_all: Vec<String>,
}

impl Conditions {
    pub(super) const NONE: Self = Self {
        terms: Vec::new(),
        parts: Vec::new(),
        used: Vec::new(),
        named: Vec::new(),
        names: Vec::new(),
        unknown: Vec::new(),
        says_all: false,
        under_all: Vec::new(),
    };

    /// All but [`Condition::ALWAYS`].
    pub fn all(&self) -> impl ExactSizeIterator<Item = Condition> + use<> {
        (0..self.used.len() as u32).map(|index| Condition(index + 1))
    }

    pub fn is_empty(&self) -> bool {
        self.used.is_empty()
    }

    /// As its level's author wrote it.
    pub fn text(&self, condition: Condition) -> &str {
        condition.0.checked_sub(1).map_or("true", |index| &self.used[index as usize].0)
    }

    /// `None` for [`Condition::ALWAYS`].
    #[inline]
    pub fn term(&self, condition: Condition) -> Option<u32> {
        condition.0.checked_sub(1).map(|index| self.used[index as usize].1)
    }

    pub fn parts(&self, term: &Term) -> &[u32] {
        match term {
            Term::Test(_) => &[],
            Term::All(parts) | Term::Any(parts) | Term::Negated(parts) | Term::Shared(parts) => {
                &self.parts[parts.start as usize..parts.end as usize]
            }
        }
    }

    #[inline]
    pub fn holds(&self, condition: Condition, passes: &dyn Fn(Test) -> bool) -> bool {
        let known = &mut FxHashMap::default();
        self.term(condition).is_none_or(|term| self.value(term, passes, false, known))
    }

    /// [`Self::holds`] of one term.
    pub fn term_holds(&self, term: u32, passes: &dyn Fn(Test) -> bool) -> bool {
        self.value(term, passes, false, &mut FxHashMap::default())
    }

    /// [`Self::holds`] if all that follows a `not` is taken to be false.
    pub fn holds_but_for_not(&self, condition: Condition, passes: &dyn Fn(Test) -> bool) -> bool {
        let known = &mut FxHashMap::default();
        self.term(condition).is_none_or(|term| self.value(term, passes, true, known))
    }

    fn value(
        &self,
        number: u32,
        passes: &dyn Fn(Test) -> bool,
        trusts_not: bool,
        known: &mut FxHashMap<u32, bool>,
    ) -> bool {
        let term = &self.terms[number as usize];
        let mut parts = self.parts(term).iter();
        match term {
            Term::Test(test) => passes(*test),
            Term::Any(_) => parts.any(|&part| self.value(part, passes, trusts_not, known)),
            Term::Negated(_) if trusts_not => true,
            Term::Shared(_) if known.contains_key(&number) => known[&number],
            Term::All(_) | Term::Negated(_) | Term::Shared(_) => {
                let value = parts.all(|&part| self.value(part, passes, trusts_not, known));
                if matches!(term, Term::Shared(_)) {
                    known.insert(number, value);
                }
                value
            }
        }
    }

    /// The tests that some conditions make. One may come several times.
    pub fn tests(&self, conditions: &mut dyn Iterator<Item = Condition>) -> Vec<Test> {
        let mut pending: Vec<u32> =
            conditions.filter_map(|condition| self.term(condition)).collect();
        let mut seen = KindSet::default();
        let mut tests = Vec::new();
        while let Some(number) = pending.pop() {
            match &self.terms[number as usize] {
                Term::Test(test) => tests.push(*test),
                term if seen.insert(number) => pending.extend(self.parts(term)),
                _ => {}
            }
        }
        tests
    }

    /// The kinds and flags that some conditions look at.
    pub fn kinds(&self, conditions: impl IntoIterator<Item = Condition>) -> KindSet {
        self.tests(&mut conditions.into_iter()).into_iter().map(|test| test.need().kind).collect()
    }
}

impl Test {
    /// What it looks at, and the number that it compares with.
    pub fn need(self) -> Need {
        let (Self::Has(need) | Self::Lacks(need)) = self;
        need
    }

    /// Whether it passes where so many are in hand.
    #[inline]
    pub fn passes(self, held: u32) -> bool {
        (held >= self.need().count) == matches!(self, Self::Has(_))
    }
}
