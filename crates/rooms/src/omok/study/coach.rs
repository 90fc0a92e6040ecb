//! A model as a coach. It chooses claims, and words none of them: the tutor replays each one, and
//! the page words those that hold.

use std::fmt;

use madang_llm::{Message, Origin, Question, Reply, Request, Shape, Trace, Verdict, json_objects};
use madang_omok::{Game, Point, Shape as Made, Stone, parse_moves, write_moves};
use madang_tutor::{Assertion, Claim, Fact, Falsehood, Statement};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Id, omok::briefing, text::points_in};

const MOST_CLAIMS: usize = 6;
const LONGEST_LINE: usize = 30;
/// Each point that a question names costs a search.
const MOST_POINTS: usize = 2;
const REPLY_TOKENS: u32 = 400;

/// What a model can say, by the name that it writes.
const ASSERTIONS: [(&str, Assertion); 14] = [
    ("open-three", Assertion::Makes(Made::OpenThree)),
    ("double-three", Assertion::Makes(Made::DoubleThree)),
    ("four", Assertion::Makes(Made::Four)),
    ("four-three", Assertion::Makes(Made::FourThree)),
    ("double-four", Assertion::Makes(Made::DoubleFour)),
    ("open-four", Assertion::Makes(Made::OpenFour)),
    ("five", Assertion::Makes(Made::Five)),
    ("foul", Assertion::Foul),
    ("black-wins", Assertion::Wins(Stone::Black)),
    ("white-wins", Assertion::Wins(Stone::White)),
    ("safe", Assertion::NoWin),
    ("black-better", Assertion::Favours(Some(Stone::Black))),
    ("white-better", Assertion::Favours(Some(Stone::White))),
    ("even", Assertion::Favours(None)),
];

/// A question to the coach, and its answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Advice {
    /// Dates it.
    pub id: Id,
    /// The position that it is about.
    pub game: Game,
    /// In the user's words.
    pub question: String,
    /// Each has been replayed.
    pub statements: Vec<Statement>,
    /// With a fallback, or with no model, the statements are the engine's own choice.
    pub origin: Option<Origin>,
    /// The requests behind it. They last for the visit.
    #[serde(skip)]
    pub trace: Option<Trace>,
}

/// What is wrong with a coach's reply.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CoachingFault {
    /// It holds no claims in the form that was asked for.
    NoClaims,
    /// These claims failed.
    False(Vec<(Claim, Falsehood)>),
    /// It says nothing of the point that was asked about.
    Beside(Point),
    /// It leaves out this forced win, without which true claims would still mislead.
    Omits(Claim),
}

impl fmt::Display for CoachingFault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoClaims => write!(
                formatter,
                "Answer only with {{\"claims\": […]}}, with 1 to {MOST_CLAIMS} claims that each have a line and says."
            ),
            Self::False(claims) => {
                for (claim, why) in claims {
                    writeln!(formatter, "{} is false: {why}.", written(claim))?;
                }
                write!(formatter, "Answer again, with true claims only.")
            }
            Self::Omits(claim) => {
                write!(formatter, "Answer again, and include {}.", written(claim))
            }
            Self::Beside(point) => {
                write!(
                    formatter,
                    "The pupil asked about {point}. Answer again, with a claim whose line starts there."
                )
            }
        }
    }
}

/// Asks a model to answer a question in claims. `verify` replays them.
pub struct Coaching<V> {
    game: Game,
    question: String,
    facts: Vec<Statement>,
    verify: V,
    verdicts: Vec<(Claim, Result<Statement, Falsehood>)>,
    is_narrow: bool,
}

/// The points of a question that the player to move could be asking about.
pub(super) fn asked_points(game: &Game, question: &str) -> Vec<Point> {
    let vacant = points_in(question).into_iter().filter(|&point| game.board().is_vacant(point));
    vacant.take(MOST_POINTS).collect()
}

impl<V: AsyncFnMut(Vec<Claim>) -> Vec<Result<Statement, Falsehood>>> Coaching<V> {
    /// `facts` are what the tutor has found about the position.
    pub fn new(game: Game, question: &str, facts: Vec<Statement>, verify: V) -> Self {
        Self {
            game,
            question: question.into(),
            facts,
            verify,
            verdicts: Vec::new(),
            is_narrow: false,
        }
    }
}

fn written(claim: &Claim) -> String {
    let line = write_moves(&claim.line);
    let name = ASSERTIONS.iter().find(|(_, it)| *it == claim.assertion).map(|&(name, _)| name);
    json!({ "line": line, "says": name }).to_string()
}

