//! The keys of exercise files and `course.yaml`. The doc comments become the JSON Schema that editors show.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use super::{Kind, Text};

/// A map whose keys the author chooses, in the order written.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(!transparent, with = "BTreeMap<String, T>", description = "")]
pub(super) struct Entries<T>(pub Vec<(Text, T)>);

impl<T> Entries<T> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn map<U>(&self, change: impl Fn(&T) -> U) -> Entries<U> {
        Entries(self.0.iter().map(|(key, value)| (key.clone(), change(value))).collect())
    }
}

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Entries(Vec::new())
    }
}

impl<T: Serialize> Serialize for Entries<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// One exercise: either `parts`, or the keys of one part at the top level.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(title = "bouton exercise", deny_unknown_fields)]
pub(super) struct ExerciseFile {
    /// What the exercise is called.
    pub title: Text,
    /// Credit for the exercise.
    pub source: Option<Text>,
    /// The names of the first and the second player in answers and feedback, as in `[Alice, Bob]`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub players: Vec<Text>,
    /// Values drawn for each student: a range such as `10..40`, a list, or any expression for a set.
    #[serde(default, skip_serializing_if = "Entries::is_empty")]
    pub params: Entries<Choices>,
    /// A condition that the drawn values must meet.
    pub params_where: Option<Text>,
    #[serde(flatten)]
    pub rules: RulesFile,
    #[serde(flatten)]
    pub top: PartFile,
    /// The questions, by name. A part's id is `exercise.part`.
    #[serde(default, skip_serializing_if = "Entries::is_empty")]
    pub parts: Entries<PartFile>,
    /// Claims that `bouton check` tries on random values, through the evaluator and the solver.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<Text>,
}

