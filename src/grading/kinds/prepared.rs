//! A question with all the work done that does not depend on the answer.
//!
//! It is frozen: judging one answer never changes the verdict on another.

use super::choice::ChoiceQuestion;
use super::claim::ClaimPart;
use super::expression::{ExpressionPart, Universal};
use super::graph::GraphQuestion;
use super::moves::MoveQuestion;
use super::outcome::OutcomeQuestion;
use super::position::start_of;
use super::proof::ProofQuestion;
use super::value::ValueQuestion;
use crate::answers::expression::{ExpressionGrammar, Purpose};
use crate::answers::reader::{Misread, Variants};
use crate::answers::text::{clean, drops_nimbers};
use crate::course::{Conventions, Course, Diagnostic, Drawn, Kind, Part, Question};
use crate::games::induction::GameTheorem;
use crate::games::solve::Solver;
use crate::grading::universal::{ClaimQuestion, FormulaQuestion, QuestionError, Setting, StrategyQuestion};
use crate::language::syntax::{Scope, denial};
use crate::language::term::{Domain, Term};
use crate::language::value::show_bindings;
use crate::meter::{Meter, on_deep_stack};
use crate::verdict::{Grounds, Reading, Verdict};

#[derive(Debug)]
pub(crate) struct Prepared {
    kind: ByKind,
    variants: Variants,
    is_partisan: bool,
    /// What the question's own position and its parameters rest on.
    grounds: Grounds,
}

#[derive(Debug)]
enum ByKind {
    Outcome(OutcomeQuestion),
    Moves(MoveQuestion),
    Graph(GraphQuestion),
    Value(ValueQuestion),
    Expression(Box<ExpressionPart>),
    Claim(Box<ClaimPart>),
    Example(Box<ClaimPart>),
    Choice(ChoiceQuestion),
    Proof(ProofQuestion),
    Text,
}

impl Prepared {
    /// An error is the exercise's fault, and is placed at the question.
    pub fn new(course: &Course, part: &Part, drawn: &Drawn) -> Result<Prepared, Diagnostic> {
        let conventions = course.exercise_of(part).conventions().for_question(&drawn.parts[part.index()].question);
        let prompts = format!("{}\n{}", drawn.prompt.as_deref().unwrap_or_default(), drawn.parts[part.index()].prompt);
        let variants = Variants::of(&conventions).with_prompts(&prompts);
        let prepared = on_deep_stack(|| {
            let meter = Meter::new(part.budget());
            let solver = Solver::new(&drawn.rules.rulebook, &meter);
            let kind = ByKind::prepare(course, part, drawn, &conventions, &prompts, &solver)?;
            Ok(Prepared {
                kind,
                variants,
                is_partisan: conventions.is_partisan,
                grounds: solver.grounds().max(drawn.rules.origin.grounds),
            })
        });
        prepared.map_err(|reason| {
            let help = match &reason {
                QuestionError::Fault { fault, .. } if fault.is_exhaustion() => {
                    "ask about something smaller, or allow more work with `budget: 10`"
                }
                QuestionError::EmptyRange => "widen `for` or `where`",
                QuestionError::Fault { .. } => "",
            };
            let message = format!("`{}` cannot be asked: {reason}", part.id());
            Diagnostic::at(course.exercise_of(part).file(), part.span, message).with_help(help)
        })
    }

    /// The question, unless the answer says that it is for another game, or cleaning it may have changed its meaning.
    fn kind_for(&self, typed: &str, answer: &str) -> Result<&ByKind, Misread> {
        let has_stars = match &self.kind {
            ByKind::Value(question) => question.asks_for_game_values(),
            ByKind::Moves(_) | ByKind::Expression(_) => self.is_partisan,
            _ => false,
        };
        match self.kind {
            _ if has_stars && drops_nimbers(typed, answer) => Err(Misread::unclear(
                "These stars could be emphasis, or a part of the values. Put the values in brackets, or drop the emphasis.",
            )),
            ByKind::Graph(_) | ByKind::Proof(_) | ByKind::Text => Ok(&self.kind),
            _ => self.variants.allow(answer).map(|()| &self.kind),
        }
    }

