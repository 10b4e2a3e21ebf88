//! Cuts the text of a proof into sentences, and each sentence into its parts.
//!
//! Formulas are left as spans, since they can be read only once the lines above them are known.

mod commands;
mod layout;
mod piece;

use rustc_hash::FxHashSet;

use self::piece::Piece;
use crate::language::syntax::SyntaxError;
use crate::language::term::{Operator, Span};
use crate::language::value::Name;

pub(super) use commands::not_a_line;
pub(super) use piece::is_label;

/// No statement starts with one of these.
const CONNECTIVES: &str =
    r"or ∨ || \lor \vee implies => ==> -> → ⇒ ⟹ \implies \Rightarrow \Longrightarrow \to & ∧ \land \wedge";

/// One sentence. Several may share a line of the answer.
pub(super) struct Line {
    /// Counted from 0 at the answer's first.
    pub number: usize,
    /// The number that the student put before it, by which it can be cited.
    pub numeral: Option<Name>,
    pub indent: usize,
    /// Without its layout, comment and final full stop. Spans refer to this.
    pub text: String,
    /// It starts with a word such as `so`, which names the statement before it.
    pub continues: bool,
    pub command: Result<Command, SyntaxError>,
    pub doubt: Option<Doubt>,
    /// It is a `case` after a full stop on its row, so no indentation says how deep it lies.
    pub is_loose_case: bool,
}

/// What else a step could mean. If it fails as it was read, it is unreadable rather than wrong.
#[derive(Clone, Copy)]
pub(super) enum Doubt {
    /// It has the proof's only `- `.
    Minus,
    /// It starts with `and`, and could be the rest of the line above.
    Continuation,
    /// The next line starts with a connective, and could be the rest of it.
    Continued,
    /// It is a link of a chain that has a `(mod m)`.
    Congruence,
}

impl Doubt {
    pub fn error(self, line: &Line) -> SyntaxError {
        match self {
            Doubt::Minus => line.error(
                "the `-` before this could be a bullet or a minus sign, and with a bullet the step does not follow",
                "write a minus sign with no space after it, or leave out the bullet",
            ),
            Doubt::Continuation => line.error(
                "this could be a step or the rest of the line above, and as a step it does not follow",
                "write each statement on one line",
            ),
            Doubt::Continued => line.error(
                "this could be a step or run on into the next line, and as a step it does not follow",
                "write each statement on one line",
            ),
            Doubt::Congruence => line.error(
                "this link could be a congruence or be about a remainder, and about a remainder it does not follow",
                "write each congruence on a line of its own with both its sides, as in `a = b (mod m)`",
            ),
        }
    }
}

pub(super) enum Command {
    /// The variables, and anything assumed of them after `with`.
    Fix(Vec<Introduction>, Option<Labelled>),
    /// `let p = t`, as the name and the term.
    Define(Span, Span),
    /// The variables, and the measure that gets smaller.
    Induct(Vec<Introduction>, Option<Span>),
    Assume(Labelled),
    /// `suppose for contradiction`, with no formula if it is just the goal's opposite.
    Deny(Option<Labelled>),
    /// With no reason, an indented proof may follow.
    Have(Labelled, Option<Reason>, Opener),
    /// Continues the chain of the statement above it.
    Link(Operator, Span, Reason),
    Obtain(Span, Labelled, Reason),
    Suffices(Labelled, Reason),
    Wlog(Labelled),
    Branch(Branch),
    Contradiction(Reason),
    Qed(Reason),
}

/// How a statement begins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Opener {
    /// `have h:`, which under cited steps is one step exactly as it stands.
    NamedHave,
    /// `have` or `claim`.
    Have,
    /// With no such word, so it may be no statement at all.
    Nothing,
}

/// The heading of a block that proves a part of the goal.
pub(super) enum Branch {
    Case(Labelled),
    Otherwise,
    Base(Remark),
    Step(Remark),
}

/// What stands between `base` or `step` and its colon, as in `(n = 0)` or `from k to k + 1`.
pub(super) struct Remark {
    pub span: Span,
    /// The variable that it is about, and whether it says of that what the heading means.
    pub name: Option<Span>,
    pub is_apt: bool,
}

/// `x`, `x in nat` or `x < t`.
pub(super) struct Introduction {
    pub name: Span,
    /// The name with its sort or bound, if one is given.
    pub whole: Option<Span>,
    /// The words after the article in `let x be an ordinal`.
    pub noun: Option<Span>,
}

/// `h: F`, or `F`.
pub(super) struct Labelled {
    pub label: Option<Name>,
    pub formula: Span,
}

pub(super) enum Reason {
    By(Vec<Span>),
    Sorry,
}

impl Reason {
    pub const NONE: Reason = Reason::By(Vec::new());
}

impl Command {
    /// The parts of its line that name new variables.
    fn new_names(&self) -> Vec<Span> {
        match self {
            Command::Fix(named, _) | Command::Induct(named, _) => named.iter().map(|new| new.name).collect(),
            Command::Define(names, _) | Command::Obtain(names, ..) => vec![*names],
            Command::Branch(Branch::Step(remark)) => Vec::from_iter(remark.name),
            _ => Vec::new(),
        }
    }
}

