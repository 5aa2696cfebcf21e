//! JSON to a [`Tree`], within the budget and a bound on nesting.

use std::fmt;

use moonring_core::budget::Meter;
use moonring_core::text::{lines, printable};
use moonring_core::{Budget, Error, Result};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::limits::{MOST_DEPTH, too_deep};
use super::tree::{Text, Tree, Value};

/// A text from its first token on. JSON has no comments, but a file with some is still meant as JSON.
pub(super) fn skip_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        text = match text.as_bytes() {
            [b'/', b'/', ..] => &text[lines(text).next().map_or(0, str::len)..],
            [b'/', b'*', ..] => text.split_once("*/").map_or("", |parts| parts.1),
            _ => return text,
        };
    }
}

/// Whether a text begins as a JSON object does.
pub(super) fn is_object(text: &str) -> bool {
    let inside = skip_comments(text).strip_prefix('{').map(skip_comments);
    inside.is_some_and(|inside| inside.is_empty() || inside.starts_with(['"', '\'', '}']))
}

/// The names of the members of an object, as far as it goes.
pub(super) fn outer_names(text: &str) -> Vec<String> {
    const MOST: usize = 1000;
    let bytes = text.as_bytes();
    let mut offset = 0;
    let mut depth = 0_usize;
    let mut names = Vec::new();
    while let Some(byte) = bytes.get(offset).filter(|_| names.len() < MOST) {
        offset += 1;
        match byte {
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.saturating_sub(1),
            b'"' => {
                let Some(end) = string_end(bytes, offset) else { break };
                if depth == 1 && text[end + 1..].trim_start().starts_with(':') {
                    names.push(text[offset..end].to_owned());
                }
                offset = end + 1;
            }
            _ => {}
        }
    }
    names
}

fn string_end(bytes: &[u8], mut offset: usize) -> Option<usize> {
    loop {
        offset += memchr::memchr2(b'"', b'\\', bytes.get(offset..)?)?;
        if bytes[offset] == b'"' {
            return Some(offset);
        }
        offset += 2;
    }
}

/// `what` names the format for errors.
pub(super) fn parse(text: &str, what: &str, budget: &Budget) -> Result<Tree> {
    const BYTES_FOR_EACH: usize = 8;
    let mut parser = Parser { file: text, meter: budget.meter(), depth: 0, stop: None };
    parser.meter.budget.ensure_room(text.len().saturating_mul(BYTES_FOR_EACH))?;
    let mut source = serde_json::Deserializer::from_str(text.trim_end());
    let error = match parser.deserialize(&mut source).and_then(|root| source.end().map(|()| root)) {
        Ok(root) => return Ok(Tree { root, is_xml: false, path: None }),
        Err(error) => error,
    };
    let line: usize = text.split('\n').take(error.line().max(1) - 1).map(|l| l.len() + 1).sum();
    let offset = line + error.column().saturating_sub(1);
    let message = error.to_string();
    let cause = match (parser.stop, text.as_bytes().get(offset)) {
        (Some(stop), _) if parser.depth > MOST_DEPTH => return Err(stop.at_offset(text, offset)),
        (Some(stop), _) => return Err(stop),
        _ if error.is_eof() => {
            let error = Error::invalid(format!("the {what} is cut short"));
            return Err(error.at_offset(text, text.trim_end().len()));
        }
        (_, Some(b'/' | b'#')) => "JSON has no comments; take this one out",
        (_, Some(b'\'')) => "JSON has its text in double quotes",
        _ => message.rsplit_once(" at line ").map_or(&*message, |parts| parts.0),
    };
    Err(Error::invalid(format!("not a valid {what}: {}", printable(cause))).at_offset(text, offset))
}

struct Parser<'a> {
    file: &'a str,
    meter: Meter<'a>,
    depth: usize,
    /// Why it gave up on a file that may be valid.
    stop: Option<Error>,
}

impl Parser<'_> {
    /// Before each item or member.
    fn go_on<E: de::Error>(&mut self) -> Result<(), E> {
        const STEPS_FOR_A_VALUE: usize = 8;
        self.stop = Some(match self.meter.spend(STEPS_FOR_A_VALUE) {
            Ok(()) if self.depth <= MOST_DEPTH => return Ok(()),
            Ok(()) => too_deep(),
            Err(exhausted) => exhausted.into(),
        });
        Err(E::custom("stopped"))
    }
}

impl<'de> DeserializeSeed<'de> for &mut Parser<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Value, D::Error> {
        source.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Parser<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Flag(flag))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(Text::new(text, self.file)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let mut naturals = Vec::new();
        let mut items = Vec::new();
        self.depth += 1;
        while let Some(item) = self.go_on().and_then(|()| list.next_element_seed(&mut *self))? {
            match item {
                Value::Number(n)
                    if items.is_empty() && f64::from(n as u32).total_cmp(&n).is_eq() =>
                {
                    naturals.push(n as u32);
                }
                _ => {
                    items.extend(naturals.drain(..).map(|n| Value::Number(n.into())));
                    items.push(item);
                }
            }
        }
        self.depth -= 1;
        Ok(if items.is_empty() { Value::Naturals(naturals) } else { Value::List(items) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut members = Vec::new();
        self.depth += 1;
        while let Some(Value::Text(name)) =
            self.go_on().and_then(|()| map.next_key_seed(&mut *self))?
        {
            members.push((name, map.next_value_seed(&mut *self)?));
        }
        self.depth -= 1;
        Ok(Value::Object(members))
    }
}
