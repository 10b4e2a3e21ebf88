//! An exercise as one student gets it, with the parameters filled in everywhere.

use super::file::{ExerciseFile, PartFile};
use super::holes::words;
use super::proofs::{Background, Lemma};
use super::reader::{Reader, every, optional};
use super::{LoadError, Part, Question, Rules, Source, Text, template};
use crate::games::solve::Solver;
use crate::language::syntax::{self, Scope};
use crate::language::term::Term;
use crate::language::value::{Bindings, Commas, Value};
use crate::logic::proof::Steps;
use crate::meter::{Meter, on_deep_stack};

#[derive(Debug)]
pub(crate) struct Drawn {
    pub title: String,
    /// Markdown, with the moves of any `graph` game.
    pub prompt: Option<String>,
    pub params: Bindings,
    pub rules: Rules,
    pub parts: Vec<DrawnPart>,
    /// Each claim, with the text that it was read from. Free variables range over the naturals.
    pub properties: Vec<(Term, Text)>,
}

#[derive(Debug)]
pub(crate) struct DrawnPart {
    /// Markdown: its own prompt, or the question in words. Empty where the exercise's prompt is the part's.
    pub prompt: String,
    /// Lines of plain text that state the variables, or the claim and what a proof may cite.
    pub statement: Vec<String>,
    /// Markdown: its own hint, or else the exercise's.
    pub hint: Option<String>,
    pub question: Question,
    pub solution: Option<Sample>,
    pub wrong: Vec<Sample>,
}

/// A `solution` or `wrong` entry. Its `{{…}}` are worked out only on request, so a fault in one cannot
/// affect grading.
#[derive(Debug)]
pub(crate) struct Sample(Text);

impl Sample {
    pub fn filled(&self, source: &Source, drawn: &Drawn) -> Result<Text, LoadError> {
        let meter = Meter::standard();
        on_deep_stack(|| Reader::run(source, |reader| Filler::new(reader, &drawn.rules, &meter).fill(&self.0)))
    }
}

/// Fills in the texts of one draw.
struct Filler<'a, 'file> {
    reader: &'a mut Reader<'file>,
    scope: Scope,
    solver: Solver<'a>,
}

impl Drawn {
    pub(super) fn read(
        reader: &mut Reader,
        file: &ExerciseFile,
        parts: &[Part],
        rules: Rules,
        edges: &[String],
        background: &Background,
    ) -> Option<Drawn> {
        let meter = Meter::standard();
        let mut filler = Filler::new(reader, &rules, &meter);
        let title = filler.fill(&file.title);
        let prompt = filler.optional(&file.top.prompt);
        let prompt = prompt.map(|own| own.into_iter().chain(edges.iter().cloned()).reduce(|a, b| a + "\n\n" + &b));
        let has_uses = file.part_files().any(|(_, keys)| !keys.uses.is_empty());
        let parts = parts.iter().zip(file.part_files());
        let (mut own, mut is_faulty) = (Vec::<Lemma>::new(), false);
        let parts = every(parts.map(|(part, (_, keys))| {
            // A part that uses a faulty one would only repeat the complaint.
            if is_faulty && !keys.uses.is_empty() {
                return None;
            }
            let earlier = Vec::from_iter(background.lemmas.iter().chain(&own));
            let drawn = filler.part(part, keys, &file.top, &rules, background.steps, &earlier);
            is_faulty |= drawn.is_none();
            if let Some(DrawnPart { question: Question::Proof(keys), .. }) = &drawn {
                let lemma = |id: &str| Lemma { id: id.into(), keys: (**keys).clone(), obstacle: None };
                own.extend([part.id()].into_iter().chain(part.name()).filter(|_| has_uses).map(lemma));
            }
            drawn
        }));
        drop(filler);
        let properties =
            every(file.properties.iter().map(|claim| Some((property(reader, claim, &rules)?, claim.clone()))));
        let params = rules.scope.constants.clone();
        Some(Drawn { title: title?.text, prompt: prompt?, params, parts: parts?, properties: properties?, rules })
    }

    /// Its prompts and hints.
    pub(super) fn prose(&self) -> impl Iterator<Item = &str> {
        let parts = self.parts.iter().flat_map(|part| [&part.prompt].into_iter().chain(&part.hint));
        self.prompt.iter().chain(parts).map(String::as_str)
    }

