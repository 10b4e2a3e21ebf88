//! A `proof` part's keys: its claim, and the facts that come from the file, from the rules and from earlier parts.

use std::sync::Arc;

use super::Text;
use super::diagnostic::suggest;
use super::file::{Entries, ExerciseFile, FactFile, PartFile};
use super::holes::words;
use super::ranges;
use super::reader::{Reader, comma_separated, every, optional};
use super::rules::Rules;
use crate::games::induction::{Knowledge, Theory};
use crate::games::rules::Rulebook;
use crate::games::solve::oracle;
use crate::language::syntax::Scope;
use crate::language::term::{Definition, Span, Term};
use crate::language::value::Name;
use crate::logic::proof::{Place, Problem, Rule, Steps, Vocabulary};
use crate::meter::Meter;

const STEPS_FOR_A_GUARD: u64 = 5_000_000;

#[derive(Clone, Debug)]
pub(crate) struct ProofKeys {
    pub problem: Problem,
    /// Under cited steps, the problem without the conditions that its positions are valid, if it has any.
    pub unguarded: Option<Problem>,
    /// For each of the problem's facts, where it was written and what it rests on.
    pub facts: Vec<(Span, Footing)>,
    /// Each gives some of the declared symbols a meaning, and perhaps a sort some members.
    pub models: Vec<Vec<Arc<Definition>>>,
    /// The instructor means one step to be enough.
    pub is_one_step: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Footing {
    /// The instructor's word.
    Stated,
    /// A game's recurrence, which is true if play ends.
    Rules { is_proved: bool },
    /// It is an earlier part's claim, which was set with these assumptions.
    Lemma(Vec<Assumption>),
}

#[derive(Clone, Debug)]
pub(crate) struct Assumption {
    /// `part.fact`, with the part as `uses` names it.
    pub name: Name,
    pub written: Term,
    /// It uses no declared symbol.
    pub is_built_in: bool,
}

/// An earlier proof part.
#[derive(Clone, Debug)]
pub(super) struct Lemma {
    /// By which `uses` names it.
    pub id: String,
    pub keys: ProofKeys,
    /// Why it could mean something else here.
    pub obstacle: Option<String>,
}

/// What an exercise's proofs take from the rest of the course.
#[derive(Debug, Default)]
pub(super) struct Background {
    pub steps: Steps,
    /// The parts of earlier exercises that it uses.
    pub lemmas: Vec<Lemma>,
}

pub(super) fn steps(reader: &mut Reader, key: &Option<Text>, otherwise: Steps) -> Option<Steps> {
    let chosen = optional(key, |typed| match typed.trimmed().to_lowercase().as_str() {
        "natural" => Some(Steps::Natural),
        "cited" => Some(Steps::Cited),
        other => {
            reader.fail(typed.span, format!("unknown kind of steps `{other}`"), suggest(other, ["natural", "cited"]))
        }
    });
    Some(chosen?.unwrap_or(otherwise))
}

impl Lemma {
    /// A part of the exercise `from`, as the exercise `to` would use it.
    pub fn carried(id: &str, keys: &ProofKeys, from: &ExerciseFile, to: &ExerciseFile) -> Lemma {
        let statements =
            keys.assumptions(id).into_iter().map(|it| it.written).chain([keys.problem.claim().written.clone()]);
        let text = statements.map(|statement| statement.to_string()).collect::<Vec<_>>().join(" ");
        let mut private = from.rules.names().chain(to.rules.names()).map(|(name, _)| name);
        let obstacle = match private.find(|name| words(&text).any(|word| word.eq_ignore_ascii_case(name))) {
            Some(name) => Some(format!("it mentions `{name}`, which is not the same in both exercises")),
            None => (!from.params.is_empty()).then(|| "its exercise has `params`".to_owned()),
        };
        Lemma { id: id.into(), keys: keys.clone(), obstacle }
    }
}

impl ProofKeys {
    /// `earlier` has the parts that it may use.
    pub(super) fn read(
        reader: &mut Reader,
        keys: &PartFile,
        rulebook: &Rules,
        steps: Steps,
        earlier: &[&Lemma],
    ) -> Option<ProofKeys> {
        let (symbols, claim_text) = (&keys.symbols.0, keys.claim.as_ref()?);
        let rules = every(comma_separated(&keys.rules).map(|(name, span)| {
            let help = || suggest(name, Rule::ALL.map(Rule::name));
            Rule::named(name).or_else(|| reader.fail(span, format!("unknown rule `{name}`"), help()))
        }));
        let entries: Vec<(&str, &str)> = symbols.iter().map(|(name, sort)| (name.trimmed(), &*sort.text)).collect();
        let vocabulary = Vocabulary::declare(&entries);
        let mut vocabulary =
            vocabulary.map_err(|fault| reader.refuse_within(&symbols[fault.entry].1, fault.error)).ok()?;
        let lemmas =
            every(comma_separated(&keys.uses).map(|(id, span)| lemma(reader, id, span, earlier, &mut vocabulary)));
        let (lemmas, scope) = (lemmas?, vocabulary.scope(&rulebook.scope));
        let claim = reader.term(claim_text, &scope);
        let names = reader.names(keys.facts.0.iter().map(|(name, _)| (name.trimmed(), name.span)));
        let stated = every(keys.facts.0.iter().map(|(_, fact)| fact.read(reader, &scope, rulebook)));
        let models = keys.model.iter().flat_map(|models| models.each());
        let models = every(models.map(|entries| model(reader, entries, &scope)));
        let (mut facts, mut footings) = (Vec::<(Name, Term)>::new(), Vec::new());
        for (name, (written, span, footing)) in names?.into_iter().zip(stated?).chain(lemmas) {
            if facts.iter().any(|(other, _)| *other == name) {
                return reader.fail(span, format!("the name `{name}` is used twice"), "rename the fact or the part");
            }
            facts.push((name, written));
            footings.push((span, footing));
        }
        let steps = self::steps(reader, &keys.steps, steps)?;
        let is_one_step = optional(&keys.one_step, |typed| {
            let truth = typed.trimmed().to_lowercase().parse().ok();
            truth.or_else(|| reader.fail(typed.span, "`one-step` is `true` or `false`", ""))
        })?;
        let problem =
            Problem::new(vocabulary, scope, claim?, facts, rules?, steps).map_err(|fault| match fault.place {
                Place::Claim => reader.refuse_within(claim_text, fault.error),
                Place::Fact(index) => match keys.facts.0.get(index) {
                    Some((_, FactFile::Statement(text))) => reader.refuse_within(text, fault.error),
                    _ => reader.refuse(
                        footings[index].0,
                        format!("a proof cannot use this: {}", fault.error.message),
                        "",
                    ),
                },
            });
        let with_range = |term: &Term| guarded(term, &rulebook.rulebook).unwrap_or_else(|| term.clone());
        let written = problem.ok()?;
        let (problem, unguarded) = match written.restated(with_range) {
            Some(guarded) => (guarded, (steps == Steps::Cited).then_some(written)),
            None => (written, None),
        };
        Some(ProofKeys { problem, unguarded, facts: footings, models: models?, is_one_step: is_one_step == Some(true) })
    }

