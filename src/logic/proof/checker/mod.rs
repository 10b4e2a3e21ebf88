//! Follows a proof line by line, turning each line into inferences of the kernel.
//!
//! It keeps the names and the indentation. Nothing here is trusted: a word that is rewritten wrongly
//! makes the kernel refuse.

mod assumptions;
mod blocks;
mod bounds;
mod branches;
mod chain;
mod generalising;
mod reviewing;
mod statements;
mod variables;

use std::cell::Cell;

use super::diagnosis::Refuter;
use super::inference::completed;
use super::kernel::{Derivation, Expr, Known, Proof, Refusal};
use super::lines::{self, Command, Doubt, Line};
use super::names::Names;
use super::problem::Problem;
use super::rejection::{Flaw, Rejection, Situation};
use super::render::{Printer, subterms};
use super::step::{Origin, Own, Prover, Source, Steps};
use super::translate::{MAX_SIZE, Translator};
use crate::language::syntax::{self, Scope, SyntaxError};
use crate::language::term::{Operator, Span, Term};
use crate::language::value::{Name, Sort as Values, brief};
use crate::meter::{Meter, Spent, on_deep_stack};

/// How many of the latest statements the feedback shows.
const SHOWN: usize = 12;

/// An open proof: the claim's, a statement's or a branch's.
struct Block {
    purpose: Purpose,
    /// The indentation of the line that opened it, and of its own first line.
    heading: Option<usize>,
    indent: usize,
    /// Its lines need not be indented further than its heading.
    is_flush: bool,
    /// How many of each were in scope when it began.
    variables: usize,
    names: usize,
    statements: usize,
    /// The places of outer statements that it has retired.
    retired: Vec<usize>,
    /// The goals that wait for the present one, from the outermost.
    reductions: Vec<Reduction>,
    branches: Branches,
    /// Something that was its goal, and has been established.
    settled: Option<Known>,
    /// The line of a `case` that could be one of its own, or lie inside one of those.
    doubtful_case: Option<usize>,
}

enum Purpose {
    Claim,
    Statement(Title),
    /// With its condition, unless it is `otherwise`.
    Case(Option<Expr>),
    Base,
    Step,
}

/// What a statement is called, and how it was written.
#[derive(Clone, Default)]
struct Title {
    label: Option<Name>,
    numeral: Option<Name>,
    text: Option<String>,
}

/// A step as its line has it.
struct Wording {
    text: String,
    term: Term,
    doubt: Option<Doubt>,
}

/// A goal that follows from an inner proof's statement.
struct Reduction {
    goal: Expr,
    /// Each list of terms at which that statement is needed.
    instances: Vec<Vec<Expr>>,
    support: Vec<Known>,
}

/// The branches of a block that have been proved so far.
#[derive(Default)]
enum Branches {
    #[default]
    None,
    Cases {
        conditions: Vec<Expr>,
        proved: Vec<Known>,
        has_otherwise: bool,
        /// The line of the last heading.
        line: usize,
    },
    Induction {
        variable: Expr,
        smaller: Known,
        base: Option<Known>,
        step: Option<Known>,
        line: usize,
    },
}

/// A statement that the next line continues.
struct Chain {
    title: Title,
    first: Expr,
    last: (Expr, Term),
    /// The strictest relation so far, and that it holds between `first` and `last`.
    relation: Operator,
    joined: Known,
    /// Some link, perhaps one still to come, could be meant as a congruence.
    has_modulus: bool,
}

