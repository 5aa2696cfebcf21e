//! TOML to a [`Tree`], for a format that may be written in JSON or in TOML.

use moonring_core::{Error, Result};
use toml::de::{DeTable, DeValue};

use super::tree::{Text, Tree, Value};

/// `what` names the format for errors.
pub(super) fn parse(text: &str, what: &str) -> Result<Tree> {
    let table = DeTable::parse(text).map_err(|error| {
        let cause = format!("the {what} is not valid TOML: {}", error.message().trim());
        Error::invalid(cause).at_offset(text, error.span().map_or(0, |span| span.start))
    })?;
    Ok(Tree { root: object(table.get_ref(), text), is_xml: false, path: None })
}

fn object(table: &DeTable, file: &str) -> Value {
    let mut members: Vec<_> = table.iter().collect();
    members.sort_by_key(|(name, _)| name.span().start);
    let members = members.into_iter();
    Value::Object(
        members
            .map(|(name, it)| (Text::new(name.get_ref(), file), value(it.get_ref(), file)))
            .collect(),
    )
}

fn value(parsed: &DeValue, file: &str) -> Value {
    match parsed {
        DeValue::String(text) => Value::Text(Text::new(text, file)),
        DeValue::Integer(number) => {
            let number = i128::from_str_radix(number.as_str(), number.radix());
            Value::Number(number.map_or(f64::INFINITY, |number| number as f64))
        }
        DeValue::Float(number) => Value::Number(number.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::Boolean(flag) => Value::Flag(*flag),
        DeValue::Datetime(date) => Value::Text(Text::Own(date.to_string().into())),
        DeValue::Array(items) => {
            Value::List(items.iter().map(|item| value(item.get_ref(), file)).collect())
        }
        DeValue::Table(table) => object(table, file),
    }
}
