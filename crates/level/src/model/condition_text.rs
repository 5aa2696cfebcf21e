//! Reading the text of conditions.
//!
//! ```text
//! condition = term {"or" term}      term = factor {"and" factor}
//! factor    = "not" factor | "(" condition ")" | [COUNT | "all"] NAME | "true" | "false"
//! ```

use std::borrow::Cow;
use std::collections::BTreeSet;

use moonring_core::text::{quoted, suggestion};
use moonring_core::{Error, Result};
use rustc_hash::FxHashMap;

use super::condition::{Conditions, Term, Test};
use super::{Level, Need};

/// How deep brackets, `not` and named conditions may lie within each other.
const MOST_DEPTH: u32 = 500;
/// A named condition that stands for more terms than this is [`Term::Shared`].
const FEW_TERMS: u32 = 64;

/// What a name stands for.
#[derive(Clone, Copy)]
pub(super) enum Meaning<'a> {
    Keys {
        kind: u32,
        supply: u32,
    },
    Flag(u32),
    /// The name of so many plates and targets.
    Counter {
        number: u32,
        places: u32,
    },
    Group(&'a [String]),
    Named(&'a str),
}

/// A term, with how many terms it stands for and how deep its text is.
#[derive(Clone, Copy)]
pub(super) struct Parsed {
    term: u32,
    size: u32,
    depth: u32,
}

/// Turns texts into terms.
#[derive(Default)]
pub(super) struct Parser<'a> {
    pub(super) names: FxHashMap<&'a str, Meaning<'a>>,
    pub(super) conditions: Conditions,
    /// The names that were read as kinds of key.
    pub(super) kinds: BTreeSet<String>,
    /// The groups that were counted.
    pub(super) groups: BTreeSet<&'a str>,
    /// The kinds of those groups that nothing gives, where that is no sign of a slip.
    pub(super) absent: BTreeSet<&'a str>,
    /// The name that an error is about.
    pub(super) culprit: String,
    /// By name and by whether it is negated; `None` while it is being read.
    known: FxHashMap<(&'a str, bool), Option<Parsed>>,
    text: &'a str,
    rest: &'a str,
    depth: u32,
}

/// Fails, at its line and column in `text`, where that is no condition.
pub(crate) fn check(text: &str) -> Result<()> {
    Parser::default().parse(text).map(drop)
}

/// A count as conditions and roles have it.
pub(crate) fn count_text(count: u32) -> String {
    if count == Level::ALL { "all".to_owned() } else { count.to_string() }
}

impl<'a> Parser<'a> {
    /// The term of a text.
    pub(super) fn parse(&mut self, text: &'a str) -> Result<u32> {
        Ok(self.whole(text, false)?.term)
    }

    /// Reads a named condition, be it unused.
    pub(super) fn parse_named(&mut self, name: &'a str) -> Result<()> {
        self.name(name, 1, false).map(drop)
    }

    fn whole(&mut self, text: &'a str, is_negated: bool) -> Result<Parsed> {
        let outer = (self.text, self.rest);
        self.text = text;
        self.rest = text.trim_start();
        let parsed = self.list("or", is_negated)?;
        if !self.rest.is_empty() {
            return Err(self.expected("`and`, `or` or the end"));
        }
        (self.text, self.rest) = outer;
        Ok(parsed)
    }

    /// Terms with `or` between them, or factors with `and`.
    fn list(&mut self, joint: &str, is_negated: bool) -> Result<Parsed> {
        let mut parts = Vec::new();
        loop {
            let part =
                if joint == "or" { self.list("and", is_negated) } else { self.factor(is_negated) }?;
            if !self.takes(joint) {
                if parts.is_empty() {
                    return Ok(part);
                }
                parts.push(part);
                return Ok(self.add(
                    if (joint == "or") == is_negated { Term::All } else { Term::Any },
                    &parts,
                ));
            }
            parts.push(part);
        }
    }

    fn factor(&mut self, is_negated: bool) -> Result<Parsed> {
        if self.takes("not") {
            let part = self.deeper(&|parser| parser.factor(!is_negated))?;
            return Ok(self.add(Term::Negated, &[part]));
        }
        if self.takes("(") {
            let part = self.deeper(&|parser| parser.list("or", is_negated))?;
            return if self.takes(")") {
                Ok(part)
            } else {
                Err(self.expected("`and`, `or` or `)`"))
            };
        }
        if let Some(word) = ["true", "false"].into_iter().find(|word| self.takes(word)) {
            return Ok(self.constant((word == "true") != is_negated));
        }
        let mut count = 1;
        if self.peek().bytes().all(|byte| byte.is_ascii_digit()) && !self.rest.is_empty() {
            count = self.peek().parse().unwrap_or(u32::MAX).min(Level::ALL - 1);
            self.takes(self.peek());
        } else if self.takes_all() {
            count = Level::ALL;
            self.conditions.says_all = true;
        }
        let name = self.word()?;
        self.name(&name, count, is_negated)
    }

    fn name(&mut self, name: &str, count: u32, is_negated: bool) -> Result<Parsed> {
        let meaning = self.names.get_key_value(name);
        if matches!(meaning, None | Some((_, Meaning::Keys { .. }))) && !self.kinds.contains(name) {
            self.kinds.insert(name.to_owned());
        }
        match meaning.map(|meaning| *meaning.1) {
            _ if count != Level::ALL => {}
            Some(Meaning::Group(kinds)) => self.conditions.under_all.extend_from_slice(kinds),
            None | Some(Meaning::Keys { .. }) => self.conditions.under_all.push(name.to_owned()),
            Some(_) => {}
        }
        let asked = |supply| if count == Level::ALL { supply } else { count };
        let (kind, supply) = match meaning {
            Some((_, &Meaning::Keys { kind, supply })) => (kind, supply),
            Some((_, &Meaning::Counter { number, places })) => (number, places),
            Some((_, &Meaning::Flag(flag))) if count == 1 => (flag, 1),
            Some((&name, &Meaning::Named(text))) if count == 1 => {
                return self.named(name, text, is_negated);
            }
            Some((&name, &Meaning::Group(kinds))) => {
                let members = self.members(name, kinds)?;
                let count = asked(members.iter().map(|member| member.count).sum());
                return self.sum(&members, count, is_negated);
            }
            Some(_) => {
                name.clone_into(&mut self.culprit);
                let cause = "is not a kind of key, so a condition cannot ask for";
                let count = count_text(count);
                return Err(Error::invalid(format!("{} {cause} {count} of it", quoted(name))));
            }
            None => (0, 0),
        };
        let count = asked(supply);
        if count == 0 || count > supply {
            return Ok(self.constant((count == 0) != is_negated));
        }
        let test = if is_negated { Test::Lacks } else { Test::Has };
        Ok(self.test(test(Need { kind, count })))
    }

    /// The kinds of a group that have keys, each with how many.
    fn members(&mut self, group: &'a str, kinds: &'a [String]) -> Result<Vec<Need>> {
        group.clone_into(&mut self.culprit);
        self.groups.insert(group);
        let mut members = Vec::new();
        for name in kinds {
            self.kinds.insert(name.clone());
            match self.names.get(&**name) {
                Some(&Meaning::Keys { kind, supply }) => members.push(Need { kind, count: supply }),
                Some(_) => {
                    let [group, name] = [group, name].map(quoted);
                    return Err(Error::invalid(format!(
                        "the group {group} has {name}, which is not a kind of key"
                    )));
                }
                None => {}
            }
        }
        // One level of a game may well lack a kind of the group, but hardly all of them.
        for name in
            kinds.iter().filter(|name| !members.is_empty() && !self.names.contains_key(&***name))
        {
            let others =
                self.names.keys().copied().filter(|&other| kinds.iter().all(|kind| kind != other));
            if suggestion(name, others).is_empty() {
                self.absent.insert(name);
            }
        }
        Ok(members)
    }

    pub(super) fn test(&mut self, test: Test) -> Parsed {
        self.conditions.terms.push(Term::Test(test));
        Parsed { term: self.conditions.terms.len() as u32 - 1, size: 1, depth: 0 }
    }

    /// A term that may be used many times.
    pub(super) fn share(&mut self, parsed: Parsed) -> Parsed {
        if parsed.size > FEW_TERMS { self.add(Term::Shared, &[parsed]) } else { parsed }
    }

    /// Takes an `all` that stands before a name. Anywhere else it is a name itself.
    fn takes_all(&mut self) -> bool {
        let rest = self.rest;
        if self.takes("all") && ["", ")", "and", "or"].contains(&self.peek()) {
            self.rest = rest;
        }
        self.rest.len() < rest.len()
    }

    fn named(&mut self, name: &'a str, text: &'a str, is_negated: bool) -> Result<Parsed> {
        if [false, true].iter().any(|&way| matches!(self.known.get(&(name, way)), Some(None))) {
            name.clone_into(&mut self.culprit);
            let cause = "is named in a circle: it uses itself, or others that do";
            return Err(Error::invalid(format!("the condition {} {cause}", quoted(name))));
        }
        if let Some(&Some(parsed)) = self.known.get(&(name, is_negated)) {
            return Ok(parsed);
        }
        self.known.insert((name, is_negated), None);
        name.clone_into(&mut self.culprit);
        let parsed = self.deeper(&|parser| parser.whole(text, is_negated))?;
        let parsed = self.share(parsed);
        self.known.insert((name, is_negated), Some(parsed));
        Ok(parsed)
    }

    fn deeper(&mut self, read: &dyn Fn(&mut Self) -> Result<Parsed>) -> Result<Parsed> {
        self.depth += 1;
        let parsed = (self.depth <= MOST_DEPTH).then(|| read(self)).transpose()?;
        self.depth -= 1;
        let parsed = parsed.map(|parsed| Parsed { depth: parsed.depth + 1, ..parsed });
        parsed.filter(|parsed| parsed.depth <= MOST_DEPTH).ok_or_else(|| {
            let cause = format!("brackets, `not` and named conditions nest over {MOST_DEPTH} deep");
            Error::too_large(cause).at_offset(self.text, self.text.len() - self.rest.len())
        })
    }

    pub(super) fn constant(&mut self, value: bool) -> Parsed {
        self.add(if value { Term::All } else { Term::Any }, &[])
    }

    pub(super) fn add(
        &mut self,
        term: fn(std::ops::Range<u32>) -> Term,
        parts: &[Parsed],
    ) -> Parsed {
        let Conditions { terms, parts: all, .. } = &mut self.conditions;
        terms.push(term(all.len() as u32..(all.len() + parts.len()) as u32));
        all.extend(parts.iter().map(|part| part.term));
        let size = parts.iter().fold(1_u32, |size, part| size.saturating_add(part.size));
        let depth = parts.iter().map(|part| part.depth).max().unwrap_or(0);
        Parsed { term: terms.len() as u32 - 1, size, depth }
    }

    /// The next bracket or word.
    fn peek(&self) -> &'a str {
        let end = self.rest.find(|c: char| c.is_whitespace() || c == '(' || c == ')');
        &self.rest[..end.map_or(self.rest.len(), |end| end.max(1))]
    }

    fn takes(&mut self, word: &str) -> bool {
        let is_next = self.rest.starts_with(word) && self.peek() == word;
        if is_next {
            self.rest = self.rest[word.len()..].trim_start();
        }
        is_next
    }

    /// A name: one word, a JSON string, or anything between single quotes.
    fn word(&mut self) -> Result<Cow<'a, str>> {
        let word = self.peek();
        let (name, length) = if word.starts_with('"') {
            let mut strings = serde_json::Deserializer::from_str(self.rest).into_iter::<String>();
            (strings.next().and_then(Result::ok).map(Cow::Owned), strings.byte_offset())
        } else if let Some(after) = self.rest.strip_prefix('\'') {
            after.find('\'').map_or((None, 0), |end| (Some(after[..end].into()), end + 2))
        } else if ["", "(", ")", "and", "or", "not", "true", "false"].contains(&word) {
            return Err(self.expected("a name"));
        } else {
            (Some(word.into()), word.len())
        };
        let name = name.ok_or_else(|| self.fault("this quoted name does not end".to_owned()))?;
        self.rest = self.rest[length..].trim_start();
        Ok(name)
    }

    #[cold]
    fn expected(&self, what: &str) -> Error {
        let advice = match &*self.peek().to_lowercase() {
            "" => return self.fault(format!("the condition ends where it needs {what}")),
            "&" | "&&" | "|" | "||" | "and" | "or" if what != "a name" => {
                "; write `and` or `or`, in lower case"
            }
            "(" | ")" => "",
            _ => {
                "; a name goes in quotes if it has several words, or is a number or a word such as `or`"
            }
        };
        self.fault(format!("the condition needs {what} here, not {}{advice}", quoted(self.peek())))
    }

    fn fault(&self, cause: String) -> Error {
        Error::invalid(cause).at_offset(self.text, self.text.len() - self.rest.len())
    }
}