/// Why a line failed, before that is put into words.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
enum Failure {
    /// The span lies in the line.
    Syntax(#[from] SyntaxError),
    Flaw(#[from] Flaw),
}

impl From<Spent> for Failure {
    fn from(spent: Spent) -> Failure {
        Flaw::Spent(spent).into()
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Failure {
        Failure::Flaw(match refusal {
            Refusal::Spent(spent) => Flaw::Spent(spent),
            Refusal::NoQuantifier => Flaw::NothingToFix,
            Refusal::NotWellOrdered => Flaw::NotWellOrdered,
            _ => Flaw::Unreadable("this line cannot be used here.".into()),
        })
    }
}

impl Failure {
    fn into_flaw(self, text: &str) -> Flaw {
        match self {
            Failure::Syntax(error) => Flaw::Unreadable(error.explain(text)),
            Failure::Flaw(flaw) => flaw,
        }
    }
}

type Checked<T = ()> = Result<T, Failure>;

impl Problem {
    /// Checks a proof of the claim. `refuter` finds the values at which a failed step is false.
    pub fn check(&self, answer: &str, meter: &Meter, refuter: Refuter) -> Result<Proof, Box<Rejection>> {
        on_deep_stack(|| {
            let (lines, has_narrowed) = (self.lines_of(answer), Cell::new(false));
            let checker = || Checker::new(self, &lines, meter, refuter);
            match (Checker { narrowing: Some(&has_narrowed), ..checker() }).run(&lines) {
                // A proof may need its witnesses to be of one sort, as `wlog` does.
                Err(rejection) if has_narrowed.get() => checker().run(&lines).or(Err(rejection)),
                checked => checked,
            }
        })
    }

    fn lines_of(&self, answer: &str) -> Vec<Line> {
        lines::read(answer, &|name| self.declares(name))
    }

    /// Whether the exercise gives this name a meaning.
    fn declares(&self, name: &str) -> bool {
        self.vocabulary.declares(name) || self.scope.constants.iter().any(|(constant, _)| &**constant == name)
    }
}

struct Checker<'a> {
    problem: &'a Problem,
    meter: &'a Meter,
    refuter: Refuter<'a>,
    printer: Printer,
    /// The word with which this student names variables.
    fixes_with: &'static str,
    derivation: Derivation,
    /// The equations that give the parameters their values.
    values: Vec<Known>,
    scope: Scope,
    variables: Names<Expr>,
    /// The rules and the facts, and then those of the proof's own statements that have names.
    names: Names<Source>,
    statements: Vec<Own>,
    /// Bounds that a name was to share but could not, each after the number of variables then in scope.
    unshared: Vec<(usize, Term)>,
    /// If an `obtain` may make just some of its variables naturals, whether one has.
    narrowing: Option<&'a Cell<bool>>,
    /// The proof goes on to name or suppose more of the goal, which the present line must not turn into `false`.
    keeps_goal: bool,
    blocks: Vec<Block>,
    chain: Option<Chain>,
    /// The goal of the outermost proof, once that has ended.
    conclusion: Option<Known>,
    /// The line that is to blame for a fault now, and the last one that was followed.
    blamed: usize,
    previous: usize,
    /// The first `sorry`.
    gap: Option<Box<Rejection>>,
    /// In a review, the steps that failed and were then taken on trust, with their lines.
    excused: Option<Vec<(usize, Flaw)>>,
}

impl<'a> Checker<'a> {
    fn new(problem: &'a Problem, lines: &[Line], meter: &'a Meter, refuter: Refuter<'a>) -> Self {
        let (derivation, mut facts) = problem.begin();
        let values = facts.split_off(problem.facts().len());
        let mut names = Names::default();
        for (fact, known) in problem.facts().iter().zip(facts) {
            names.push(fact.name.clone(), Source::Formula(known, Origin::Exercise));
        }
        problem.rules.iter().for_each(|&rule| names.push(rule.name().into(), Source::Rule(rule)));
        let says = |word: &str| lines.iter().any(|line| line.text.contains(word));
        let mut checker = Checker {
            problem,
            meter,
            refuter,
            printer: problem.printer(says("winning(")),
            fixes_with: if says("fix ") || problem.steps == Steps::Cited { "fix" } else { "let" },
            derivation,
            values,
            scope: problem.scope.clone(),
            variables: Names::default(),
            names,
            statements: Vec::new(),
            unshared: Vec::new(),
            narrowing: None,
            keeps_goal: false,
            blocks: Vec::new(),
            chain: None,
            conclusion: None,
            blamed: 0,
            previous: 0,
            gap: None,
            excused: None,
        };
        checker.enter(Purpose::Claim, None, lines);
        checker
    }

    fn run(mut self, lines: &[Line]) -> Result<Proof, Box<Rejection>> {
        for (index, line) in lines.iter().enumerate() {
            let followed = self.follow(line, &lines[index + 1..]);
            followed.map_err(|failure| self.reject(failure.into_flaw(&line.text)))?;
        }
        self.end_all().map_err(|failure| self.reject(failure.into_flaw("")))?;
        let unfinished = self.reject(Flaw::Unfinished(None));
        match (self.conclusion, self.gap) {
            (_, Some(gap)) => Err(gap),
            (conclusion, _) => conclusion.and_then(|goal| self.derivation.finish(goal)).ok_or(unfinished),
        }
    }

    /// Checks one line, which the `rest` follow.
    fn follow(&mut self, line: &Line, rest: &[Line]) -> Checked {
        self.blamed = line.number;
        self.meter.charge(100 + 10 * line.text.len() as u64 + self.scope.variables.len() as u64)?;
        if !self.is_natural() {
            line.command.as_ref().map_err(SyntaxError::clone)?;
        }
        if !line.is_link() {
            self.chain = None;
            self.doubt_case(line);
            self.find_block(line)?;
        }
        self.keeps_goal = Self::takes_more_of_goal(line, rest);
        (self.blamed, self.previous) = (line.number, line.number);
        match line.command.as_ref().map_err(SyntaxError::clone)? {
            Command::Fix(introductions, condition) => self.fix(line, introductions, condition.as_ref()),
            Command::Define(name, term) => self.define(line, *name, *term),
            Command::Induct(introductions, measure) => self.induct(line, introductions, *measure, rest),
            Command::Assume(statement) => self.assume(line, statement),
            Command::Deny(statement) => self.deny(line, statement.as_ref()),
            Command::Have(statement, reason, opener) => self.have(line, statement, reason.as_ref(), *opener, rest),
            Command::Link(relation, term, reason) => self.link(line, *relation, *term, reason, rest),
            Command::Obtain(binders, statement, reason) => self.obtain(line, *binders, statement, reason),
            Command::Suffices(statement, reason) => self.suffices(line, statement, reason),
            Command::Wlog(statement) => self.wlog(line, statement),
            Command::Branch(branch) => self.branch(line, branch, rest),
            Command::Contradiction(reason) => self.contradiction(line, reason),
            Command::Qed(reason) => self.qed(line, reason),
        }
    }

    fn is_natural(&self) -> bool {
        self.problem.steps == Steps::Natural
    }

    fn block(&mut self) -> &mut Block {
        self.blocks.last_mut().expect("a line is followed only inside a block")
    }

    fn prover(&mut self) -> Prover<'_> {
        let (steps, rules, values) = (self.problem.steps, &self.problem.rules, &self.values);
        Prover {
            derivation: &mut self.derivation,
            steps,
            context: &self.statements,
            rules,
            values,
            names_witnesses: false,
            is_patient: false,
        }
    }

    /// Brings one of the student's statements into scope.
    fn state(&mut self, known: Known, origin: Origin, Title { label, numeral, text }: Title) {
        for name in numeral.iter().chain(&label) {
            self.names.push(name.clone(), Source::Formula(known, origin));
        }
        let roots = if self.is_natural() { &[known.formula()][..] } else { &[] };
        let parts = subterms(&self.derivation.store, roots).into_iter().collect();
        self.statements.push(Own { known, origin, label, text, retired: false, parts });
    }

    fn bind(&mut self, name: Name, variable: Expr) {
        self.bind_as(name, variable, self.derivation.store[variable].sort.as_bound());
    }

    fn bind_as(&mut self, name: Name, variable: Expr, in_bounds: Values) {
        self.scope.variables.push(name.clone());
        self.scope.variable_sorts.push((name.clone(), in_bounds));
        self.variables.push(name, variable);
    }

    /// Forgets all but the oldest variables.
    fn unbind(&mut self, kept: usize) {
        self.scope.variables.truncate(self.problem.scope.variables.len() + kept);
        self.scope.variable_sorts.truncate(self.problem.scope.variable_sorts.len() + kept);
        self.variables.truncate(kept);
        self.unshared.retain(|&(variables, _)| variables <= kept);
    }

    /// A translator that has been paid for `term`, in which a short call may stand for a long definition.
    fn translator(&mut self, term: &Term) -> Checked<Translator<'_>> {
        self.meter.charge(20 * term.size().min(MAX_SIZE))?;
        Ok(Translator::new(&mut self.derivation.store, &self.problem.vocabulary, &self.variables, self.problem.steps))
    }

