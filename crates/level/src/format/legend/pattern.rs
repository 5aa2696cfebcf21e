//! The patterns of a legend: `*` is any text, `<n>` a number, and `\` makes the next plain.

/// A name, perhaps with wildcards. Only the empty pattern matches the empty name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    parts: Vec<Part>,
    ignores_case: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Any,
    Number,
}

impl Pattern {
    pub(crate) fn exact_case(text: &str) -> Self {
        let mut parts = Vec::new();
        let mut chars = text.trim().chars();
        while let Some(c) = chars.next() {
            if c == '*' {
                parts.push(Part::Any);
            } else if let ('<', Some(rest)) = (c, chars.as_str().strip_prefix("n>")) {
                parts.push(Part::Number);
                chars = rest.chars();
            } else {
                let c = if c == '\\' { chars.next().unwrap_or(c) } else { c };
                match parts.last_mut() {
                    Some(Part::Text(text)) => text.push(c),
                    _ => parts.push(Part::Text(c.into())),
                }
            }
        }
        Self { parts, ignores_case: false }
    }

    pub(crate) fn any_case(text: &str) -> Self {
        Self { ignores_case: true, ..Self::exact_case(&text.to_lowercase()) }
    }

    /// The pattern that matches this name alone, in any letter case.
    pub(crate) fn name(name: &str) -> Self {
        Self::any_case(&Self::escape(name))
    }

    /// The text of the pattern that matches `name` alone.
    pub(crate) fn escape(name: &str) -> String {
        let name = name.replace('\\', r"\\").replace('*', r"\*");
        name.replace("<n>", r"\<n>").replace("<N>", r"\<N>")
    }

    /// The one name that it matches, if it has no wildcard.
    pub(crate) fn literal(&self) -> Option<&str> {
        match &self.parts[..] {
            [] => Some(""),
            [Part::Text(text)] => Some(text),
            _ => None,
        }
    }

    /// Whether it is just `*`.
    pub(crate) fn is_any(&self) -> bool {
        self.parts == [Part::Any]
    }

    pub(crate) fn matches(&self, name: &str) -> bool {
        let name = name.trim();
        match self.literal() {
            Some(text) if !self.ignores_case => text == name,
            Some(text) if name.is_ascii() => text.eq_ignore_ascii_case(name),
            _ if self.ignores_case => self.matches_parts(name.to_lowercase().as_bytes()),
            _ => self.matches_parts(name.as_bytes()),
        }
    }

    fn matches_parts(&self, name: &[u8]) -> bool {
        // Whether the parts so far can match the name up to each offset.
        let mut reach = vec![false; name.len() + 1];
        reach[0] = !name.is_empty();
        for part in &self.parts {
            let mut next = vec![false; reach.len()];
            for end in 0..reach.len() {
                let goes_on = end > 0 && next[end - 1];
                next[end] = match part {
                    Part::Any => reach[end] || goes_on,
                    Part::Number => {
                        end > 0 && name[end - 1].is_ascii_digit() && (reach[end - 1] || goes_on)
                    }
                    Part::Text(text) => {
                        name[..end].ends_with(text.as_bytes()) && reach[end - text.len()]
                    }
                };
            }
            reach = next;
        }
        reach[name.len()]
    }
}