    /// Everything of a part and its sample answers that parameters can change, apart from the rules.
    pub fn what_varies(&self, part: &Part) -> Vec<String> {
        let DrawnPart { question, solution, wrong, .. } = &self.parts[part.index()];
        let subject = question.printed_subject();
        let named = solution.iter().chain(wrong).flat_map(|sample| named_params(&sample.0.text, &self.params));
        let asked = question.statement(&subject).into_iter().chain([question.in_words(&subject), subject]);
        asked.chain(named.map(Value::to_string)).collect()
    }
}

/// The values of the parameters that a text names.
fn named_params<'p>(text: &'p str, params: &'p Bindings) -> impl Iterator<Item = &'p Value> {
    params.iter().filter(move |(name, _)| words(text).any(|word| *word == **name)).map(|(_, value)| value)
}

/// Only the parser can tell, since a name may be joined to its neighbours, as in `2xn` and `n²`.
fn uses_params(expression: &Text, scope: &Scope) -> bool {
    let variables: Vec<_> = scope.constants.iter().map(|(name, _)| name.clone()).collect();
    let open = || Scope { variables: variables.clone(), implicit_variables: true, ..scope.clone() };
    !variables.is_empty()
        && !syntax::parse(&expression.text, &open()).is_ok_and(|term| !variables.iter().any(|name| term.mentions(name)))
}

/// A property may name squares if it needs no implicit variables.
fn property(reader: &mut Reader, claim: &Text, rules: &Rules) -> Option<Term> {
    reader.parse(claim, &rules.scope, |text, scope| {
        syntax::parse(text, &Scope { squares: true, ..scope.clone() })
            .or_else(|_| syntax::parse(text, &Scope { implicit_variables: true, ..scope.clone() }))
    })
}

impl<'a, 'file> Filler<'a, 'file> {
    fn new(reader: &'a mut Reader<'file>, rules: &'a Rules, meter: &'a Meter) -> Self {
        let scope = Scope { squares: true, ..rules.scope.clone() };
        Filler { reader, scope, solver: Solver::new(&rules.rulebook, meter) }
    }

    fn fill(&mut self, scalar: &Text) -> Option<Text> {
        Some(Text { text: template::fill(self.reader, scalar, &self.scope, &self.solver)?, span: scalar.span })
    }

    fn optional(&mut self, key: &Option<Text>) -> Option<Option<String>> {
        optional(key, |scalar| Some(self.fill(scalar)?.text))
    }

    fn part(
        &mut self,
        part: &Part,
        keys: &PartFile,
        top: &PartFile,
        rules: &Rules,
        steps: Steps,
        earlier: &[&Lemma],
    ) -> Option<DrawnPart> {
        let (question, scope) = (Question::read(self.reader, part.kind(), keys, rules, steps, earlier), &rules.scope);
        let prompt = self.optional(&keys.prompt);
        let hint = self.optional(if keys.hint.is_some() { &keys.hint } else { &top.hint });
        let question = question?;
        // The author's own brackets and numerals may be the point, but parameters must show their values.
        let typed = keys.position.iter().chain(&keys.of).chain(&keys.claim).next();
        let subject = match typed.filter(|typed| !uses_params(typed, scope)) {
            Some(typed) => typed.text.split_whitespace().collect::<Vec<_>>().join(" "),
            None => question.printed_subject(),
        };
        let prompt = match prompt? {
            Some(_) if part.name().is_none() => String::new(),
            Some(own) => own,
            None => question.in_words(&subject),
        };
        let mut statement = question.statement(&subject);
        statement.extend(part.mover.map(|mover| format!("{mover} is to move.")));
        if let Question::Choice(options) = &question {
            for ((label, claim), (_, typed)) in options.iter().zip(&keys.options.0) {
                let words = match typed.say() {
                    Some(say) => self.fill(say)?.text,
                    None if !uses_params(typed.claim(), scope) => typed.claim().text.clone(),
                    None => syntax::unmirrored(claim).to_string(),
                };
                statement.push(format!("{label}: {}", words.split_whitespace().collect::<Vec<_>>().join(" ")));
            }
        }
        if !part.forbidden.is_empty() {
            statement.push(format!("Do not use: {}", Commas(&part.forbidden)));
        }
        let (solution, wrong) = (keys.solution.clone().map(Sample), keys.wrong.iter().cloned().map(Sample).collect());
        Some(DrawnPart { prompt, statement, hint: hint?, question, solution, wrong })
    }
}
