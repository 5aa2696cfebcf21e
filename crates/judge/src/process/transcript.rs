//! What a solution and its interactor said to each other.

/// So much is kept of the start, and at least so much of the end.
const KEPT: usize = 32 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Speaker {
    Solution,
    Interactor,
}

/// As in a Kattis `.interaction` file, the solution's lines start with `>` and the others with `<`.
#[derive(Default)]
pub(crate) struct Transcript {
    bytes: Vec<u8>,
    /// Who has begun a line and not ended it.
    speaker: Option<Speaker>,
    is_cut: bool,
}

impl Transcript {
    pub(crate) fn add(&mut self, speaker: Speaker, said: &[u8]) {
        for line in said.split_inclusive(|&byte| byte == b'\n') {
            if self.speaker != Some(speaker) {
                self.end_line();
                self.bytes.push(if speaker == Speaker::Solution { b'>' } else { b'<' });
            }
            self.bytes.extend_from_slice(line);
            self.speaker = (!line.ends_with(b"\n")).then_some(speaker);
        }
        if self.bytes.len() > 3 * KEPT {
            self.bytes.drain(KEPT..self.bytes.len() - KEPT);
            self.is_cut = true;
        }
    }

    /// Marks that the solution is started again.
    pub(crate) fn begin_pass(&mut self) {
        self.end_line();
        self.bytes.extend_from_slice(b"---\n");
    }

    fn end_line(&mut self) {
        self.bytes.extend(self.speaker.take().map(|_| b'\n'));
    }

    /// Whole lines. A line `...` stands for those that were left out.
    pub(crate) fn into_text(mut self) -> String {
        self.end_line();
        if self.is_cut {
            let is_line_end = |&byte: &u8| byte == b'\n';
            let start = self.bytes[..KEPT].iter().rposition(is_line_end).unwrap_or(KEPT);
            let end = KEPT + self.bytes[KEPT..].iter().position(is_line_end).unwrap_or(0);
            self.bytes.splice(start..end, *b"\n...");
        }
        String::from_utf8_lossy(&self.bytes).into_owned()
    }
}
