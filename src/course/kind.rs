//! The kinds of question, and the keys that each takes.

use std::fmt;

/// What a part asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// Who wins a position.
    Outcome,
    /// Any one winning move.
    Move,
    /// All winning moves.
    Moves,
    /// The graph of a position's game.
    Graph,
    /// The value of an expression, as a literal.
    Value,
    /// An expression that equals the question's for all values of its variables.
    Formula,
    /// The position to move to, as an expression in the position's variables.
    Strategy,
    /// Whether a statement is true, with a counterexample if it is not.
    Claim,
    /// A proof, checked line by line.
    Proof,
    /// Prose, which a person marks.
    Text,
    /// Which of several statements are true.
    Choice,
    /// Values that make a statement true.
    Example,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Kind] = {
        use Kind::*;
        &[Outcome, Move, Moves, Graph, Value, Formula, Strategy, Claim, Proof, Text, Choice, Example]
    };

    /// The word after `ask:`.
    pub fn name(self) -> &'static str {
        match self {
            Kind::Outcome => "outcome",
            Kind::Move => "move",
            Kind::Moves => "moves",
            Kind::Graph => "graph",
            Kind::Value => "value",
            Kind::Formula => "formula",
            Kind::Strategy => "strategy",
            Kind::Claim => "claim",
            Kind::Proof => "proof",
            Kind::Text => "text",
            Kind::Choice => "choice",
            Kind::Example => "example",
        }
    }

    /// A line of Markdown that tells a student what to write. It starts with `Write`, by which a sheet's reader knows it.
    pub(crate) fn answer_form(self) -> &'static str {
        match self {
            Kind::Outcome => "Write who wins: `first player` or `second player`.",
            Kind::Move => "Write one winning move, or `none`. You can always give it as the position reached.",
            Kind::Moves => {
                "Write each winning move, one a line, or `none`. You can always give a move as the position reached."
            }
            Kind::Graph => "Write a line for each position that has moves: `position -> option, option`.",
            Kind::Value => "Write the value itself, fully worked out.",
            Kind::Formula => "Write an expression in the question's variables.",
            Kind::Strategy => "Write the position to move to, as an expression in the question's variables.",
            Kind::Claim => "Write `true`, or `false` with a counterexample, as in `false: x = …, y = …`.",
            Kind::Proof => "Write a proof, one step a line.",
            Kind::Text => "Write your answer in words; a person will mark it.",
            Kind::Choice => "Write the label of each true statement, or `none`.",
            Kind::Example => "Write a value for each variable, as in `x = …, y = …`.",
        }
    }

    /// The keys that it takes beyond those of every part. The first is required.
    pub(super) fn keys(self) -> &'static [&'static str] {
        match self {
            Kind::Outcome | Kind::Graph => &["position"],
            Kind::Move | Kind::Moves => &["position", "mover"],
            Kind::Choice => &["options", "tested-up-to"],
            Kind::Example => &["claim"],
            Kind::Value => &["of"],
            Kind::Formula => &["of", "for", "where", "forbid", "tested-up-to"],
            Kind::Strategy => &["position", "from", "for", "where", "forbid", "tested-up-to"],
            Kind::Claim => &["claim", "tested-up-to"],
            Kind::Proof => &["claim", "facts", "rules", "symbols", "uses", "model", "one-step"],
            Kind::Text => &[],
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
