//! The two sorts of file that hold a table: lines of text, and a JSON array of rows.

use std::ops::Range;
use std::sync::Arc;

use moonring_core::text::{counted, lines, quoted};
use moonring_core::{Budget, Error, Result};

use super::super::entry::{Entries, Entry, Format, Label};
use super::super::input::Input;
use super::super::json;
use super::super::legend::{Cut, Starter};
use super::super::limits::check_size;
use super::super::text::{Size, after_end, is_end_mark, numbers};
use super::super::tree::{Node, Tree};
use super::cells::{cells, separator};
use super::grid::{self, Grid, Row};

pub(crate) struct Table;
pub(crate) struct Array;

/// One level of a text: its size line, and where its rows are.
struct Block {
    size: Option<Size>,
    body: Range<usize>,
}

fn cut(input: &Input) -> Option<Cut> {
    let found = || separator(input.text(), input.glyphs()).map(|c| Cut::Separator(c.into()));
    input.options.legend().cut.clone().or_else(found)
}

impl Format for Table {
    fn claims(&self, input: &Input) -> bool {
        cut(input).is_some()
    }

    fn split<'a>(&self, input: Arc<Input<'a>>, budget: &Budget) -> Result<Entries<'a>> {
        let cut = cut(&input);
        let blocks = blocks(&input, cut.as_ref(), budget)?;
        let are_several = blocks.len() > 1;
        let assumption = match &cut {
            Some(Cut::Separator(separator))
                if input.options.legend().cut.is_none()
                    && input.glyphs().of_token(separator).is_some() =>
            {
                Some(format!(
                    "{}, which the legend ignores, is taken as standing between cells and not as \
                     one; give it as the `separator`, or the role `floor`",
                    quoted(separator)
                ))
            }
            _ => None,
        };
        Ok(Box::new(blocks.into_iter().enumerate().map(move |(index, block)| {
            let cut = cut.clone();
            let assumption = assumption.clone();
            Ok(Entry::new(
                &input,
                are_several.then_some(Label::Index(index)),
                move |input, budget| {
                    let mut level = lines_of(input, cut.as_ref(), &block).level(budget)?;
                    level.assumptions.extend(assumption.clone());
                    Ok(level)
                },
            ))
        })))
    }

    fn starter(&self, input: &Input, starter: &mut Starter, budget: &Budget) -> Result<()> {
        let cut = cut(input);
        let blocks = blocks(input, cut.as_ref(), budget)?;
        let grids: Vec<_> =
            blocks.iter().map(|block| lines_of(input, cut.as_ref(), block)).collect();
        grid::starter(&grids, starter, budget)
    }
}

fn lines_of<'a>(input: &'a Input, cut: Option<&'a Cut>, block: &Block) -> Grid<'a> {
    let rows = lines(&input.text()[block.body.clone()]).map(Row::Text).collect();
    Grid { input, cut, size: block.size, rows }
}

/// As in plain text, a first line may give the size, and then further levels may follow.
fn blocks(input: &Input, cut: Option<&Cut>, budget: &Budget) -> Result<Vec<Block>> {
    let text = input.text();
    let mut meter = budget.meter();
    let mut all = Vec::new();
    for line in lines(text).enumerate() {
        meter.spend(1 + line.1.len() / 16)?;
        meter.budget.push(&mut all, line)?;
    }
    let cells = |line| cells(line, cut, input.glyphs());
    let is_solid = |line: &(usize, &str)| !line.1.trim().is_empty();
    let from_solid = |lines: &[_]| lines.iter().position(is_solid).unwrap_or(lines.len());
    let all = &all[from_solid(&all)..all.iter().rposition(is_solid).map_or(all.len(), |at| at + 1)];
    let span = |rows: &[(usize, &str)]| {
        let start = |row: &str| row.as_ptr().addr() - text.as_ptr().addr();
        rows.first().zip(rows.last()).map_or(0..0, |(a, b)| start(a.1)..start(b.1) + b.1.len())
    };
    let size = |(line, written)| {
        let [rows, columns] = numbers(written).or_else(|| cells(written).try_into().ok())?;
        Some(Size {
            rows: rows.parse().ok()?,
            columns: columns.parse().ok()?,
            line,
            could_be_row: false,
        })
    };
    let (first, next) = match all {
        [] => return Err(Error::invalid("the file is empty: it holds no level").at(0, 0)),
        [first, next, ..] => (*first, *next),
        [_] => return Ok(vec![Block { size: None, body: span(all) }]),
    };
    let has_end_mark = all.last().is_some_and(|last| is_end_mark(last.1));
    let could_be_row = cells(first.1).len() == cells(next.1).len();
    let fits = |size: &Size| {
        let rows = all.len() - 1;
        size.columns == cells(next.1).len()
            && (size.rows == rows || (has_end_mark && size.rows < rows))
    };
    if size(first).is_none_or(|size| could_be_row && !fits(&size)) {
        return check_size(all.len(), 1).map(|()| vec![Block { size: None, body: span(all) }]);
    }
    let mut blocks = Vec::new();
    let mut rest = all;
    while let [head, after @ ..] = rest {
        if is_end_mark(head.1) && !blocks.is_empty() {
            return after
                .iter()
                .find(|line| is_solid(line))
                .map_or(Ok(blocks), |l| Err(after_end(l.0)));
        }
        let fault = |cause: String| Error::invalid(cause).at(head.0, 0);
        let size = size(*head)
            .ok_or_else(|| fault("this is a row more than the size line says".into()))?;
        check_size(size.rows, size.columns).map_err(|error| error.at(head.0, 0))?;
        let (rows, after) = after.split_at_checked(size.rows).ok_or_else(|| {
            fault(format!("the size line says {}, but fewer follow", counted(size.rows, "row")))
        })?;
        let could_be_row = could_be_row && blocks.is_empty() && after.is_empty();
        blocks.push(Block { size: Some(Size { could_be_row, ..size }), body: span(rows) });
        rest = &after[from_solid(after)..];
    }
    Ok(blocks)
}

impl Format for Array {
    fn claims(&self, input: &Input) -> bool {
        let inside = json::skip_comments(input.text()).strip_prefix('[').map(json::skip_comments);
        inside.is_some_and(|inside| inside.starts_with(['[', '"', '\'', '{']))
    }

    fn split<'a>(&self, input: Arc<Input<'a>>, _: &Budget) -> Result<Entries<'a>> {
        Ok(Entry::only(input, |input, budget| {
            rows_of(input, &parse(input, budget)?)?.level(budget)
        }))
    }

    fn starter(&self, input: &Input, starter: &mut Starter, budget: &Budget) -> Result<()> {
        grid::starter(&[rows_of(input, &parse(input, budget)?)?], starter, budget)
    }
}

fn parse(input: &Input, budget: &Budget) -> Result<Tree> {
    json::parse(input.text(), "JSON array of rows", budget)
}

fn rows_of<'a>(input: &'a Input, tree: &'a Tree) -> Result<Grid<'a>> {
    let row = |row: Node<'a>| match row.some().map(Node::text) {
        Some(Ok(text)) => Ok(Row::Text(text)),
        _ if row.is_list() => Ok(Row::List(row)),
        _ => Err(row.expected("a row: a string or a list")),
    };
    let rows = tree.root(input.text()).items()?.map(row).collect::<Result<_>>()?;
    Ok(Grid { input, cut: input.options.legend().cut.as_ref(), size: None, rows })
}
