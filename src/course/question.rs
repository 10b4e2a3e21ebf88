//! A part's question as terms, for one draw of the parameters.

use super::file::PartFile;
use super::proofs::{Lemma, ProofKeys};
use super::ranges::open;
use super::reader::{Reader, every, optional};
use super::rules::Rules;
use super::{Kind, Text};
use crate::language::syntax::{self, Scope, unmirrored};
use crate::language::term::{Domain, Quantifier, Range, Term, Variable};
use crate::language::value::Commas;
use crate::logic::proof::Steps;

/// Terms are closed, apart from the variables of a domain.
#[derive(Clone, Debug)]
pub(crate) enum Question {
    Outcome(Term),
    Move(Term),
    Moves(Term),
    Graph(Term),
    Value(Term),
    Formula {
        of: Term,
        domain: Domain,
    },
    Strategy {
        position: Term,
        domain: Domain,
        from: Option<Term>,
    },
    Claim(Term),
    Proof(Box<ProofKeys>),
    Text,
    /// Each option's label and claim.
    Choice(Vec<(String, Term)>),
    /// It starts with `exists`.
    Example(Term),
}

impl Question {
    /// The keys that the kind needs are known to be present.
    pub(super) fn read(
        reader: &mut Reader,
        kind: Kind,
        keys: &PartFile,
        rules: &Rules,
        steps: Steps,
        earlier: &[&Lemma],
    ) -> Option<Question> {
        let scope = &rules.scope;
        let fixed = Scope { squares: true, ..scope.clone() };
        let mut closed = |key: &Option<Text>| reader.term(key.as_ref()?, &fixed);
        Some(match kind {
            Kind::Outcome => Question::Outcome(closed(&keys.position)?),
            Kind::Move => Question::Move(closed(&keys.position)?),
            Kind::Moves => Question::Moves(closed(&keys.position)?),
            Kind::Graph => Question::Graph(closed(&keys.position)?),
            Kind::Value => Question::Value(closed(&keys.of)?),
            Kind::Claim => Question::Claim(claim(reader, keys.claim.as_ref()?, &fixed, "forall")?),
            Kind::Formula => {
                let (of, domain) = open(reader, keys.of.as_ref()?, &keys.ranges, &keys.condition, scope)?;
                Question::Formula { of, domain }
            }
            Kind::Strategy => {
                let from = optional(&keys.from, |start| reader.term(start, &fixed));
                let (position, domain) = open(reader, keys.position.as_ref()?, &keys.ranges, &keys.condition, scope)?;
                Question::Strategy { position, domain, from: from? }
            }
            Kind::Proof => Question::Proof(Box::new(ProofKeys::read(reader, keys, rules, steps, earlier)?)),
            Kind::Text => Question::Text,
            Kind::Choice => choice(reader, keys, &fixed)?,
            Kind::Example => match claim(reader, keys.claim.as_ref()?, &fixed, "exists")? {
                claim if !claim.opening(Quantifier::Exists).0.is_empty() => Question::Example(claim),
                _ => {
                    let help = "name what the student is to find, as in `exists a, b: losing(Nim(a, b, 5))`";
                    return reader.fail(
                        keys.claim.as_ref()?.span,
                        "the claim of an `example` must start with `exists`",
                        help,
                    );
                }
            },
        })
    }

    /// The range of its variables, if it has any.
    pub fn domain(&self) -> Option<&Domain> {
        match self {
            Question::Formula { domain, .. } | Question::Strategy { domain, .. } => Some(domain),
            _ => None,
        }
    }

    /// Its `position`, `of` or `claim`, unless it is a proof.
    pub fn subject(&self) -> Option<&Term> {
        use Question::*;
        match self {
            Outcome(term) | Move(term) | Moves(term) | Graph(term) | Value(term) | Claim(term) | Example(term) => {
                Some(term)
            }
            Formula { of: term, .. } | Strategy { position: term, .. } => Some(term),
            Proof { .. } | Text | Choice(_) => None,
        }
    }

    /// Its `position`, `of` or `claim`, with the values of any parameters.
    pub(super) fn printed_subject(&self) -> String {
        match self {
            Question::Choice(options) => {
                options.iter().map(|(label, claim)| format!("{label}: {}\n", unmirrored(claim))).collect()
            }
            _ => self.subject().map(|subject| unmirrored(subject).to_string()).unwrap_or_default(),
        }
    }

