//! The sorts, constants and functions that a proof exercise declares under `symbols`.

use std::fmt;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::kernel::{Signature, Sort};
use crate::language::syntax::{Scope, SyntaxError, check_name, nearest, normalise};
use crate::language::term::{Range, Span};
use crate::language::value::{Commas, Name, Sort as Values, Value, brief};

const BUILT_IN: [(&str, Sort); 3] = [("nat", Sort::Natural), ("ordinal", Sort::Ordinal), ("bool", Sort::Bool)];

#[derive(Clone, Debug, Default)]
pub(crate) struct Vocabulary {
    sorts: IndexSet<Name>,
    symbols: IndexMap<Name, Arc<Signature>>,
}

/// What is wrong with one entry of `symbols`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{error}")]
pub(crate) struct SymbolError {
    /// The entry's place in the map, from 0.
    pub entry: usize,
    /// Its span lies in the entry's value.
    pub error: SyntaxError,
}

impl Vocabulary {
    /// Reads the entries of `symbols`, each a name and the text of its value.
    pub fn declare(entries: &[(&str, &str)]) -> Result<Vocabulary, SymbolError> {
        let is_sort = |text: &str| text.trim().eq_ignore_ascii_case("sort");
        let sorts = entries.iter().filter(|(_, text)| is_sort(text)).map(|&(name, _)| name.into()).collect();
        let mut vocabulary = Vocabulary { sorts, symbols: IndexMap::new() };
        for (entry, &(name, text)) in entries.iter().enumerate() {
            let placed =
                |error| SymbolError { entry, error: SyntaxError { span: Span { start: 0, end: text.len() }, ..error } };
            check_name(name).map_err(|bad| placed(unplaced(bad.to_string())))?;
            if built_in_sort(name).is_some() {
                return Err(placed(unplaced(format!("`{name}` is a built-in sort")).with_help("leave this entry out")));
            }
            if !is_sort(text) {
                let signature = vocabulary.read_signature(&normalise(text)).map_err(placed)?;
                vocabulary.symbols.insert(name.into(), Arc::new(signature));
            }
        }
        Ok(vocabulary)
    }

    /// The exercise's scope with these names added, for reading the claim and the facts.
    pub fn scope(&self, exercise: &Scope) -> Scope {
        Scope {
            symbols: self.symbols.iter().map(|(name, signature)| (name.clone(), signature.parameters.len())).collect(),
            sorts: self.sorts.iter().cloned().collect(),
            variable_sorts: self.symbols.iter().map(|(name, it)| (name.clone(), it.result.as_bound())).collect(),
            implicit_variables: false,
            is_proof: true,
            // The sheet prints such a parameter as `↑`.
            game_values: exercise.game_values
                || exercise.constants.iter().any(|(_, it)| matches!(it, Value::Partisan(_))),
            ..exercise.clone()
        }
    }

    pub(super) fn declares(&self, name: &str) -> bool {
        self.sorts.contains(name) || self.symbols.contains_key(name)
    }

    pub(super) fn signature(&self, name: &str) -> Option<&Arc<Signature>> {
        self.symbols.get(name)
    }

    /// Whether this is a declared test of one thing.
    pub(super) fn is_predicate(&self, name: &str) -> bool {
        self.signature(name).is_some_and(|signature| signature.parameters.len() == 1 && signature.result == Sort::Bool)
    }

    /// The sort that some words stand for, as in `let g, h be positions` or `let x be an ordinal number`.
    pub(super) fn sort_called(&self, phrase: &str) -> Option<Sort> {
        let mut sorts = phrase.split_whitespace().map(|noun| self.sort_of_noun(noun));
        sorts.next()?.filter(|_| sorts.all(|later| later == Some(Sort::Natural)))
    }

    fn sort_of_noun(&self, noun: &str) -> Option<Sort> {
        const NATURALS: [&str; 9] =
            ["natural", "number", "integer", "nonnegative", "non-negative", "whole", "n", "ℕ", "\\mathbb{n}"];
        let lower = noun.to_lowercase();
        let singular = lower.strip_suffix("ies").map(|stem| format!("{stem}y"));
        let forms = [Some(&*lower), lower.strip_suffix('s'), singular.as_deref()];
        let declared =
            |form: &str| self.sorts.iter().find(|sort| sort.to_lowercase() == form).cloned().map(Sort::Declared);
        let built_in = |form: &str| built_in_sort(form).or(NATURALS.contains(&form).then_some(Sort::Natural));
        forms.into_iter().flatten().find_map(|form| declared(form).or_else(|| built_in(form)))
    }