    fn read_term(&self, line: &Line, span: Span) -> Checked<Term> {
        let written = parse(line, span, &self.scope, syntax::parse)?;
        Ok(if self.is_natural() { completed(&written, &self.problem.vocabulary) } else { written })
    }

    fn read_statement(&mut self, line: &Line, span: Span) -> Checked<(Term, Expr)> {
        let written = self.read_term(line, span)?;
        let formula = self.translator(&written)?.statement(&written).map_err(|error| shifted(error, span))?;
        Ok((written, formula))
    }

    fn read_expr(&mut self, line: &Line, span: Span) -> Checked<Expr> {
        let written = self.read_term(line, span)?;
        Ok(self.translator(&written)?.term(&written).map_err(|error| shifted(error, span))?)
    }

    fn show(&self, expr: Expr) -> String {
        self.printer.expr(&self.derivation.store, expr)
    }

    fn show_own(&self, own: &Own) -> String {
        own.text.clone().unwrap_or_else(|| self.show(own.known.formula()))
    }

    /// Fails, unless this is a review, which notes the flaw and goes on as if `formula` had followed.
    fn excuse(&mut self, flaw: Flaw, formula: Expr) -> Checked<Known> {
        if self.excused.is_none() {
            return Err(flaw.into());
        }
        let excuse = (self.blamed, self.unless_case_is_doubtful(flaw));
        self.excused.get_or_insert_default().push(excuse);
        Ok(self.derivation.admit(formula))
    }