fn read_claim(value: &Value) -> Option<Claim> {
    let line = match &value["line"] {
        Value::Array(points) => {
            points.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" ")
        }
        other => other.as_str()?.into(),
    };
    let says = value["says"].as_str()?.trim().to_lowercase().replace([' ', '_'], "-");
    let &(_, assertion) = ASSERTIONS.iter().find(|(name, _)| *name == says)?;
    let line = parse_moves(&line).ok().filter(|line| line.len() <= LONGEST_LINE)?;
    Some(Claim { line, assertion })
}

impl<V: AsyncFnMut(Vec<Claim>) -> Vec<Result<Statement, Falsehood>>> Question for Coaching<V> {
    type Answer = Vec<Statement>;
    type Fault = CoachingFault;

    fn narrow(&mut self) {
        self.is_narrow = true;
    }

    fn request(&self) -> Request {
        let instructions = format!(
            "You coach a pupil at omok (gomoku). You answer only in claims, and a referee replays each one.\n\
             Answer in JSON: {{\"claims\": [{{\"line\": \"…\", \"says\": \"…\"}}]}}, with 1 to {MOST_CLAIMS} claims.\n\
             line is some moves from the position, by each side in turn, such as \"c3 d4\".\n\
             says is one of these:\n\
             - what the line's last move makes: open-three, double-three, four, four-three, double-four, open-four, five, foul\n\
             - a forced win after the line: black-wins, white-wins\n\
             - safe: the side to move after the line has no forced win\n\
             - the outlook after the line: black-better, white-better, even\n\
             The engine's claims are true. Copy exactly those that help to answer the question, and every \
             forced win. Add one of your own only if the question needs it."
        );
        let facts: Vec<String> = self.facts.iter().map(|fact| written(&fact.claim())).collect();
        let position = format!(
            "{}\n{}\nIt is {}'s move.\nThe pupil asks: {}\nThe engine's claims: {{\"claims\": [{}]}}",
            briefing::rule(&self.game),
            briefing::stones(&self.game),
            self.game.turn(),
            self.question,
            facts.join(", "),
        );
        let mut request = Request::new([Message::system(instructions), Message::user(position)]);
        if self.is_narrow {
            let line = Shape::Pattern(format!(
                "^[a-t][0-9]{{1,2}}( [a-t][0-9]{{1,2}}){{0,{}}}$",
                LONGEST_LINE - 1
            ));
            let claim = Shape::fields([
                ("line", line),
                ("says", Shape::choice(ASSERTIONS.map(|(name, _)| name))),
            ]);
            request.shape =
                Some(Shape::fields([("claims", Shape::List(claim.into(), MOST_CLAIMS))]));
            request.max_tokens = REPLY_TOKENS;
        }
        request
    }

    async fn study(&mut self, words: &str) {
        let mut claims: Vec<Claim> = Vec::new();
        for (_, claim) in json_objects(words, read_claim) {
            if claims.len() < MOST_CLAIMS && !claims.contains(&claim) {
                claims.push(claim);
            }
        }
        let verdicts = (self.verify)(claims.clone()).await;
        self.verdicts = claims.into_iter().zip(verdicts).collect();
    }

    fn check(&mut self, _: &Reply) -> Verdict<Vec<Statement>, CoachingFault> {
        let mut statements = Vec::new();
        let mut failed = Vec::new();
        for (claim, verdict) in self.verdicts.drain(..) {
            match verdict {
                Ok(statement) if statements.contains(&statement) => {}
                Ok(statement) => statements.push(statement),
                Err(falsehood) => failed.push((claim, falsehood)),
            }
        }
        let is_met = |point: &Point| statements.iter().any(|it| it.line.first() == Some(point));
        let asked = asked_points(&self.game, &self.question);
        let mut wins = self.facts.iter().filter(|it| matches!(it.fact, Fact::Wins { .. }));
        let omitted = wins.find(|win| !statements.contains(win)).map(Statement::claim);
        match asked.first() {
            _ if !failed.is_empty() => Verdict::Reject(CoachingFault::False(failed)),
            _ if statements.is_empty() => Verdict::Reject(CoachingFault::NoClaims),
            Some(&point) if !asked.iter().any(is_met) => {
                Verdict::Reject(CoachingFault::Beside(point))
            }
            _ if let Some(claim) = omitted => Verdict::Reject(CoachingFault::Omits(claim)),
            _ => Verdict::Accept(statements),
        }
    }
}
