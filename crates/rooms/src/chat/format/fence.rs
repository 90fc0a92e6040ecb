//! The lines that open and close a Markdown code block.

#[derive(Clone, Copy)]
pub struct Fence {
    mark: char,
    length: usize,
    names_language: bool,
}

impl Fence {
    pub fn of(line: &str) -> Option<Self> {
        let line = line.trim();
        let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
        let language = line.trim_start_matches(mark);
        let length = line.len() - language.len();
        // In chat, `~~~ 좋아` is a drawl and no code block.
        let is_fence = if mark == '`' {
            !language.contains(mark)
        } else {
            language.chars().all(|c| c.is_ascii_lowercase())
        };
        (length >= 3 && is_fence).then_some(Self {
            mark,
            length,
            names_language: !language.is_empty(),
        })
    }

    /// Tildes alone are more often a drawl or a divider than the start of code.
    pub const fn is_doubtful(self) -> bool {
        self.mark == '~' && !self.names_language
    }

    pub const fn closes(self, open: Self) -> bool {
        self.mark == open.mark && self.length >= open.length && !self.names_language
    }
}