    pub fn judge(&self, answer: &str) -> Verdict {
        let cleaned = clean(answer);
        if cleaned.trim().is_empty() {
            return Verdict::blank();
        }
        let verdict = on_deep_stack(|| match self.kind_for(answer, &cleaned)? {
            ByKind::Outcome(question) => question.judge(&cleaned),
            ByKind::Moves(question) => question.judge(&cleaned),
            ByKind::Graph(question) => question.judge(&cleaned),
            ByKind::Value(question) => question.judge(&cleaned),
            ByKind::Expression(part) => part.judge(&cleaned),
            ByKind::Claim(part) => part.judge(&cleaned),
            ByKind::Example(part) => part.judge_example(&cleaned),
            ByKind::Choice(question) => question.judge(answer),
            ByKind::Proof(question) => Ok(question.judge(answer)),
            ByKind::Text => Ok(Verdict::undecided("A person will mark this answer.")),
        });
        verdict.unwrap_or_else(Verdict::from).resting_on(self.grounds)
    }

    /// How an answer is read, which tells nothing of whether it is right.
    pub fn reading(&self, answer: &str) -> Result<Option<Reading>, Box<Verdict>> {
        let cleaned = clean(answer);
        if cleaned.trim().is_empty() {
            return Err(Verdict::blank().into());
        }
        let reading = on_deep_stack(|| match self.kind_for(answer, &cleaned)? {
            ByKind::Outcome(question) => question.read(&cleaned).map(|(_, reading)| Some(reading)),
            ByKind::Moves(question) => question.reading(&cleaned).map(Some),
            ByKind::Graph(question) => question.reading(&cleaned).map(Some),
            ByKind::Value(question) => question.read(&cleaned).map(|(_, reading, _)| Some(reading)),
            ByKind::Expression(part) => part.read(&cleaned).map(|(_, reading, _)| Some(reading)),
            ByKind::Claim(part) => part.read(&cleaned).map(|(_, _, reading, _)| Some(reading)),
            ByKind::Example(part) => part.read_example(&cleaned).map(|(_, _, reading, _)| Some(reading)),
            ByKind::Choice(question) => question.read(answer).map(|(_, reading)| Some(reading)),
            ByKind::Proof(_) | ByKind::Text => Ok(None),
        });
        reading.map_err(|misread| Box::new(misread.into()))
    }

    /// The solver's own answer, where it has one.
    pub fn expected(&self) -> Option<String> {
        match &self.kind {
            ByKind::Outcome(question) => Some(question.expected()),
            ByKind::Moves(question) => Some(question.expected()),
            ByKind::Graph(question) => Some(question.expected()),
            ByKind::Value(question) => Some(question.expected()),
            ByKind::Claim(part) => part.question.expected(),
            ByKind::Example(part) if part.obstacle_to_examples().is_some() => None,
            ByKind::Example(part) => part.question.refutation().map(|(at, _)| show_bindings(at)),
            ByKind::Choice(question) => question.expected(),
            ByKind::Expression(_) | ByKind::Proof(_) | ByKind::Text => None,
        }
    }

    /// How an answer to a `formula` or `strategy` question is read, if it can be.
    pub fn read_expression(&self, answer: &str) -> Option<Term> {
        let ByKind::Expression(part) = &self.kind else { return None };
        Some(part.read(&clean(answer)).ok()?.0)
    }

    /// The theorem that makes an answer `proved`, unless the answer is a written proof.
    pub fn theorem(&self, answer: &str) -> Option<GameTheorem> {
        on_deep_stack(|| match &self.kind {
            ByKind::Expression(part) => part.theorem(&self.read_expression(answer)?),
            ByKind::Claim(part) => part.question.theorem(),
            _ => None,
        })
    }

    /// Why a right answer may be `undecided`, as far as the question alone shows.
    pub fn obstacle(&self) -> Option<String> {
        on_deep_stack(|| match &self.kind {
            ByKind::Expression(part) => part.obstacle(),
            ByKind::Claim(part) => part.question.obstacle(),
            ByKind::Example(part) => part.obstacle_to_examples(),
            _ => None,
        })
    }

