//! What a course calls the two players, and what it means by "a winning position".

use super::reader::{Reader, comma_separated};
use super::{Kind, Question, Text};
use crate::language::term::{Function, Term, TermKind};
use crate::language::value::{GameEnd, GameId, Outcome, OutcomeClass, Value};

/// In an answer these say who wins by themselves, so a player of that name could not be told from them.
const TAKEN: &[&str] = &["n", "p", "w", "l", "next", "previous", "winner", "loser", "winning", "losing", "none"];
/// These name one player each, in order.
const BY_TURN: [&[&str]; 2] = [&["first", "1st", "1", "one", "i", "p1"], &["second", "2nd", "2", "two", "ii", "p2"]];
/// These name an outcome where the game is partisan, and where it can be drawn.
const SIDES: &[&str] = &["left", "right", "l", "r", "positive", "negative"];
const DRAWS: &[&str] = &["d", "draw", "drawn", "draws", "tie", "tied", "stalemate", "nobody", "neither"];
const LONGEST_NAME: usize = 40;

/// The words by which answers and feedback speak of an outcome.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Conventions {
    /// The outcome that an answer means by "a winning position".
    pub winning_means: Outcome,
    /// The first player's name, and the second's.
    pub players: Option<[String; 2]>,
    /// Whether the question is about a partisan game, and about one that can be drawn.
    pub is_partisan: bool,
    pub has_draws: bool,
    pub is_misere: bool,
}

impl Default for Conventions {
    fn default() -> Conventions {
        Conventions {
            winning_means: Outcome::Winning,
            players: None,
            is_partisan: false,
            has_draws: false,
            is_misere: false,
        }
    }
}

impl Conventions {
    /// These conventions for the games that a question names. The players go unnamed if a name is one of its outcomes.
    pub fn for_question(&self, question: &Question) -> Conventions {
        let names =
            |test: fn(&GameId) -> bool| question.subject().and_then(|subject| subject.find_game(test)).is_some();
        let is_misere = |term: &Term| match term.kind() {
            TermKind::Literal(Value::Position(position)) => position.misere,
            kind => matches!(kind, TermKind::Call(Function::Misere, _)),
        };
        let (is_partisan, has_draws) = (names(GameId::is_partisan), names(|game| game.end() >= GameEnd::DrawnIf));
        let is_outcome = |word: &str| is_partisan && SIDES.contains(&word) || has_draws && DRAWS.contains(&word);
        let is_taken = |name: &String| name.to_lowercase().split(' ').any(is_outcome);
        Conventions {
            is_misere: question.subject().is_some_and(|subject| subject.find(is_misere).is_some()),
            is_partisan,
            has_draws,
            players: self.players.clone().filter(|names| !names.iter().any(is_taken)),
            winning_means: self.winning_means,
        }
    }

    /// The outcomes that the games allow.
    pub fn classes(&self) -> impl Iterator<Item = OutcomeClass> {
        OutcomeClass::ALL.into_iter().filter(|class| match class {
            OutcomeClass::Left | OutcomeClass::Right => self.is_partisan,
            OutcomeClass::Draw => self.has_draws,
            _ => true,
        })
    }

    /// The answer that names an outcome: `Alice`, `first player`, `Left` or `draw`.
    pub fn word_for(&self, class: OutcomeClass) -> &str {
        let name = self.players.as_ref().and_then(|names| names.get(class as usize));
        name.map_or(["first player", "second player", "Left", "Right", "draw"][class as usize], String::as_str)
    }

    /// `Alice wins`, `the first player wins` or `it is a draw`.
    pub fn clause_for(&self, class: OutcomeClass) -> String {
        match class {
            OutcomeClass::Draw => "it is a draw".to_owned(),
            OutcomeClass::Next | OutcomeClass::Previous if self.players.is_none() => {
                format!("the {} wins", self.word_for(class))
            }
            _ => format!("{} wins", self.word_for(class)),
        }
    }

    /// The answers to "who wins?", in Markdown.
    pub fn outcomes(&self) -> String {
        let mut words: Vec<String> = self.classes().map(|class| format!("`{}`", self.word_for(class))).collect();
        let last = words.pop().unwrap_or_default();
        format!("{} or {last}", words.join(", "))
    }

    /// The line that tells a student what to write.
    pub fn answer_form(&self, question: &Question, kind: Kind) -> String {
        let own = self.for_question(question);
        match kind {
            Kind::Outcome if own.is_partisan => {
                format!("Write who wins: {}. A side that is named wins whoever starts.", own.outcomes())
            }
            Kind::Outcome => format!("Write who wins: {}.", own.outcomes()),
            _ => kind.answer_form().to_owned(),
        }
    }

    /// These conventions under a file's `players` key, which may be absent.
    pub(super) fn with_players(&self, reader: &mut Reader, key: &[Text]) -> Option<Conventions> {
        let names: Vec<_> = comma_separated(key).collect();
        let [(first, _), (second, second_span)] = names[..] else {
            let Some(&(_, span)) = names.last() else { return Some(self.clone()) };
            let message = format!("`players` needs two names, and has {}", names.len());
            return reader.fail(span, message, "name the first player and then the second, as in `[Alice, Bob]`");
        };
        for (turn, &(name, span)) in names.iter().enumerate() {
            let small = name.to_lowercase();
            let is_plain = |letter: char| letter.is_alphanumeric() || " -'".contains(letter);
            if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_plain) || name.len() > LONGEST_NAME {
                let help = format!("use up to {LONGEST_NAME} letters, digits and spaces, starting with a letter");
                reader.refuse(span, format!("`{name}` cannot name a player"), help);
            } else if TAKEN.contains(&&*small) || small.split(' ').any(|word| BY_TURN[1 - turn].contains(&word)) {
                reader.refuse(span, format!("`{name}` already has another meaning in an answer"), "use another name");
            }
        }
        if first.to_lowercase() == second.to_lowercase() {
            return reader.fail(second_span, format!("both players are called `{second}`"), "rename one of them");
        }
        Some(Conventions { players: Some([first.into(), second.into()]), ..self.clone() })
    }
}