    /// All that the part called `id` takes for granted.
    fn assumptions(&self, id: &str) -> Vec<Assumption> {
        let mut all = Vec::<Assumption>::new();
        for (fact, (_, footing)) in self.problem.facts().iter().zip(&self.facts) {
            let (name, is_built_in) = (format!("{id}.{}", fact.name).into(), self.problem.is_built_in(fact));
            let own = [Assumption { name, written: fact.written.clone(), is_built_in }];
            let more = match footing {
                Footing::Rules { is_proved: true } => &[][..],
                Footing::Lemma(inherited) => inherited,
                _ => &own,
            };
            // Parts of two exercises may share a name.
            let is_new = |new: &&Assumption| all.iter().all(|old| old.name != new.name || old.written != new.written);
            all.extend(Vec::from_iter(more.iter().filter(is_new).cloned()));
        }
        all
    }
}

/// A statement with the condition that its positions are valid, if that can be written.
pub(crate) fn guarded(statement: &Term, rules: &Rulebook) -> Option<Term> {
    let guard = |meter: &Meter| Theory::new(rules, oracle, meter, Knowledge::default()).guarded(statement);
    Meter::standard().within(STEPS_FOR_A_GUARD, guard).ok()?
}

type Fact = (Term, Span, Footing);

/// The claim of the earlier part `id`, under that part's name.
fn lemma(
    reader: &mut Reader,
    id: &str,
    span: Span,
    earlier: &[&Lemma],
    vocabulary: &mut Vocabulary,
) -> Option<(Name, Fact)> {
    let Some(Lemma { keys, obstacle, .. }) = earlier.iter().rfind(|lemma| lemma.id.eq_ignore_ascii_case(id)) else {
        let help =
            "name a `proof` part above this one, or `exercise.part` of an earlier exercise that is loaded with it";
        return reader.fail(span, format!("no proof called `{id}` comes before this part"), help);
    };
    if let Some(obstacle) = obstacle {
        let help = "put both parts in one exercise, or what they share in course.yaml";
        return reader.fail(span, format!("`{id}` cannot be used here, since {obstacle}"), help);
    } else if let Err(name) = vocabulary.include(keys.problem.vocabulary()) {
        return reader.fail(span, format!("`{id}` declares `{name}` differently"), "make the two declarations agree");
    }
    let name = id.rsplit('.').next().unwrap_or(id);
    Some((name.into(), (keys.problem.claim().written.clone(), span, Footing::Lemma(keys.assumptions(id)))))
}

impl FactFile {
    fn read(&self, reader: &mut Reader, scope: &Scope, rules: &Rules) -> Option<Fact> {
        let (text, ranges) = match self {
            FactFile::Statement(text) => return Some((reader.term(text, scope)?, text.span, Footing::Stated)),
            FactFile::Recurrence { moves_of, ranges } => (moves_of, ranges),
        };
        let (position, domain) = ranges::open(reader, text, ranges, &None, &rules.scope)?;
        let meter = Meter::standard();
        match Theory::new(&rules.rulebook, oracle, &meter, Knowledge::default()).unfold(&domain.variables, &position) {
            Ok(unfolding) => Some((unfolding.statement, text.span, Footing::Rules { is_proved: unfolding.is_proved })),
            Err(reason) => {
                let help =
                    "write a position whose fields are variables, such as `Nim(x, y)`, or state the fact yourself";
                reader.fail(
                    text.span,
                    format!("the moves of this position cannot be written as a fact: {reason}"),
                    help,
                )
            }
        }
    }
}

/// A body may use the other symbols. Its own symbol's name means whatever that does outside the proof.
fn model(reader: &mut Reader, entries: &Entries<Text>, scope: &Scope) -> Option<Vec<Arc<Definition>>> {
    let headings = super::rules::headings(reader, entries)?;
    every(headings.iter().zip(&entries.0).map(|(heading, (key, body))| {
        let (name, parameters) = (heading.name.clone(), heading.parameters.clone());
        let mut scope = Scope { variables: parameters.clone(), squares: true, ..scope.clone() };
        let arity = match scope.symbols.iter().position(|(symbol, _)| *symbol == name) {
            Some(place) => scope.symbols.remove(place).1,
            None if scope.sorts.contains(&name) => 0,
            None => {
                let help = suggest(&name, scope.symbols.iter().map(|(symbol, _)| &**symbol));
                return reader.fail(key.span, format!("`{name}` is not among the `symbols`"), help);
            }
        };
        if arity != parameters.len() {
            return reader.fail(key.span, format!("`{name}` is declared with {arity} arguments"), "");
        }
        Some(Arc::new(Definition { body: reader.term(body, &scope)?, name, parameters }))
    }))
}
