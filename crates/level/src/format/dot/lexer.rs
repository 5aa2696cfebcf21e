//! The tokens of the DOT language.

use moonring_core::text::{lines, quoted};
use moonring_core::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// A name or a numeral, bare or quoted.
    Id(String),
    /// The text of an HTML string, without the tags.
    Html(String),
    /// In lower case.
    Keyword(&'static str),
    /// Punctuation, `->` or `--`.
    Sign(&'static str),
    End,
}

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const SIGNS: [&str; 10] = ["->", "--", "{", "}", "[", "]", "=", ";", ",", ":"];

pub(super) struct Lexer<'a> {
    text: &'a str,
    rest: &'a str,
    /// Where the last token began.
    pub(super) start: usize,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, rest: text, start: 0 }
    }

    /// Places an error at the last token.
    pub(super) fn at(&self, error: Error) -> Error {
        error.at_offset(self.text, self.start)
    }

    pub(super) fn next(&mut self) -> Result<Token> {
        self.skip_comments()?;
        let Some(first) = self.rest.chars().next() else { return Ok(Token::End) };
        if let Some(sign) = SIGNS.into_iter().find(|sign| self.rest.starts_with(sign)) {
            self.rest = &self.rest[sign.len()..];
            return Ok(Token::Sign(sign));
        }
        match first {
            '"' => self.strings().map(Token::Id),
            '<' => self.html().map(Token::Html),
            _ => self.word(first),
        }
    }

    fn skip_comments(&mut self) -> Result<()> {
        loop {
            self.rest = self.rest.trim_start();
            self.start = self.text.len() - self.rest.len();
            if self.rest.starts_with('#') || self.rest.starts_with("//") {
                self.rest = &self.rest[lines(self.rest).next().map_or(0, str::len)..];
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                self.rest = comment.split_once("*/").ok_or_else(|| self.unclosed("comment"))?.1;
            } else {
                return Ok(());
            }
        }
    }

    fn unclosed(&self, what: &str) -> Error {
        self.at(Error::invalid(format!("this {what} is never closed: the file may be cut short")))
    }

    fn word(&mut self, first: char) -> Result<Token> {
        let is_numeral = first.is_ascii_digit() || first == '-' || first == '.';
        let is_inside = |c: char| {
            c.is_alphanumeric()
                || c == '_'
                || (is_numeral && c == '.')
                || !(c.is_ascii() || c.is_whitespace())
        };
        let unsigned = self.rest.strip_prefix('-').unwrap_or(self.rest);
        let rest = unsigned.trim_start_matches(is_inside);
        if rest.len() == unsigned.len()
            || (first == '-' && !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.'))
        {
            let found = quoted(&first.to_string());
            return Err(self.at(Error::invalid(format!("{found} must be in quotes"))));
        }
        let word = &self.rest[..self.rest.len() - rest.len()];
        self.rest = rest;
        let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word));
        Ok(keyword.map_or_else(|| Token::Id(word.to_owned()), Token::Keyword))
    }

    /// Quoted strings joined by `+`.
    fn strings(&mut self) -> Result<String> {
        let mut text = String::new();
        let start = self.start;
        loop {
            self.string(&mut text)?;
            self.skip_comments()?;
            let Some(rest) = self.rest.strip_prefix('+') else { break };
            self.rest = rest;
            self.skip_comments()?;
            if !self.rest.starts_with('"') {
                return Err(self.at(Error::invalid("a quoted string must follow `+`")));
            }
        }
        self.start = start;
        Ok(text)
    }

    /// Only `\"` and a backslash before a line's end are escapes; the others are for labels.
    fn string(&mut self, text: &mut String) -> Result<()> {
        let mut rest = &self.rest[1..];
        loop {
            let end = rest.find(['"', '\\', '\r']).ok_or_else(|| self.unclosed("string"))?;
            *text += &rest[..end];
            let (taken, given) = match rest.as_bytes()[end..] {
                [b'"', ..] => {
                    self.rest = &rest[end + 1..];
                    return Ok(());
                }
                [b'\\', b'"', ..] => (2, "\""),
                [b'\\', b'\\', ..] => (2, "\\\\"),
                [b'\\', b'\r', b'\n', ..] => (3, ""),
                [b'\\', b'\r' | b'\n', ..] => (2, ""),
                [b'\\', ..] => (1, "\\"),
                [b'\r', b'\r' | b'\n', ..] => (1, ""),
                _ => (1, "\n"),
            };
            *text += given;
            rest = &rest[end + taken..];
        }
    }

    /// The text of an HTML string, with a line for each break, row or cell.
    fn html(&mut self) -> Result<String> {
        let mut text = String::new();
        let mut depth = 0_usize;
        for (offset, c) in self.rest.char_indices() {
            match c {
                '<' => {
                    let tag =
                        self.rest.get(offset + 1..offset + 3).unwrap_or_default().to_lowercase();
                    text.extend((depth == 1 && ["br", "td"].contains(&&*tag)).then_some('\n'));
                    depth += 1;
                }
                '>' if depth == 1 => {
                    self.rest = &self.rest[offset + 1..];
                    return Ok(
                        html_escape::decode_html_entities(text.trim()).replace('\u{a0}', " ")
                    );
                }
                '>' => depth -= 1,
                _ => text.extend((depth == 1).then_some(c)),
            }
        }
        Err(self.unclosed("HTML string"))
    }
}
