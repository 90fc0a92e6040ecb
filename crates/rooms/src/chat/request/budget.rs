//! Shares a model's context out, so that no one text can push out all the others.

use madang_llm::estimate_tokens;

use super::{
    Fate,
    PartKind::{
        self, Chapter, Examples, Fact, Instructions, Lore, Note, Persona, Personality, Scene,
        Secret,
    },
    pieces::Piece,
};

/// The marks around a piece.
const PIECE_TOKENS: usize = 8;
/// A text that would be cut shorter than this is left out.
const SHORTEST_PIECE: usize = PIECE_TOKENS + 12;

pub struct Fit {
    /// How many of the latest entries are sent.
    pub talk: usize,
    pub spare: usize,
}

/// Shortens or leaves out what does not fit. `talk` has the tokens of each entry, oldest first.
/// The latest is sent whatever it costs.
pub fn fit(pieces: &mut [Piece], talk: &[usize], budget: usize) -> Fit {
    let claim = |piece: &Piece| Claim {
        kind: piece.kind,
        wanted: if piece.is_sent() { estimate_tokens(&piece.text) + PIECE_TOKENS } else { 0 },
        granted: 0,
    };
    let mut purse = Purse {
        left: budget.saturating_sub(talk.last().copied().unwrap_or(0)),
        claims: pieces.iter().map(claim).collect(),
        unsent_talk: &talk[..talk.len().saturating_sub(1)],
    };
    // First a share for each, so that all are there, and then the rest in order of worth.
    purse.grant_talk(budget / 3);
    purse.grant_whole(Fact, purse.left / 3);
    purse.share_out(&[Note, Instructions], purse.left / 3);
    purse.grant_whole(Lore, purse.left / 3);
    purse.grant_whole(Secret, purse.left / 4);
    purse.grant_whole(Chapter, purse.left / 4);
    purse.share_out(&[Personality, Scene, Persona], purse.left);
    purse.grant_whole(Fact, purse.left);
    purse.share_out(&[Note, Instructions], purse.left);
    purse.grant_talk(purse.left);
    purse.grant_whole(Lore, purse.left.min(budget / 4));
    purse.grant_whole(Secret, purse.left);
    purse.grant_whole(Chapter, purse.left);
    purse.share_out(&[Examples], purse.left);

    // Talk would win back the room of the examples before any of it was lost.
    let mut spare = purse.left;
    for (piece, claim) in pieces.iter_mut().zip(&purse.claims) {
        claim.apply(piece);
        spare += if claim.kind == Examples { claim.granted } else { 0 };
    }
    Fit { talk: talk.len() - purse.unsent_talk.len(), spare }
}

struct Claim {
    kind: PartKind,
    wanted: usize,
    granted: usize,
}

impl Claim {
    const fn lacking(&self) -> usize {
        self.wanted - self.granted
    }

    fn apply(&self, piece: &mut Piece) {
        if self.lacking() == 0 {
            return;
        }
        if self.granted < SHORTEST_PIECE {
            piece.fate = Fate::NoRoom;
            return;
        }
        // One token is for the ellipsis.
        let mut quarters = (self.granted - PIECE_TOKENS - 1) * 4;
        let fits = |c: &char| {
            let cost = if c.is_ascii() { 1 } else { 4 };
            quarters.checked_sub(cost).map(|left| quarters = left).is_some()
        };
        piece.text = piece.text.chars().take_while(fits).chain(['…']).collect();
        piece.fate = Fate::Shortened;
    }
}

struct Purse<'a> {
    left: usize,
    claims: Vec<Claim>,
    unsent_talk: &'a [usize],
}

impl Purse<'_> {
    /// Takes entries from the end, with no gaps.
    fn grant_talk(&mut self, limit: usize) {
        let mut limit = limit.min(self.left);
        while let Some((&cost, earlier)) = self.unsent_talk.split_last()
            && cost <= limit
        {
            limit -= cost;
            self.left -= cost;
            self.unsent_talk = earlier;
        }
    }

    /// For texts that are of no use in part. One that is too long is passed over.
    fn grant_whole(&mut self, kind: PartKind, mut limit: usize) {
        for claim in self.claims.iter_mut().filter(|claim| claim.kind == kind) {
            if claim.lacking() <= limit {
                limit -= claim.lacking();
                self.left -= claim.lacking();
                claim.granted = claim.wanted;
            }
        }
    }

    /// Short texts get all that they want, and long ones equal parts of what is then left.
    fn share_out(&mut self, kinds: &[PartKind], mut limit: usize) {
        let mut claims: Vec<&mut Claim> =
            self.claims.iter_mut().filter(|claim| kinds.contains(&claim.kind)).collect();
        claims.sort_by_key(|claim| claim.lacking());
        for (remaining, claim) in (1..=claims.len()).rev().zip(claims) {
            let share = claim.lacking().min(limit / remaining);
            claim.granted += share;
            limit -= share;
            self.left -= share;
        }
    }
}
