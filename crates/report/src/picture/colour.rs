//! The colours of pictures.

use std::fmt;

/// Colours that are told apart at a glance, for the first kinds.
const PALETTE: [u32; 12] = [
    0xf5_b83d, 0x2f_b7a4, 0xef_7d57, 0x6f_a8f5, 0xa5_cf4c, 0xe8_8bc4, 0x8a_5cd6, 0x9a_6334,
    0x1f_7a4d, 0xc2_2f5a, 0x25_5fb8, 0xb9_c0cc,
];

/// The colours that names may speak of.
const NAMED: [(&str, u32); 15] = [
    ("red", 0xdc_3535),
    ("blue", 0x2b_6be4),
    ("green", 0x2e_9e4b),
    ("yellow", 0xf7_d733),
    ("orange", 0xf5_8a1f),
    ("purple violet", 0x8a_4fd6),
    ("pink", 0xf4_94c4),
    ("magenta", 0xd0_2cb4),
    ("cyan turquoise", 0x3c_cfe6),
    ("teal", 0x1a_9c94),
    ("brown bronze copper", 0x9a_6334),
    ("gold golden", 0xe3_b023),
    ("silver grey gray", 0xb0_b6c0),
    ("white", 0xff_ffff),
    ("black", 0x22_2228),
];

/// Red, green and blue. It prints as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Colour(pub(super) [u8; 3]);

impl Colour {
    pub(super) const PAPER: Self = Self::hex(0xfb_f8f1);
    pub(super) const INK: Self = Self::hex(0x1d_2233);
    pub(super) const WALL: Self = Self::hex(0x39_425e);
    pub(super) const FAINT: Self = Self::hex(0x66_6e85);
    pub(super) const RULE: Self = Self::hex(0xb9_b6ad);
    pub(super) const WHITE: Self = Self::hex(0xff_ffff);
    pub(super) const MOON: Self = Self::hex(0xff_dd66);
    pub(super) const GOOD: Self = Self::hex(0x1a_7f4b);
    pub(super) const DOUBT: Self = Self::hex(0x9a_6700);
    pub(super) const BAD: Self = Self::hex(0xd1_242f);
    pub(super) const REACHED: Self = Self::hex(0xcf_e3fa);
    pub(super) const ICE: Self = Self::hex(0xd3_f1f7);
    pub(super) const TRAPPED: Self = Self::hex(0xfb_dcd7);

    pub(super) const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// The first colour that is a word of a name, as in `BlueKey`, `red_2` or `goldkey`.
    pub(super) fn named_in(name: &str) -> Option<Self> {
        let mut words = String::new();
        let mut follows_small = false;
        for c in name.chars() {
            words.extend((follows_small && c.is_uppercase()).then_some(' '));
            words.push(c.to_ascii_lowercase());
            follows_small = c.is_lowercase();
        }
        words.split(|c: char| !c.is_alphabetic()).find_map(|word| {
            let word = word.trim_start_matches("key").trim_end_matches("key");
            let named = NAMED.iter().find(|named| named.0.split(' ').any(|name| name == word));
            named.map(|named| Self::hex(named.1))
        })
    }

    /// A colour for each name: the one that it speaks of, or else one that is like none of those.
    /// Past the palette its colours come again: paler, darker, and more so.
    pub(super) fn for_names(names: &mut dyn Iterator<Item = &str>) -> Vec<Self> {
        let spoken: Vec<_> = names.map(Self::named_in).collect();
        let mut palette = PALETTE.map(Self::hex).to_vec();
        for &taken in spoken.iter().flatten() {
            if palette.iter().filter(|colour| !colour.is_like(taken)).count() >= 4 {
                palette.retain(|colour| !colour.is_like(taken));
            }
        }
        let mut given = 0;
        let mut next = || {
            let shades = [0.0, 0.5, -0.35, 0.25, -0.58, 0.72];
            let shade: f64 = shades[given / palette.len() % shades.len()];
            let towards = if shade < 0.0 { Self::INK } else { Self::WHITE };
            given += 1;
            palette[(given - 1) % palette.len()].mix(towards, shade.abs())
        };
        spoken.into_iter().map(|colour| colour.unwrap_or_else(&mut next)).collect()
    }

    fn is_like(self, other: Self) -> bool {
        (0..3).all(|i| self.0[i].abs_diff(other.0[i]) < 75)
    }

    /// The colour of a walker, when a share of its walk is done.
    pub(super) fn of_walk(walker: Option<usize>, is_soft_lock: bool, share: f64) -> Self {
        const WALKERS: [u32; moonring_level::Level::MOST_WALKERS] = [
            0x1f_6fe0, 0xd6_3384, 0x14_915f, 0xe0_7000, 0x7a_42d1, 0x00_8ca8, 0x8a_5a2b, 0x6b_7d00,
        ];
        match walker {
            Some(walker) => Self::hex(WALKERS[walker]),
            None if is_soft_lock => Self::hex(0xee_8a1c).mix(Self::BAD, share),
            None => Self::hex(0x12_8fe8).mix(Self::hex(0xd6_2f8f), share),
        }
    }

    pub(super) fn mix(self, other: Self, share: f64) -> Self {
        let mixed = |i: usize| f64::from(self.0[i]) * (1.0 - share) + f64::from(other.0[i]) * share;
        Self([0, 1, 2].map(|i| mixed(i).round() as u8))
    }

    /// The colour for text on this one.
    pub(super) fn ink(self) -> Self {
        let [red, green, blue] = self.0.map(u32::from);
        if 3 * red + 6 * green + blue > 1300 { Self::INK } else { Self::WHITE }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
