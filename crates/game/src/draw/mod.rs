//! Largest drawings on the sphere and the torus.
//!
//! Each surface lays its points and edges out in the plane, and both the rotation system and the
//! picture are read off that one layout, so they always agree.

mod layout;
mod picture;
mod sphere;
mod torus;

use moonring_core::text::quoted;
use moonring_core::{Budget, Error, Result};

use self::layout::{Edge, Layout};
use self::picture::Picture;
use crate::family::Family;
use crate::part::{Body, Part};
use crate::rules::{Kind, Rules};
use crate::surface::Surface;

const MOST_POINTS: u64 = 100_000;
const MOST_POINTS_IN_A_PICTURE: usize = 1000;
/// A point's place, its three edges, and its six neighbours with and without their angles.
const BYTES_PER_POINT: usize = 400;

/// As many edges as some points can carry with no crossing.
#[derive(Clone, Debug)]
pub struct Drawing {
    surface: Surface,
    layout: Layout,
    rotation: Vec<Vec<usize>>,
}

/// A largest drawing on `sphere:N` or `torus:N`. The same part always gives the same drawing.
///
/// # Errors
/// If the part is anything else, or has more than 10^5 points, or if the budget runs out.
///
/// # Complexity
/// O(n log n) for n points.
///
/// ```
/// let seven = moonring::game::draw(&"torus:7".parse()?, &moonring::Budget::new())?;
/// assert_eq!((seven.edges(), seven.faces()), (21, 14));
/// assert!(seven.rotation().iter().all(|neighbours| neighbours.len() == 6));
/// # Ok::<(), moonring::Error>(())
/// ```
pub fn draw(part: &Part, budget: &Budget) -> Result<Drawing> {
    let (surface, points) = drawable(part)?;
    budget.ensure_room(points * BYTES_PER_POINT)?;
    let layout = arrange(surface, points);
    budget.check()?;
    let drawing = Drawing { surface, rotation: layout.rotation(), layout };
    debug_assert!(drawing.verify());
    Ok(drawing)
}

/// The ends of the first edges of a part's largest drawing, if it has one.
pub(super) fn first_pairs(part: &Part, count: usize) -> Option<Vec<[usize; 2]>> {
    let (surface, points) = drawable(part).ok()?;
    let in_order = |&Edge { ends: [a, b], .. }| [a.min(b), a.max(b)];
    Some(arrange(surface, points).edges.iter().take(count).map(in_order).collect())
}

fn drawable(part: &Part) -> Result<(Surface, usize)> {
    let Body::Sized(Rules(Kind::Surface(surface @ (Surface::SPHERE | Surface::TORUS))), points) =
        part.0
    else {
        let part = quoted(&part.to_string());
        return Err(Error::invalid(format!("only sphere:N and torus:N are drawn, not {part}")));
    };
    if points > MOST_POINTS {
        return Err(Error::too_large(format!("a drawing has at most {MOST_POINTS} points")));
    }
    Ok((surface, points as usize))
}

fn arrange(surface: Surface, points: usize) -> Layout {
    if surface == Surface::SPHERE { sphere::layout(points) } else { torus::layout(points) }
}

impl Drawing {
    pub(super) fn part(&self) -> Part {
        Part(Body::Sized(Rules(Kind::Surface(self.surface)), self.rotation.len() as u64))
    }

    /// How many edges there are: the Grundy value of the part.
    #[must_use]
    pub fn edges(&self) -> usize {
        self.layout.edges.len()
    }

    /// Each point's neighbours, anticlockwise from the least. Points count from 0.
    #[must_use]
    pub fn rotation(&self) -> &[Vec<usize>] {
        &self.rotation
    }

    /// How many faces the rotation traces.
    #[must_use]
    pub fn faces(&self) -> usize {
        let darts = self.rotation.iter().enumerate().flat_map(|(point, around)| {
            let following = around.iter().cycle().skip(1);
            around.iter().zip(following).map(move |(&from, &to)| ((from, point), (point, to)))
        });
        let mut next: rustc_hash::FxHashMap<_, _> = darts.clone().collect();
        let mut faces = 0;
        for (mut dart, _) in darts {
            faces += usize::from(next.contains_key(&dart));
            while let Some(following) = next.remove(&dart) {
                dart = following;
            }
        }
        faces
    }

    /// Checks that the graph is simple and as large as can be, and that by Euler's formula its
    /// rotation fits the surface. Up to 4 points on the torus may trace as on the sphere.
    #[must_use]
    pub fn verify(&self) -> bool {
        let pair = |edge: &Edge| (edge.ends[0].min(edge.ends[1]), edge.ends[0].max(edge.ends[1]));
        let pairs = self.layout.edges.iter().map(pair).filter(|(low, high)| low != high);
        let different = pairs.collect::<rustc_hash::FxHashSet<_>>().len();
        let points = self.rotation.len();
        let least_characteristic = if self.surface == Surface::SPHERE { 2 } else { 0 };
        different == self.edges()
            && different as u64 == self.surface.grundy(points as u64)
            && points + self.faces() >= self.edges() + least_characteristic
    }

    /// A picture as an SVG document, with points counted from 1. The torus is a square whose
    /// opposite sides are glued.
    ///
    /// # Errors
    /// If there are more than 1,000 points.
    pub fn to_svg(&self) -> Result<String> {
        self.picture(None)
    }

    /// For the bindings: [`Self::to_svg`] in which the first `edges` stand out from the rest.
    #[doc(hidden)]
    pub fn move_to_svg(&self, edges: u64) -> Result<String> {
        self.picture(Some(edges.min(self.edges() as u64) as usize))
    }

    fn picture(&self, in_move: Option<usize>) -> Result<String> {
        if self.rotation.len() > MOST_POINTS_IN_A_PICTURE {
            let cause = format!("a picture has at most {MOST_POINTS_IN_A_PICTURE} points");
            return Err(Error::too_large(cause));
        }
        Ok(Picture::new(self.surface, &self.layout, in_move).to_string())
    }
}
