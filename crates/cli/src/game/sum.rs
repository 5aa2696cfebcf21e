//! Reading the parts or the choices of a sum, from the arguments or from standard input.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use moonring_core::{Budget, Error, Result};
use moonring_game::{Choice, MoveList, Parser, Part};

use crate::{input, output};

// A game of the user's own.
#[derive(clap::Args)]
pub(super) struct OwnGame {
    /// A game of your own, with a line `FROM TO` for each move; its positions are at:NAME
    #[arg(long, value_name = "FILE")]
    moves: Option<PathBuf>,
}

impl OwnGame {
    pub(super) fn read(&self, budget: &Budget) -> Result<Option<MoveList>> {
        let read = |path| input::parse(path, budget, |text| MoveList::parse(text, budget));
        self.moves.as_deref().map(read).transpose()
    }

    pub(super) fn file(&self) -> Option<&Path> {
        self.moves.as_deref()
    }
}

/// What the words of a sum name.
pub(super) trait Term: Sized {
    const EXPECTED: &str;

    fn parse<'a>(parser: &mut Parser<'a>, word: &'a str, terms: &mut Vec<Self>) -> Result<()>;
}

impl Term for Part {
    const EXPECTED: &str = "parts such as `3 5 7` or `nim:5 kayles:20`";

    fn parse<'a>(parser: &mut Parser<'a>, word: &'a str, terms: &mut Vec<Self>) -> Result<()> {
        parser.parts(word, terms)
    }
}

impl Term for Choice {
    const EXPECTED: &str = "choices such as `8 10` or `nim:5/kayles:20`";

    fn parse<'a>(parser: &mut Parser<'a>, word: &'a str, terms: &mut Vec<Self>) -> Result<()> {
        parser.choice(word).map(|choice| terms.push(choice))
    }
}

/// The terms that `words` name; with no words, or `-` alone, those of standard input.
pub(super) fn read<T: Term>(
    words: &[String],
    moves: Option<&MoveList>,
    budget: &Budget,
) -> Result<Vec<T>> {
    if !words.is_empty() && words != ["-"] {
        let mut parser = Parser::new(moves);
        let mut terms = Vec::new();
        for word in words {
            let parsed = T::parse(&mut parser, word.trim(), &mut terms);
            parsed.map_err(|error| error.in_file(format!("part {}", terms.len() + 1)))?;
        }
        return Ok(terms);
    }
    if std::io::stdin().is_terminal() {
        output::note(format_args!("reading {} from standard input", T::EXPECTED));
    }
    input::parse(Path::new("-"), budget, |text| read_text(text, moves, budget))
}

fn read_text<T: Term>(text: &str, moves: Option<&MoveList>, budget: &Budget) -> Result<Vec<T>> {
    let mut parser = Parser::new(moves);
    let mut terms = Vec::new();
    let mut meter = budget.meter();
    for word in text.split_whitespace() {
        let offset = word.as_ptr().addr() - text.as_ptr().addr();
        meter.budget.reserve(&mut terms, word.split(',').count())?;
        T::parse(&mut parser, word, &mut terms).map_err(|error| error.at_offset(text, offset))?;
        meter.spend(1)?;
    }
    if terms.is_empty() {
        return Err(Error::invalid(format!("expected {}, found nothing", T::EXPECTED)).at(0, 0));
    }
    Ok(terms)
}
