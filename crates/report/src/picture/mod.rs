//! A level and what is known about it, for people: as text, as SVG and as a page.

mod board;
mod cells;
mod colour;
mod drawing;
mod findings;
mod fit;
mod frame;
mod graph;
mod grid;
mod key;
mod lanes;
mod layout;
mod letters;
mod line;
mod moving;
mod names;
mod page;
mod page_data;
mod regions;
mod signs;
mod symbols;
mod terminal;
mod things;
mod verdict;

use moonring_level::Level;
use moonring_level::model::{Model, Move};
use moonring_level::route::Route;
use moonring_solve::Assumptions;
use moonring_solve::audit::{Audit, Impasse};
use moonring_solve::solution::Solution;
pub(crate) use terminal::Advice;
pub use terminal::{Detail, Style};

use self::drawing::Drawing;

/// What a reader of a report could ask for next. Each front end has its own words for that.
#[derive(Clone, Copy, Debug)]
pub enum Hint {
    /// Another goal.
    Goal,
    /// A picture of a grid that is too large for the text.
    Picture,
    /// All of a route that is cut short.
    WholeRoute,
    /// The answer with its assumptions taken as true.
    Assume,
    /// All of a walk into a trap, which is too long to print.
    WholeWalk,
    /// Seeds in spite of a trap.
    Trap,
}

/// Shows a level, with its solution or its audit, as text, as SVG or as an HTML page.
///
/// ```
/// use moonring::Budget;
/// use moonring::maze::{Level, Picture, solve};
///
/// let level = Level::parse("f0.F..1")?;
/// let solution = solve(&level, &Budget::new());
/// let picture = Picture::new(&level).with_solution(&solution);
/// assert!(picture.text().starts_with("solved in 7 steps"));
/// assert!(picture.svg().starts_with("<svg"));
/// # Ok::<(), moonring::Error>(())
/// ```
///
/// All that is added must come from the same level. Otherwise the methods may panic.
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    level: &'a Model,
    title: Option<String>,
    route: Option<&'a Route>,
    solution: Option<&'a Solution>,
    audit: Option<&'a Audit>,
    impasse: Option<&'a Impasse>,
    assumptions: Assumptions,
    style: Style,
}

impl<'a> Picture<'a> {
    /// The level alone, under its own name if it has one.
    #[must_use]
    pub fn new(level: &'a Level) -> Self {
        let level = Model::of(level);
        Self {
            level,
            title: level.name().map(str::to_owned),
            route: None,
            solution: None,
            audit: None,
            impasse: None,
            assumptions: Assumptions::of(level),
            style: Style::default(),
        }
    }

    /// Names the level.
    #[must_use]
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Draws a route, with no verdict.
    #[must_use]
    pub fn with_route(self, route: &'a Route) -> Self {
        Self { route: Some(route), ..self }
    }

    /// Gives the verdict of a solution, and draws its route.
    #[must_use]
    pub fn with_solution(self, solution: &'a Solution) -> Self {
        Self { solution: Some(solution), route: solution.route(), ..self }
    }

    /// Gives the findings of an audit, and draws its soft-lock or else its route. Where it lists
    /// the fatal steps, each is marked, and where they trap a walker is shaded.
    #[must_use]
    pub fn with_audit(self, audit: &'a Audit) -> Self {
        let picture = self.with_solution(audit.solution()).with_assumptions(&audit.assumptions);
        Self { audit: Some(audit), ..picture }
    }

    /// Shows why the level is unsolvable.
    #[must_use]
    #[doc(hidden)]
    pub fn with_impasse(self, impasse: &'a Impasse) -> Self {
        Self { impasse: Some(impasse), ..self }
    }

    /// Shows these in place of all that the level has.
    pub(crate) fn with_assumptions(self, assumptions: &Assumptions) -> Self {
        Self { assumptions: assumptions.clone(), ..self }
    }

    #[doc(hidden)]
    pub fn with_style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// The verdict, the grid with the route on it, and the story. A grid that is too large is left
    /// out, and long lists are cut short.
    #[must_use]
    pub fn text(&self) -> String {
        self.report()
    }

    /// An SVG image on a ground of its own, so that it suits light and dark pages.
    #[must_use]
    pub fn svg(&self) -> String {
        frame::captioned(&Drawing::new(self))
    }

    /// A page that steps through the route or the soft-lock. It needs no other file.
    #[must_use]
    pub fn html(&self) -> String {
        page::page(&Drawing::new(self))
    }

    /// For the playground, and not part of the API: what [`Self::html`] shows, for the same viewer.
    /// With `walk`, those legal steps are shown in place of the route.
    #[doc(hidden)]
    #[must_use]
    pub fn view(&self, walk: Option<&[Move]>) -> serde_json::Value {
        let walk = walk.map(|moves| Route::new(self.level, moves.to_vec()));
        page::view(&Drawing::new(&Picture { route: walk.as_ref().or(self.route), ..self.clone() }))
    }

    /// The walk into a soft-lock, be it not the shortest.
    fn soft_lock(&self) -> Option<&'a Route> {
        Some(self.audit?.soft_lock_step().ok()??.route())
    }

    /// About how many bytes it takes to make the SVG or the page, with the copies on the way.
    #[doc(hidden)]
    pub fn bytes_to_draw(&self) -> usize {
        const EACH_STEP: usize = 64;
        const EACH_STROKE: usize = 16;
        const EACH_SYMBOL: usize = 1024;
        let steps: usize = self.route.into_iter().chain(self.soft_lock()).map(Route::steps).sum();
        let Model { marks, keys, doors, .. } = self.level;
        let strokes = marks.chunk_by(PartialEq::eq).count() + keys.len() + doors.len();
        let symbols = match &self.level.shape {
            moonring_level::model::Shape::Grid(_) => 0,
            moonring_level::model::Shape::Graph(graph) => marks.len() + graph.passage_count(),
        };
        let fatal_steps = self.audit.map_or(0, |audit| audit.fatal_steps().len());
        steps * EACH_STEP + strokes * EACH_STROKE + (symbols + fatal_steps) * EACH_SYMBOL
    }
}