    /// The question in words, as Markdown, for a part without a prompt.
    pub(super) fn in_words(&self, subject: &str) -> String {
        match self {
            Question::Outcome(_) => format!("Who wins from `{subject}`?"),
            Question::Move(_) => format!("Find a winning move from `{subject}`, if there is one."),
            Question::Moves(_) => format!("Find all winning moves from `{subject}`."),
            Question::Graph(_) => format!("Give the game graph of `{subject}`."),
            Question::Value(_) => format!("Work out `{subject}`."),
            Question::Formula { .. } => format!("Find a formula for `{subject}`."),
            Question::Strategy { from: None, .. } => {
                format!("Give a winning move from `{subject}`, whenever there is one.")
            }
            Question::Strategy { from: Some(start), .. } => {
                format!("Give your move from `{subject}`, so as to win the game that starts at `{start}`.")
            }
            Question::Claim(_) => "Is the claim true?".into(),
            Question::Proof(_) => "Prove the claim.".into(),
            Question::Text => String::new(),
            Question::Choice(_) => "Which of these are true?".into(),
            Question::Example(_) => "Give an example that shows the claim to be true.".into(),
        }
    }

    /// What a student must know exactly, whatever the prompt says, as lines of plain text.
    pub(super) fn statement(&self, subject: &str) -> Vec<String> {
        match self {
            Question::Claim(_) | Question::Example(_) => vec![format!("Claim: {subject}")],
            Question::Proof(keys) => keys.problem.statement().lines().map(String::from).collect(),
            Question::Strategy { domain, .. } => vec![format!("Position: {subject}"), variables(domain)],
            Question::Formula { domain, .. } if !domain.variables.is_empty() => vec![variables(domain)],
            _ => Vec::new(),
        }
    }
}

/// A closed statement. If it has variables that nothing binds, the help shows them under this quantifier.
fn claim(reader: &mut Reader, typed: &Text, scope: &Scope, quantifier: &str) -> Option<Term> {
    reader.parse(typed, scope, |text, scope| {
        syntax::parse(text, scope).map_err(|error| {
            match syntax::parse(text, &Scope { implicit_variables: true, ..scope.clone() }) {
                Ok(open) if error.help.is_none() => {
                    let names = open.free_variables();
                    error.with_help(format!(
                        "start with `{quantifier} {}:`, and put the whole in quotes",
                        Commas(&names)
                    ))
                }
                _ => error,
            }
        })
    })
}

fn variables(domain: &Domain) -> String {
    let ranges = domain.variables.iter().map(|Variable { name, range }| match range {
        Range::Below(bound) => format!("{name} < {bound}"),
        Range::In(members) => format!("{name} in {members}"),
        Range::Ordinals => format!("{name} in ordinal"),
        Range::Lists => format!("{name} in list"),
        Range::Booleans => format!("{name} in bool"),
        Range::Naturals | Range::Sort(_) => name.to_string(),
    });
    let condition = domain.condition.as_ref().map(|condition| format!(", where {condition}"));
    format!("Variables: {}{}", ranges.collect::<Vec<_>>().join(", "), condition.unwrap_or_default())
}

fn choice(reader: &mut Reader, keys: &PartFile, scope: &Scope) -> Option<Question> {
    let mut seen = ["none", "all", "and", "or", "not"].map(String::from).to_vec();
    let options = keys.options.0.iter().map(|(label, option)| {
        let (name, small) = (label.trimmed(), label.trimmed().to_lowercase());
        let is_word = name.chars().all(|it| it.is_ascii_digit())
            || name.starts_with(char::is_alphabetic) && name.chars().all(char::is_alphanumeric);
        if name.is_empty() || !is_word || seen.contains(&small) {
            let help = "use a letter, a number or one word, which differs from the others in more than its capitals";
            reader.refuse(label.span, format!("`{name}` cannot label an option"), help);
        }
        seen.push(small);
        Some((name.to_owned(), claim(reader, option.claim(), scope, "forall")?))
    });
    every(options).map(Question::Choice)
}
