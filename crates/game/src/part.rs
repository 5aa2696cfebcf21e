//! The parts of a sum, the choices of a game to rig.

use std::fmt;
use std::sync::Arc;

use moonring_core::Result;

use crate::listed::Listed;
use crate::rules::{Kind, Rules};
use crate::surface::Surface;

/// One game of a sum: a heap, a surface with points, or a position of a game of your own.
///
/// It is written `RULES:SIZE`, where a size may be `1e18` or `10^18`, and a bare number is a Nim heap.
/// [`Custom::part`](crate::Custom::part) and [`MoveList::part`](crate::MoveList::part) make the others.
///
/// ```
/// let part: moonring::game::Part = "subtract1,3,4:100".parse()?;
/// assert_eq!(part.size(), Some(100));
/// # Ok::<(), moonring::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Part(pub(super) Body);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Body {
    Sized(Rules, u64),
    Listed(Arc<Listed>),
}

impl Part {
    /// A heap of `size` counters, or a surface with `size` points.
    ///
    /// # Errors
    /// If a surface has fewer than 2 points, or the size is past 10^18.
    pub fn new(rules: Rules, size: u64) -> Result<Self> {
        rules.check_size(size)?;
        Ok(Self(Body::Sized(rules, size)))
    }

    pub(super) fn listed(listed: Listed) -> Self {
        Self(Body::Listed(Arc::new(listed)))
    }

    /// The rules, unless this is a position of your own game.
    #[must_use]
    pub fn rules(&self) -> Option<&Rules> {
        if let Body::Sized(rules, _) = &self.0 { Some(rules) } else { None }
    }

    /// The counters or the points, unless this is a position of your own game.
    #[must_use]
    pub fn size(&self) -> Option<u64> {
        if let Body::Sized(_, size) = self.0 { Some(size) } else { None }
    }

    /// The name of the position, if this is one of your own game.
    #[must_use]
    pub fn position(&self) -> Option<&str> {
        if let Body::Listed(listed) = &self.0 { Some(&listed.name) } else { None }
    }

    /// What the size means, where that is not what one would think.
    ///
    /// ```
    /// let part: moonring::game::Part = "treblecross:10".parse()?;
    /// assert_eq!(part.remark().unwrap(), "treblecross:10 is the empty strip of 8 cells");
    /// # Ok::<(), moonring::Error>(())
    /// ```
    #[must_use]
    pub fn remark(&self) -> Option<String> {
        let cells = self.size()?.saturating_sub(2);
        let noun = if cells == 1 { "cell" } else { "cells" };
        self.rules()?
            .is_treblecross()
            .then(|| format!("{self} is the empty strip of {cells} {noun}"))
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Body::Sized(rules, size) => write!(f, "{rules}:{size}"),
            Body::Listed(listed) => write!(f, "at:{}", listed.name),
        }
    }
}

impl fmt::Debug for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Part({self})")
    }
}

/// A part, and what it may be swapped for before play.
///
/// It is written `PART/PART`. A bare number N is `torus:N/sphere:N`, and a lone part cannot be
/// swapped.
///
/// ```
/// use moonring::game::Choice;
///
/// assert_eq!("8".parse::<Choice>()?, "torus:8/sphere:8".parse()?);
/// assert_eq!("nim:3".parse::<Choice>()?.alternative(), None);
/// # Ok::<(), moonring::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    part: Part,
    alternative: Option<Part>,
}

impl Choice {
    /// `part`, which may be swapped for `alternative` if there is one.
    #[must_use]
    pub fn new(part: Part, alternative: Option<Part>) -> Self {
        Self { part, alternative }
    }

    /// A torus that may be swapped for a sphere with the same number of points.
    ///
    /// # Errors
    /// If there are fewer than 2 points, or more than 10^18.
    pub fn torus_or_sphere(points: u64) -> Result<Self> {
        let part = |surface| Part::new(Rules(Kind::Surface(surface)), points);
        Ok(Self::new(part(Surface::TORUS)?, Some(part(Surface::SPHERE)?)))
    }

    /// What is there.
    #[must_use]
    pub fn part(&self) -> &Part {
        &self.part
    }

    /// What it may be swapped for.
    #[must_use]
    pub fn alternative(&self) -> Option<&Part> {
        self.alternative.as_ref()
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.part.fmt(f)?;
        self.alternative.iter().try_for_each(|alternative| write!(f, "/{alternative}"))
    }
}
