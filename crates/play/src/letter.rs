//! A whole game in a link, for play with no server.

use std::collections::HashMap;

use madang_omok::{Contest, GameResult, OpeningRule, Player, Rule};
use serde::{Deserialize, Serialize};

use crate::{GameId, scene::short_name};

/// What the sender says beside the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Word {
    Resign,
    OfferDraw,
    AcceptDraw,
}

const WORDS: [(Word, &str); 3] =
    [(Word::Resign, "resign"), (Word::OfferDraw, "offer-draw"), (Word::AcceptDraw, "accept-draw")];
const PLAYERS: [(Player, &str); 2] = [(Player::Host, "host"), (Player::Guest, "guest")];

/// A game as one player sends it to the other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Letter {
    /// Names the game.
    pub id: GameId,
    /// The moves.
    pub contest: Contest,
    /// Who sends it.
    pub from: Player,
    /// What the sender is called, which may be nothing.
    pub name: String,
    pub(crate) word: Option<Word>,
}

/// Why a link cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DamagedLink {
    /// A part is missing or garbled.
    #[error("the link is cut off or garbled")]
    Incomplete,
    /// The step of this number, counted from 1, is garbled or against the rules.
    #[error("step {0} of the link cannot be played")]
    Step(usize),
}

impl Letter {
    /// How the game has ended, if it has.
    pub fn result(&self) -> Option<GameResult> {
        let on_board = self.contest.game().outcome().map(GameResult::from);
        on_board.or(match self.word {
            Some(Word::Resign) => {
                Some(GameResult::Resignation(self.contest.colour(self.from.opponent())))
            }
            Some(Word::AcceptDraw) => Some(GameResult::Draw),
            Some(Word::OfferDraw) | None => None,
        })
    }

    /// The part of its link after the `?`. The id comes last, so a link that is cut off has none.
    pub fn query(&self) -> String {
        let game = self.contest.game();
        let steps: Vec<String> =
            self.contest.actions().iter().map(|(_, it)| it.to_string()).collect();
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.append_pair("from", PLAYERS[self.from as usize].1);
        query.extend_pairs((!self.name.is_empty()).then_some(("name", &self.name)));
        query.append_pair("rule", game.rule().name());
        query.append_pair("size", &game.size().to_string());
        query.append_pair("opening", self.contest.opening().name());
        query.append_pair("opener", PLAYERS[self.contest.opener() as usize].1);
        query.append_pair("steps", &steps.join("-"));
        query.extend_pairs(self.word.map(|word| ("says", WORDS[word as usize].1)));
        query.append_pair("id", &self.id.to_string()).finish()
    }

    /// Reads that. Nothing if the query is not meant as a letter.
    pub fn read(query: &str) -> Option<Result<Self, DamagedLink>> {
        // A sentence's own punctuation often sticks to a link.
        let query =
            query.trim_end_matches(|c: char| !c.is_ascii_alphanumeric()).replace("&amp;", "&");
        let pairs = form_urlencoded::parse(query.as_bytes());
        let fields: Fields =
            pairs.map(|(name, value)| (name.to_lowercase(), value.into())).collect();
        fields.contains_key("from").then(|| {
            let mut letter = Self::heading(&fields).ok_or(DamagedLink::Incomplete)?;
            let steps = fields.get("steps").ok_or(DamagedLink::Incomplete)?;
            for (step, number) in steps.split_terminator('-').zip(1..) {
                let action = step.parse().map_err(|_| DamagedLink::Step(number))?;
                letter.contest.act(action).map_err(|_| DamagedLink::Step(number))?;
            }
            Ok(letter)
        })
    }

    fn heading(fields: &Fields) -> Option<Self> {
        let rule = named(fields, "rule", Rule::ALL.map(|it| (it, it.name())))?;
        let opening = named(fields, "opening", OpeningRule::ALL.map(|it| (it, it.name())))?;
        let size = fields.get("size")?.parse().ok()?;
        Some(Self {
            id: fields.get("id")?.parse().ok()?,
            contest: Contest::new(rule, size, opening, named(fields, "opener", PLAYERS)?),
            from: named(fields, "from", PLAYERS)?,
            name: fields.get("name").map(|name| short_name(name)).unwrap_or_default(),
            word: if fields.contains_key("says") {
                Some(named(fields, "says", WORDS)?)
            } else {
                None
            },
        })
    }
}

type Fields = HashMap<String, String>;

fn named<T, const N: usize>(fields: &Fields, field: &str, choices: [(T, &str); N]) -> Option<T> {
    let text = fields.get(field)?;
    choices.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(text)).map(|(value, _)| value)
}
