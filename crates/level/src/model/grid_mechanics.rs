//! The calls of a [`GridBuilder`] for blocks, plates, ice, tolls and teleports.

use super::{GridBuilder, feature};

impl GridBuilder {
    /// Puts a block on a cell, which a walker can push.
    ///
    /// ```
    /// use moonring::Budget;
    /// use moonring::maze::{GridBuilder, solve};
    ///
    /// let mut grid = GridBuilder::new(1, 4)?;
    /// grid.start(0, 0).block(0, 1).target(0, 3, "spot").win("all spot");
    /// assert_eq!(solve(&grid.build()?, &Budget::new()).route().unwrap().as_str(), "RR");
    /// # Ok::<(), moonring::Error>(())
    /// ```
    pub fn block(&mut self, row: usize, column: usize) -> &mut Self {
        let spot = self.put(row, column, 0);
        self.mechanics.blocks.extend(spot);
        self
    }

    /// Makes a cell a plate. In a condition, the name counts the plates on which a block or a
    /// walker stands.
    pub fn plate(&mut self, row: usize, column: usize, name: &str) -> &mut Self {
        self.counted(row, column, name, feature::PLATE)
    }

    /// [`Self::plate`], which only a block presses.
    pub fn target(&mut self, row: usize, column: usize, name: &str) -> &mut Self {
        self.counted(row, column, name, feature::TARGET)
    }

    /// Makes what enters a cell slide on.
    pub fn ice(&mut self, row: usize, column: usize) -> &mut Self {
        self.feature(row, column, feature::ICE)
    }

    /// Makes every entry into a cell put all blocks back where they began.
    pub fn resets(&mut self, row: usize, column: usize) -> &mut Self {
        self.feature(row, column, feature::RESETS)
    }

    /// Makes the switches of a cell act on its first entry only.
    pub fn once(&mut self, row: usize, column: usize) -> &mut Self {
        self.feature(row, column, feature::ONCE)
    }

    /// Makes every entry into a cell spend so many keys of each kind. Several tolls add up.
    pub fn toll<'a>(
        &mut self,
        row: usize,
        column: usize,
        needs: impl IntoIterator<Item = (&'a str, u32)>,
    ) -> &mut Self {
        if let Some(spot) = self.put(row, column, 0) {
            let toll = self.catalogue.toll(self.mechanics.tolls.get(&spot).copied(), needs);
            self.mechanics.tolls.insert(spot, toll);
        }
        self.feature(row, column, feature::TOLL)
    }

    /// Makes entering a cell put the walker on the one [landing](Self::landing) of this name.
    pub fn teleport(&mut self, row: usize, column: usize, name: &str) -> &mut Self {
        let spot = self.put(row, column, 0);
        self.mechanics.teleports.extend(spot.map(|spot| (spot, name.to_owned())));
        self.feature(row, column, feature::TELEPORT)
    }

    /// Makes a cell the place to which the teleports of this name lead.
    pub fn landing(&mut self, row: usize, column: usize, name: &str) -> &mut Self {
        let spot = self.put(row, column, 0);
        self.mechanics.landings.extend(spot.map(|spot| (spot, name.to_owned())));
        self.feature(row, column, feature::LANDING)
    }

    /// Names a sum of kinds of key, for conditions to count.
    pub fn group<'a>(&mut self, name: &str, kinds: impl IntoIterator<Item = &'a str>) -> &mut Self {
        self.logic.group(name, kinds);
        self
    }

    /// Makes a cell one on which a fill may put an item.
    pub fn slot(&mut self, row: usize, column: usize) -> &mut Self {
        let spot = self.put(row, column, 0);
        self.slots.extend(spot);
        self
    }

    fn counted(&mut self, row: usize, column: usize, name: &str, feature: u8) -> &mut Self {
        if let Some(spot) = self.put(row, column, 0) {
            self.logic.count(name, spot, feature == feature::PLATE);
        }
        self.feature(row, column, feature)
    }

    fn feature(&mut self, row: usize, column: usize, feature: u8) -> &mut Self {
        let spot = self.put(row, column, 0);
        self.mechanics.features.extend(spot.map(|spot| (spot, feature)));
        self
    }
}
