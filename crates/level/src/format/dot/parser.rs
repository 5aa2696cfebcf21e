//! The grammar of the DOT language, with subgraphs and default attributes worked out.

use std::collections::BTreeMap;
use std::sync::Arc;

use moonring_core::budget::Meter;
use moonring_core::text::quoted;
use moonring_core::{Budget, Error, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::super::limits::{MOST_DEPTH, too_deep};
use super::graph::{Attributes, Graph, Value};
use super::labels::of_html;
use super::lexer::{Lexer, Token};

const MOST_EDGES: usize = 1 << 22;

/// A graph or a subgraph that is being read.
#[derive(Clone, Default)]
struct Scope {
    /// Tells it from the others; the root's is 0.
    number: usize,
    /// For nodes and for edges: those in force, and those of them that it set itself.
    defaults: [Attributes; 2],
    own_defaults: [Attributes; 2],
    nodes: Vec<usize>,
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    token: Token,
    /// Where the token before that began.
    passed: usize,
    meter: Meter<'a>,
    graph: Graph,
    nodes: FxHashMap<String, usize>,
    /// By the scope that they lie in, and their names.
    subgraphs: FxHashMap<(usize, String), Scope>,
    is_strict: bool,
    /// The edges that are the same when they are written again: by their `key`, or any of a strict graph.
    edges: FxHashMap<([usize; 2], String), usize>,
}

/// Whether a text begins with the head of a graph.
pub(super) fn begins_graph(text: &str) -> bool {
    let mut lexer = Lexer::new(text);
    let mut tokens = std::iter::from_fn(|| lexer.next().ok());
    match tokens.next() {
        Some(Token::Keyword("strict" | "graph" | "digraph")) => {
            tokens.take(3).any(|token| token == Token::Sign("{"))
        }
        _ => false,
    }
}

/// All the graphs of a file.
pub(super) fn parse(text: &str, budget: &Budget) -> Result<Vec<Graph>> {
    let mut lexer = Lexer::new(text);
    let mut parser = Parser {
        token: lexer.next()?,
        lexer,
        passed: 0,
        meter: budget.meter(),
        graph: Graph::default(),
        nodes: FxHashMap::default(),
        subgraphs: FxHashMap::default(),
        is_strict: false,
        edges: FxHashMap::default(),
    };
    let mut graphs = Vec::new();
    while parser.token != Token::End {
        graphs.push(parser.graph()?);
    }
    Ok(graphs)
}

impl Parser<'_> {
    fn advance(&mut self) -> Result<Token> {
        self.meter.spend(32)?;
        self.passed = self.lexer.start;
        Ok(std::mem::replace(&mut self.token, self.lexer.next()?))
    }

    /// Passes a keyword or a sign, if it is next.
    fn take(&mut self, word: &str) -> Result<bool> {
        let is_next =
            matches!(self.token, Token::Keyword(next) | Token::Sign(next) if next == word);
        if is_next {
            self.advance()?;
        }
        Ok(is_next)
    }

    fn expected(&self, what: &str) -> Error {
        self.lexer.at(Error::invalid(match &self.token {
            Token::End => format!("the graph is cut short: expected {what}"),
            Token::Id(found) | Token::Html(found) => {
                format!("expected {what}, not {}", quoted(found))
            }
            Token::Keyword(found) | Token::Sign(found) => format!("expected {what}, not `{found}`"),
        }))
    }

    fn optional_id(&mut self) -> Result<Option<String>> {
        let (Token::Id(id) | Token::Html(id)) = &mut self.token else { return Ok(None) };
        let id = std::mem::take(id);
        self.advance()?;
        Ok(Some(id))
    }

    fn id(&mut self, what: &str) -> Result<String> {
        self.optional_id()?.ok_or_else(|| self.expected(what))
    }

    fn value(&mut self) -> Result<Value> {
        let offset = self.lexer.start;
        let is_html = matches!(self.token, Token::Html(_));
        let text = self.id("a value")?;
        Ok(Value { text: if is_html { of_html(&text) } else { text }, offset })
    }

    fn set_on_graph(&mut self, given: &Attributes, scope: &Scope) -> Result<()> {
        let Graph { attributes, inner_attributes, .. } = &mut self.graph;
        let target = if scope.number == 0 { attributes } else { inner_attributes };
        merge(target, given, self.meter.budget)
    }

    fn graph(&mut self) -> Result<Graph> {
        self.is_strict = self.take("strict")?;
        self.graph.is_directed = self.take("digraph")?;
        if !self.graph.is_directed && !self.take("graph")? {
            return Err(self.expected("`graph` or `digraph`"));
        }
        self.graph.name = self.optional_id()?;
        self.block(&mut Scope::default(), 1)?;
        self.nodes.clear();
        self.subgraphs.clear();
        self.edges.clear();
        Ok(std::mem::take(&mut self.graph))
    }

    fn block(&mut self, scope: &mut Scope, depth: usize) -> Result<()> {
        if depth > MOST_DEPTH {
            return Err(self.lexer.at(too_deep()));
        }
        if !self.take("{")? {
            return Err(self.expected("`{`"));
        }
        while !self.take("}")? {
            if !self.take(";")? {
                self.statement(scope, depth)?;
            }
        }
        let mut seen = FxHashSet::default();
        scope.nodes.retain(|&node| seen.insert(node));
        Ok(())
    }

    fn statement(&mut self, scope: &mut Scope, depth: usize) -> Result<()> {
        if let Token::Keyword(what @ ("graph" | "node" | "edge")) = self.token {
            self.advance()?;
            if self.token != Token::Sign("[") {
                return Err(self.expected("`[`"));
            }
            let given = self.attributes()?;
            if what == "graph" {
                return self.set_on_graph(&given, scope);
            }
            let side = usize::from(what == "edge");
            merge(&mut scope.own_defaults[side], &given, self.meter.budget)?;
            return merge(&mut scope.defaults[side], &given, self.meter.budget);
        }
        let first = self.optional_id()?;
        if let Some(name) = &first
            && self.take("=")?
        {
            let mut given = BTreeMap::new();
            given.insert(name.to_lowercase(), self.value()?);
            return self.set_on_graph(&Arc::new(given), scope);
        }
        let are_nodes = first.is_some();
        let mut ends = vec![self.end(first, scope, depth)?];
        while self.edge_sign()? {
            let first = self.optional_id()?;
            ends.push(self.end(first, scope, depth)?);
        }
        let given = self.attributes()?;
        if are_nodes && let [nodes] = &ends[..] {
            let mut nodes = nodes.iter();
            return nodes
                .try_for_each(|&n| merge(&mut self.graph.nodes[n].1, &given, self.meter.budget));
        }
        let mut attributes = Arc::clone(&scope.defaults[1]);
        merge(&mut attributes, &given, self.meter.budget)?;
        ends.array_windows().try_for_each(|[from, to]| self.join(from, to, &attributes, &given))
    }

    fn edge_sign(&mut self) -> Result<bool> {
        let (sign, other) = if self.graph.is_directed { ("->", "--") } else { ("--", "->") };
        if self.token == Token::Sign(other) {
            let graph = if self.graph.is_directed { "digraph" } else { "graph" };
            return Err(self.expected(&format!("`{sign}` in a `{graph}`")));
        }
        self.take(sign)
    }

    /// The nodes of a list that begins with `first`, or else of a subgraph.
    fn end(
        &mut self,
        first: Option<String>,
        scope: &mut Scope,
        depth: usize,
    ) -> Result<Vec<usize>> {
        let mut nodes = Vec::new();
        if let Some(first) = first {
            nodes.push(self.node(first, scope)?);
            while self.take(",")? {
                let name = self.id("a node")?;
                nodes.push(self.node(name, scope)?);
            }
        } else if self.token == Token::Sign("{") || self.take("subgraph")? {
            nodes = self.subgraph(scope, depth)?;
        } else {
            return Err(self.expected("a node or a subgraph"));
        }
        self.meter.spend(nodes.len())?;
        scope.nodes.extend(&nodes);
        Ok(nodes)
    }

    fn subgraph(&mut self, outer: &Scope, depth: usize) -> Result<Vec<usize>> {
        let name = self.optional_id()?.map(|name| (outer.number, name));
        let earlier = name.as_ref().and_then(|name| self.subgraphs.remove(name));
        let mut scope =
            earlier.unwrap_or_else(|| Scope { number: self.lexer.start, ..Scope::default() });
        scope.defaults.clone_from(&outer.defaults);
        for (defaults, own) in scope.defaults.iter_mut().zip(&scope.own_defaults) {
            merge(defaults, own, self.meter.budget)?;
        }
        if name.is_none() || self.token == Token::Sign("{") {
            self.block(&mut scope, depth + 1)?;
        }
        self.subgraphs.extend(name.map(|name| (name, scope.clone())));
        Ok(scope.nodes)
    }

    /// The number of a node, whose port is passed over.
    fn node(&mut self, name: String, scope: &Scope) -> Result<usize> {
        let offset = self.passed;
        while self.take(":")? {
            self.id("a port")?;
        }
        if let Some(&node) = self.nodes.get(&name) {
            return Ok(node);
        }
        self.meter.spend(1)?;
        self.graph.nodes.push((name.clone(), Arc::clone(&scope.defaults[0])));
        self.graph.offsets.push(offset);
        self.nodes.insert(name, self.nodes.len());
        Ok(self.nodes.len() - 1)
    }

    fn attributes(&mut self) -> Result<Attributes> {
        let mut attributes = BTreeMap::new();
        while self.take("[")? {
            while !self.take("]")? {
                let name = self.id("an attribute or `]`")?;
                let bare = Value { text: "true".to_owned(), offset: self.lexer.start };
                let value = if self.take("=")? { self.value()? } else { bare };
                attributes.insert(name.to_lowercase(), value);
                _ = self.take(",")? || self.take(";")?;
            }
        }
        Ok(Arc::new(attributes))
    }

    /// Adds an edge from each of some nodes to each of others.
    fn join(
        &mut self,
        from: &[usize],
        to: &[usize],
        all: &Attributes,
        given: &Attributes,
    ) -> Result<()> {
        let count = from.len().saturating_mul(to.len());
        if count > MOST_EDGES - self.graph.edges.len() {
            let cause = format!("the graph has more than the limit of {MOST_EDGES} edges");
            return Err(self.lexer.at(Error::too_large(cause)));
        }
        self.meter.budget.ensure_room(count * 128)?;
        for ends in from.iter().flat_map(|&from| to.iter().map(move |&to| [from, to])) {
            let pair =
                if self.graph.is_directed || ends[0] < ends[1] { ends } else { [ends[1], ends[0]] };
            let next = self.graph.edges.len();
            let key = given.get("key").map(|key| key.text.clone());
            let key = if self.is_strict { Some(String::new()) } else { key };
            let edge = key.map_or(next, |key| *self.edges.entry((pair, key)).or_insert(next));
            self.meter.spend(8)?;
            match self.graph.edges.get_mut(edge) {
                Some(edge) => merge(&mut edge.1, given, self.meter.budget)?,
                None => self.graph.edges.push((ends, Arc::clone(all))),
            }
        }
        Ok(())
    }
}

/// Sets the attributes `given` in `target`.
fn merge(target: &mut Attributes, given: &Attributes, budget: &Budget) -> Result<()> {
    let bytes =
        |all: &Attributes| all.iter().map(|(k, v)| 96 + k.len() + v.text.len()).sum::<usize>();
    if target.is_empty() {
        *target = Arc::clone(given);
    } else if !given.is_empty() {
        let copied = if Arc::strong_count(target) > 1 { bytes(target) } else { 0 };
        budget.ensure_room(copied + bytes(given))?;
        Arc::make_mut(target).extend(given.iter().map(|(k, v)| (k.clone(), v.clone())));
    }
    Ok(())
}