    /// The declared sorts, in order.
    pub fn sorts(&self) -> impl Iterator<Item = &Name> {
        self.sorts.iter()
    }

    /// Each constant and function, with the ranges of its arguments and of its result.
    pub fn symbols(&self) -> impl Iterator<Item = (&Name, Vec<Range>, Range)> {
        let ranges = |signature: &Signature| signature.parameters.iter().map(Sort::range).collect();
        self.symbols.iter().map(move |(name, signature)| (name, ranges(signature), signature.result.range()))
    }

    /// Takes in the declarations of an earlier part. An error names one that differs from this part's own.
    pub fn include(&mut self, other: &Vocabulary) -> Result<(), Name> {
        let is_symbol = other.sorts.iter().filter(|&sort| self.symbols.contains_key(sort));
        let differs = |(name, signature): &(&Name, &Arc<Signature>)| {
            self.sorts.contains(*name) || self.symbols.get(*name).is_some_and(|own| own != *signature)
        };
        if let Some(name) = is_symbol.chain(other.symbols.iter().filter(differs).map(|(name, _)| name)).next() {
            return Err(name.clone());
        }
        self.sorts.extend(other.sorts.iter().cloned());
        self.symbols.extend(other.symbols.clone());
        Ok(())
    }

    /// Each entry, written as in the exercise.
    pub(super) fn entries(&self) -> impl Iterator<Item = String> {
        let sorts = self.sorts.iter().map(|sort| format!("{sort}: sort"));
        sorts.chain(self.symbols.iter().map(|(name, signature)| match &signature.parameters[..] {
            [] => format!("{name}: {}", signature.result),
            parameters => format!("{name}: ({}) -> {}", Commas(parameters), signature.result),
        }))
    }

    fn read_signature(&self, text: &str) -> Result<Signature, SyntaxError> {
        let (parameters, result) = ["->", "→"].iter().find_map(|arrow| text.split_once(arrow)).unwrap_or(("", text));
        let parameters = parameters.trim();
        let parameters = parameters.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(parameters);
        let parameters = parameters.trim().split_terminator([',', '×']).map(|word| self.read_sort(word.trim()));
        Ok(Signature { parameters: parameters.collect::<Result<_, _>>()?, result: self.read_sort(result.trim())? })
    }

    fn read_sort(&self, word: &str) -> Result<Sort, SyntaxError> {
        let declared = self.sorts.get(word).cloned().map(Sort::Declared);
        declared.or_else(|| built_in_sort(word)).ok_or_else(|| {
            let known = self.sorts.iter().map(|sort| &**sort).chain(BUILT_IN.map(|(name, _)| name));
            unplaced(format!("`{}` is not a sort", brief(word))).with_help(match nearest(word, known) {
                Some(sort) => format!("did you mean `{sort}`?"),
                None => "write `sort` for a new sort, a sort such as `nat`, `ordinal` or `bool` for a constant, \
                         or \"(nat, nat) -> bool\" for a function"
                    .to_owned(),
            })
        })
    }
}

fn built_in_sort(word: &str) -> Option<Sort> {
    BUILT_IN.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, sort)| sort)
}

fn unplaced(message: String) -> SyntaxError {
    SyntaxError::new(Span::default(), message)
}

impl Sort {
    /// What the parser takes a name of this sort for in a binder's bound, so that `forall a > x` ranges over the
    /// ordinals if x is one.
    pub(super) fn as_bound(&self) -> Values {
        if *self == Sort::Ordinal { Values::ORDINAL } else { Values::NATURAL }
    }

    /// The range that holds a variable of this sort.
    pub(super) fn range(&self) -> Range {
        match self {
            Sort::Bool => Range::Booleans,
            Sort::Ordinal => Range::Ordinals,
            Sort::Declared(name) => Range::Sort(name.clone()),
            _ => Range::Naturals,
        }
    }
}

impl fmt::Display for Sort {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Sort::Bool => "bool",
            Sort::Natural => "nat",
            Sort::Integer => "integer",
            Sort::Ordinal => "ordinal",
            Sort::Number => "number",
            Sort::Value => "built-in value",
            Sort::Declared(name) => name,
        })
    }
}