impl Line {
    pub fn at(&self, span: Span) -> &str {
        &self.text[span.start..span.end]
    }

    pub fn whole(&self) -> Span {
        Span { start: 0, end: self.text.len() }
    }

    pub fn error(&self, message: &str, help: &str) -> SyntaxError {
        SyntaxError::new(self.whole(), message).with_help(help)
    }

    pub fn is_link(&self) -> bool {
        matches!(self.command, Ok(Command::Link(..)))
    }

    pub fn is_iff_link(&self) -> bool {
        matches!(self.command, Ok(Command::Link(Operator::Iff, ..)))
    }

    pub fn branch(&self) -> Option<&Branch> {
        if let Ok(Command::Branch(branch)) = &self.command { Some(branch) } else { None }
    }
}

/// The headings of one row whose blocks are open, from the outermost. What follows them belongs to their blocks.
#[derive(Default)]
struct Headings {
    are_cases: Vec<bool>,
}

impl Headings {
    fn depth(&self) -> usize {
        self.are_cases.len()
    }

    /// Puts a heading beside an earlier one of its kind, unless it is a `case` that `follows_colon` of another,
    /// or the first branch of the induction `before` it.
    fn place(&mut self, line: &mut Line, follows_colon: bool, before: Option<&Line>) {
        let Some(branch) = line.branch() else { return };
        let is_case = matches!(branch, Branch::Case(_) | Branch::Otherwise);
        let follows_induct = before.is_some_and(|before| matches!(before.command, Ok(Command::Induct(..))));
        let has_condition = matches!(branch, Branch::Case(_));
        let is_inner = follows_colon && has_condition || follows_induct && !is_case;
        line.is_loose_case =
            has_condition && !follows_colon && before.is_some_and(|before| before.number == line.number);
        if let Some(depth) = self.are_cases.iter().position(|&it| it == is_case).filter(|_| !is_inner) {
            let ended = self.are_cases.split_off(depth);
            if ended[1..].contains(&is_case) {
                let message = "this case could belong to the inner cases of its line or to the outer ones";
                line.command =
                    Err(line.error(message, "start each case on a line of its own, and indent the inner ones"));
            } else {
                line.indent -= ended.len();
            }
        }
        self.are_cases.push(is_case);
    }
}

/// The sentences of a proof, in order. The exercise `declares` some names.
pub(super) fn read(answer: &str, declares: &dyn Fn(&str) -> bool) -> Vec<Line> {
    let (mut lines, mut inducts, rows) = (Vec::<Line>::new(), false, layout::rows(answer));
    let (dashes, mut names) = (rows.iter().filter(|row| row.has_dash).count(), FxHashSet::<Name>::default());
    for (number, layout::Row { indent: margin, numeral, has_dash, text }) in rows.into_iter().enumerate() {
        let starts = |phrase| Piece::new(&text).starts(&[phrase]);
        let is_conjunct = starts("and").is_some_and(|rest| rest.starts(&layout::JOINTS).is_none());
        if let Some(last) = lines.last_mut().filter(|last| !matches!(last.command, Ok(Command::Have(_, Some(_), _))))
            && (CONNECTIVES.split(' ').chain(["if and only if"]).any(|connective| starts(connective).is_some())
                || is_conjunct && commands::has_iff(&last.text))
        {
            last.doubt = Some(Doubt::Continued);
        }
        let mut headings = Headings::default();
        for whole in layout::sentences(&text, &|word| names.contains(word) || declares(word)) {
            let mut rest = whole;
            while !rest.is_empty() {
                let sentence =
                    commands::read(Piece::new(rest), inducts, &|word| names.contains(word) || declares(word));
                let indent = margin + headings.depth();
                let (text, command, continues) = (rest[..sentence.length].into(), sentence.command, sentence.continues);
                inducts |= matches!(command, Ok(Command::Induct(..)));
                let is_first = lines.last().is_none_or(|last| last.number < number);
                let may_run_on = |last: &Line| {
                    indent > last.indent || matches!(last.command, Ok(Command::Assume(_) | Command::Fix(..)))
                };
                let doubt = match &command {
                    Ok(Command::Have(statement, reason, Opener::Nothing)) if is_first => {
                        let follows_and = Piece::new(&rest[..statement.formula.start]).is("and");
                        let runs_on = follows_and && reason.is_none() && lines.last().is_some_and(may_run_on);
                        let is_signed = has_dash && dashes == 1 && statement.formula.start == 0;
                        runs_on.then_some(Doubt::Continuation).or(is_signed.then_some(Doubt::Minus))
                    }
                    _ => None,
                };
                let mut line = Line {
                    number,
                    numeral: numeral.clone(),
                    indent,
                    text,
                    continues,
                    command,
                    doubt,
                    is_loose_case: false,
                };
                headings.place(&mut line, rest.len() < whole.len(), lines.last());
                for span in line.command.iter().flat_map(Command::new_names) {
                    names.extend(Piece::new(line.at(span)).words().map(|word| Name::from(word.text)));
                }
                rest = rest[sentence.length..].trim_start_matches([':', ',', ' ']).trim_start();
                lines.push(line);
            }
        }
    }
    lines
}