    /// Why no answer can be correct, if so.
    pub fn defect(&self) -> Option<String> {
        match &self.kind {
            ByKind::Choice(question) => question.open_option(),
            ByKind::Example(part) if part.question.is_true() => {
                Some("its claim is false, so there is no example".to_owned())
            }
            _ => None,
        }
    }

    pub fn as_proof(&self) -> Option<&ProofQuestion> {
        if let ByKind::Proof(question) = &self.kind { Some(question) } else { None }
    }
}

impl ByKind {
    fn prepare(
        course: &Course,
        part: &Part,
        drawn: &Drawn,
        conventions: &Conventions,
        prompts: &str,
        solver: &Solver,
    ) -> Result<ByKind, QuestionError> {
        let scope = &drawn.rules.scope;
        let prompt = Some(&*drawn.parts[part.index()].prompt).filter(|own| !own.trim().is_empty()).unwrap_or(prompts);
        let source = course.exercise_of(part).file().text().get(part.span.start..part.span.end).unwrap_or_default();
        let setting = Setting {
            rules: drawn.rules.rulebook.clone(),
            budget: part.budget(),
            tested_up_to: part.tested_up_to.map(|(bound, _)| bound),
        };
        let position = |term: &Term| start_of(part, term, solver);
        let expression = |question, purpose, domain: &Domain, setting| {
            let grammar = ExpressionGrammar::new(purpose, domain, scope, &part.forbidden, conventions, prompt)
                .with_rules(&drawn.rules.rulebook);
            ByKind::Expression(ExpressionPart { question, grammar, setting, domain: domain.clone() }.into())
        };
        let claim_part = |claim, setting: Setting| {
            let scope = Scope { squares: true, w_is_omega: true, ..scope.clone() };
            Ok::<_, QuestionError>(Box::new(ClaimPart {
                question: ClaimQuestion::prepare(setting.clone(), claim)?,
                setting,
                scope,
            }))
        };
        let of_moves = Scope { games: scope.games.clone(), squares: true, ..Scope::default() };
        Ok(match &drawn.parts[part.index()].question {
            Question::Outcome(start) => {
                ByKind::Outcome(OutcomeQuestion::prepare(setting, of_moves, position(start)?, conventions.clone())?)
            }
            Question::Move(start) | Question::Moves(start) => {
                let all = part.kind() == Kind::Moves;
                let question = MoveQuestion::prepare(&setting, &of_moves, position(start)?, all, conventions.clone())?;
                ByKind::Moves(question.with_prompts(prompts))
            }
            Question::Graph(start) => ByKind::Graph(GraphQuestion::prepare(&setting, &of_moves, position(start)?)?),
            Question::Value(of) => ByKind::Value(
                ValueQuestion::prepare(setting, scope, of.clone(), conventions.clone(), source, prompts, prompt)?
                    .with_game_params(drawn.rules.origin.has_game_values),
            ),
            Question::Formula { of, domain } => {
                let question = FormulaQuestion::prepare(setting.clone(), of.clone(), domain.clone())?;
                expression(Universal::Formula(question.into()), Purpose::Formula(of.clone()), domain, setting)
            }
            Question::Strategy { position: open, domain, from } => {
                let from = from.as_ref().map(position).transpose()?;
                let question = StrategyQuestion::prepare(setting.clone(), open.clone(), domain.clone(), from)?;
                expression(Universal::Strategy(question.into()), Purpose::Strategy(open.clone()), domain, setting)
            }
            Question::Claim(claim) => ByKind::Claim(claim_part(claim.clone(), setting)?),
            Question::Example(claim) => ByKind::Example(claim_part(denial(claim), setting)?),
            Question::Choice(options) => ByKind::Choice(ChoiceQuestion::prepare(&setting, options)?),
            Question::Proof(keys) => ByKind::Proof(ProofQuestion::prepare(setting, keys)),
            Question::Text => ByKind::Text,
        })
    }
}