/// What all exercises of a course share.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(title = "bouton course", deny_unknown_fields)]
pub(super) struct CourseFile {
    /// What the course is called.
    pub title: Option<Text>,
    /// Any text. Changing it changes every student's parameters.
    pub seed: Option<Text>,
    /// What the word "winning" means in `outcome` answers: `mover-wins` (the default) or `mover-loses`.
    #[schemars(extend("enum" = ["mover-wins", "mover-loses"]))]
    pub winning_position: Option<Text>,
    /// The names of the first and the second player in answers and feedback, as in `[Alice, Bob]`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub players: Vec<Text>,
    /// For proofs: with `natural` a step names only the fact that it uses, and with `cited` (the default) all that it needs.
    #[schemars(extend("enum" = ["natural", "cited"]))]
    pub steps: Option<Text>,
    /// The titles of chapters, by their folders. A chapter that has none is called after its folder.
    #[serde(default, skip_serializing_if = "Entries::is_empty")]
    pub chapters: Entries<Text>,
    /// Exercise ids in teaching order. Within each chapter these come first, and the rest follow by name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub order: Vec<Text>,
    #[serde(flatten)]
    pub rules: RulesFile,
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum Choices {
    Expression(Text),
    Listed(Vec<Text>),
}

impl Choices {
    pub fn texts(&self) -> &[Text] {
        match self {
            Choices::Expression(text) => std::slice::from_ref(text),
            Choices::Listed(texts) => texts,
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
pub(super) struct RulesFile {
    /// Constants and functions, as `name: …` or `name(a, b): …`, in any order and without recursion.
    #[serde(default, skip_serializing_if = "Entries::is_empty")]
    pub define: Entries<Text>,
    /// Games, by name.
    #[serde(default, skip_serializing_if = "Entries::is_empty")]
    pub games: Entries<GameFile>,
}

/// A game, given by `position` with `moves` or with `left` and `right`, or by `graph`.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(deny_unknown_fields)]
pub(super) struct GameFile {
    /// The names of a position's fields, as in `[x, y]`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub position: Vec<Text>,
    /// `true` if positions that differ only in the order of their fields are the same.
    pub unordered: Option<Text>,
    /// A condition on the fields. A target that breaks it is not a move.
    pub valid: Option<Text>,
    /// Each is a target followed by any `for` and `if` clauses, as in `(a, y) for a in 0..x - 1`.
    pub moves: Option<Vec<MoveFile>>,
    /// Left's own moves, in a partisan game. With `right`, it stands in place of `moves`.
    pub left: Option<Vec<MoveFile>>,
    /// Right's own moves, in a partisan game.
    pub right: Option<Vec<MoveFile>>,
    /// A condition on the fields. Where it holds, the player to move has lost.
    #[schemars(extend("minLength" = 1))]
    pub lost_if: Option<Text>,
    /// Where it holds and `lost-if` does not, the player to move has won.
    #[schemars(extend("minLength" = 1))]
    pub won_if: Option<Text>,
    /// Where it holds and nobody has won, play ends in a draw.
    #[schemars(extend("minLength" = 1))]
    pub drawn_if: Option<Text>,
    /// `draw` lets positions repeat, and makes endless play a draw.
    #[schemars(extend("enum" = ["draw"]))]
    pub loops: Option<Text>,
    /// A natural number, or a tuple compared from the left, that every move lowers. It is proved, not trusted.
    pub decreases: Option<Text>,
    /// The losing positions in normal play. It is proved before it is used, and left out of handouts.
    pub losing: Option<Text>,
    /// Each node with the nodes one move away, as in `{a: [b, c], b: [c], c: []}`.
    #[serde(default, skip_serializing_if = "Entries::is_empty")]
    pub graph: Entries<Vec<Text>>,
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(deny_unknown_fields)]
pub(super) enum MoveFile {
    Rule(Text),
    Worded {
        /// The target, followed by any `for` and `if` clauses.
        to: Text,
        /// The move in words, with `{{…}}` for values. Feedback prints it, and answers may use it.
        say: Option<Text>,
    },
}

impl GameFile {
    pub fn rules(&self) -> impl Iterator<Item = &MoveFile> {
        [&self.moves, &self.left, &self.right].into_iter().flatten().flatten()
    }

    pub fn endings(&self) -> [&Option<Text>; 3] {
        [&self.lost_if, &self.won_if, &self.drawn_if]
    }

    /// Its expressions, apart from the moves.
    pub fn lines(&self) -> impl Iterator<Item = &Text> {
        [&self.valid, &self.decreases, &self.losing].into_iter().chain(self.endings()).flatten()
    }

    /// Every expression and wording.
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        self.rules().flat_map(|rule| [rule.rule()].into_iter().chain(rule.say())).chain(self.lines())
    }
}

/// One option of a `choice`.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(deny_unknown_fields)]
pub(super) enum OptionFile {
    Claim(Text),
    Worded {
        /// The statement that bouton decides.
        claim: Text,
        /// What the student reads in its place, with `{{…}}` for parameters.
        say: Option<Text>,
    },
}

/// One fact of a `proof`.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(deny_unknown_fields)]
pub(super) enum FactFile {
    Statement(Text),
    Recurrence {
        /// A position with variables, as in `Nim(x, y)`. The fact says that it is losing iff no move reaches a losing position.
        #[serde(rename = "moves-of")]
        moves_of: Text,
        /// The ranges of the variables, as in `x, y in ordinal`.
        #[serde(rename = "for")]
        ranges: Option<Text>,
    },
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum ModelFile {
    One(Entries<Text>),
    Several(Vec<Entries<Text>>),
}

impl ModelFile {
    pub fn each(&self) -> &[Entries<Text>] {
        match self {
            ModelFile::One(model) => std::slice::from_ref(model),
            ModelFile::Several(models) => models,
        }
    }
}

impl OptionFile {
    pub fn claim(&self) -> &Text {
        let (OptionFile::Claim(claim) | OptionFile::Worded { claim, .. }) = self;
        claim
    }

    pub fn say(&self) -> Option<&Text> {
        if let OptionFile::Worded { say, .. } = self { say.as_ref() } else { None }
    }
}

impl MoveFile {
    pub fn rule(&self) -> &Text {
        let (MoveFile::Rule(rule) | MoveFile::Worded { to: rule, .. }) = self;
        rule
    }

    pub fn say(&self) -> Option<&Text> {
        if let MoveFile::Worded { say, .. } = self { say.as_ref() } else { None }
    }
}

/// One question.
#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(deny_unknown_fields)]
pub(super) struct PartFile {
    /// What the student reads: Markdown with `$math$`, and `{{…}}` for parameters.
    pub prompt: Option<Text>,
    /// The kind of question.
    #[schemars(with = "Option<Kind>")]
    pub ask: Option<Text>,
    /// The position, for `outcome`, `move`, `moves` and `graph`; with variables, for `strategy`.
    pub position: Option<Text>,
    /// For `move` and `moves` in a partisan game: whose turn it is.
    #[schemars(extend("enum" = ["left", "right"]))]
    pub mover: Option<Text>,
    /// For `choice`: labels, each with a claim or with `{claim: …, say: …}`.
    #[serde(default, skip_serializing_if = "Entries::is_empty")]
    pub options: Entries<OptionFile>,
    /// For `strategy`: the one start from which it must win.
    pub from: Option<Text>,
    /// The expression to work out, for `value`; with variables, for `formula`.
    pub of: Option<Text>,
    /// For `formula` and `strategy`: the ranges of variables, as in `a, b < ω^2`.
    #[serde(rename = "for")]
    pub ranges: Option<Text>,
    /// For `formula` and `strategy`: a condition on the variables, as in `n >= 1`.
    #[serde(rename = "where")]
    pub condition: Option<Text>,
    /// For `formula` and `strategy`: operators and functions that an answer may not use, as in `[xor]`.
    /// `quantifiers` stands for `forall`, `exists`, `least` and comprehensions.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forbid: Vec<Text>,
    /// For `proof`: sorts, constants and functions, as in `{position: sort, losing: "(position) -> bool"}`.
    #[serde(default, skip_serializing_if = "Entries::is_empty")]
    pub symbols: Entries<Text>,
    /// The statement to settle, for `claim`, or to prove, for `proof`. For `example` it starts with `exists`.
    pub claim: Option<Text>,
    /// For `proof`: the statements that a step may cite, by name.
    #[serde(default, skip_serializing_if = "Entries::is_empty")]
    pub facts: Entries<FactFile>,
    /// For `proof`: earlier parts whose claims are facts here, as in `[first, other-exercise.part]`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub uses: Vec<Text>,
    /// For `proof`: what the `symbols` mean, in the form of `define`, so that `bouton check` can try the facts. A list gives several.
    pub model: Option<ModelFile>,
    /// For `proof`: with `true`, one step is meant to be enough, so `bouton check` does not warn of that.
    pub one_step: Option<Text>,
    /// For proofs: with `natural` a step names only the fact that it uses, and with `cited` (the default) all that it needs.
    #[schemars(extend("enum" = ["natural", "cited"]))]
    pub steps: Option<Text>,
    /// For `proof`: the rules that a step may cite, of `table`, `arithmetic`, `order` and `nim_sum`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Text>,
    /// For `formula`, `strategy`, `claim` and `choice`: accept an answer that cannot be proved if it holds up to this bound.
    pub tested_up_to: Option<Text>,
    /// The marks for a correct answer. The default is 1.
    pub points: Option<Text>,
    /// A whole number that multiplies the work limit.
    pub budget: Option<Text>,
    /// A nudge that students may read.
    pub hint: Option<Text>,
    /// An answer that `bouton check` requires to be correct. Grading never consults it.
    pub solution: Option<Text>,
    /// Answers that `bouton check` requires to be wrong or partial.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wrong: Vec<Text>,
}

impl ExerciseFile {
    /// Every prompt and hint.
    pub fn prose(&self) -> impl Iterator<Item = &Text> {
        let parts = [&self.top].into_iter().chain(self.parts.0.iter().map(|(_, part)| part));
        parts.flat_map(|part| part.prompt.iter().chain(&part.hint))
    }
}

impl PartFile {
    /// The keys that are present and belong to some kinds only, each with a scalar of its value.
    pub fn keys_of_kinds(&self) -> impl Iterator<Item = (&'static str, &Text)> {
        let keys = [
            ("position", self.position.as_ref()),
            ("mover", self.mover.as_ref()),
            ("options", self.options.0.first().map(|(label, _)| label)),
            ("from", self.from.as_ref()),
            ("of", self.of.as_ref()),
            ("for", self.ranges.as_ref()),
            ("where", self.condition.as_ref()),
            ("forbid", self.forbid.first()),
            ("symbols", self.symbols.0.first().map(|(name, _)| name)),
            ("claim", self.claim.as_ref()),
            ("facts", self.facts.0.first().map(|(name, _)| name)),
            ("rules", self.rules.first()),
            ("uses", self.uses.first()),
            ("one-step", self.one_step.as_ref()),
            (
                "model",
                self.model.iter().flat_map(ModelFile::each).find_map(|model| model.0.first()).map(|(key, _)| key),
            ),
            ("tested-up-to", self.tested_up_to.as_ref()),
        ];
        keys.into_iter().filter_map(|(key, value)| Some((key, value?)))
    }

    /// The keys that are present and cannot stand beside `parts`.
    pub fn keys_of_parts(&self) -> impl Iterator<Item = (&'static str, &Text)> {
        let keys = [
            ("ask", self.ask.as_ref()),
            ("points", self.points.as_ref()),
            ("budget", self.budget.as_ref()),
            ("solution", self.solution.as_ref()),
            ("wrong", self.wrong.first()),
        ];
        keys.into_iter().filter_map(|(key, value)| Some((key, value?))).chain(self.keys_of_kinds())
    }
}

impl RulesFile {
    /// Every expression and wording in the definitions and games.
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        let games = self.games.0.iter().flat_map(|(_, game)| game.texts());
        self.define.0.iter().map(|(_, body)| body).chain(games)
    }
}