    fn reject(&self, flaw: Flaw) -> Box<Rejection> {
        let (store, flaw) = (&self.derivation.store, self.unless_case_is_doubtful(flaw));
        let is_given = |source: &Source| matches!(source, Source::Rule(_) | Source::Formula(_, Origin::Exercise));
        let own = Vec::from_iter(self.statements.iter().filter(|own| !own.retired));
        let earlier = own.len().saturating_sub(SHOWN);
        let situation = Situation {
            goal: self.show(self.derivation.goal()),
            variables: self.variables.visible().map(|(name, v)| format!("{name} in {}", store[*v].sort)).collect(),
            statements: own[earlier..].iter().map(|own| (own.label.clone(), self.show_own(own))).collect(),
            earlier,
            given: self.names.visible().filter(|(_, source)| is_given(source)).map(|(name, _)| name.clone()).collect(),
        };
        Box::new(Rejection { line: self.blamed, flaw, situation, gap: self.gap.as_ref().map(|gap| gap.line) })
    }
}

impl Title {
    fn of(line: &Line, statement: &lines::Labelled) -> Title {
        let text = Some(brief(line.at(statement.formula)));
        Title { label: statement.label.clone(), numeral: line.numeral.clone(), text }
    }

    fn named(label: &str) -> Title {
        Title { label: Some(label.into()), ..Title::default() }
    }
}

/// Reads a part of a line, with errors placed in the line.
fn parse<T>(line: &Line, span: Span, scope: &Scope, read: fn(&str, &Scope) -> Result<T, SyntaxError>) -> Checked<T> {
    Ok(read(line.at(span), scope).map_err(|error| shifted(error, span))?)
}

fn shifted(error: SyntaxError, by: Span) -> SyntaxError {
    SyntaxError { span: Span { start: error.span.start + by.start, end: error.span.end + by.start }, ..error }
}
