//! The draws of an exercise: the combinations of parameters that meet `params-where`, with their rules.

use super::file::ExerciseFile;
use super::params::{MOST_DRAWS, ParamSpace};
use super::reader::Reader;
use super::rules::{Origin, mentions};
use super::{LoadError, Rules, Source};
use crate::games::solve::Solver;
use crate::language::syntax::Scope;
use crate::language::value::{Bindings, Value};
use crate::meter::Meter;

/// What reading one more combination costs, for each byte of text that must be read again.
const STEPS_PER_BYTE: u64 = 20;

#[derive(Debug)]
pub(super) struct Draws {
    /// There is at least one. An exercise without parameters has one that binds nothing.
    pub combinations: Vec<Bindings>,
    origin: Origin,
    course: Rules,
    /// The exercise's rules, unless they vary with the parameters.
    fixed: Option<Rules>,
}

impl Draws {
    pub fn read(source: &Source, file: &ExerciseFile, course: &Rules) -> Result<Draws, LoadError> {
        let unparameterised = || Reader::run(source, |reader| course.extended(reader, &file.rules));
        let origin = Origin::default();
        let mut draws = Draws { combinations: vec![Vec::new()], origin, course: course.clone(), fixed: None };
        if file.params.is_empty() {
            Reader::run(source, |reader| match &file.params_where {
                Some(condition) => reader.fail(condition.span, "`params-where` needs `params`", "add `params`"),
                None => Some(()),
            })?;
            return Ok(Draws { fixed: Some(unparameterised()?), ..draws });
        }
        let is_mentioned = file.params.0.iter().any(|(name, _)| file.rules.mentions(name.trimmed()));
        let fixed = (!is_mentioned).then(unparameterised).transpose();
        draws.fixed = fixed.clone().unwrap_or_default();
        let meter = Meter::standard();
        let rules = match &fixed {
            Ok(Some(rules)) => rules.clone(),
            Ok(None) => Reader::run(source, |reader| rules_for_values(reader, file, course))?,
            Err(_) => course.clone(),
        };
        let solver = Solver::new(&rules.rulebook, &meter);
        let space = Reader::run(source, |reader| {
            for (name, key) in file.rules.names() {
                if file.params.0.iter().any(|(param, _)| param.trimmed() == name) {
                    reader.refuse(key.span, format!("`{name}` is also a parameter"), "rename one of them");
                }
            }
            ParamSpace::read(reader, &file.params, &Scope { squares: true, ..rules.scope.clone() }, &solver)
        });
        // Values may use the file's own games and definitions, so a fault in those may be the cause.
        let space = space.map_err(|error| fixed.err().into_iter().fold(error, LoadError::and))?;
        draws.origin = Origin { grounds: solver.grounds(), has_game_values: space.has_game_values };

        // `solver` serves the fixed rules, and remembers positions from one combination to the next.
        let meets = |reader: &mut Reader, params: &Bindings| {
            let Some(condition) = &file.params_where else { return Some(true) };
            let rules = draws.rules(reader, file, params)?;
            let term = reader.term(condition, &Scope { squares: true, ..rules.scope })?;
            let read_again = if draws.rules_vary() { source.text().len() } else { condition.text.len() };
            let value = meter.charge(read_again as u64 * STEPS_PER_BYTE).map_err(Into::into).and_then(|()| {
                if draws.rules_vary() {
                    meter.within(u64::MAX, |meter| Solver::new(&rules.rulebook, meter).evaluate(&term, &[]))
                } else {
                    solver.evaluate(&term, &[])
                }
            });
            match value {
                Ok(Value::Bool(met)) => Some(met),
                Ok(other) => reader.fail(condition.span, format!("this is {}, not a condition", other.kind()), ""),
                Err(fault) => reader.fail(condition.span, format!("this has no value: {fault}"), ""),
            }
        };
        let mut combinations = Vec::new();
        for params in space.combinations() {
            if Reader::run(source, |reader| meets(reader, &params)).map_err(|error| error.with_params(&params))? {
                combinations.push(params);
            }
            if combinations.len() == MOST_DRAWS {
                break;
            }
        }
        Reader::run(source, |reader| match &file.params_where {
            Some(condition) if combinations.is_empty() => {
                let help = "loosen it, or narrow `params` so that more of their combinations meet it";
                reader.fail(condition.span, "no combination of the parameters was found to meet this", help)
            }
            _ => Some(Draws { combinations, ..draws }),
        })
    }

    pub fn rules_vary(&self) -> bool {
        self.fixed.is_none()
    }

    pub fn rules(&self, reader: &mut Reader, file: &ExerciseFile, params: &Bindings) -> Option<Rules> {
        match &self.fixed {
            Some(rules) => Some(rules.with_constants(params, self.origin)),
            None => self.course.with_constants(params, self.origin).extended(reader, &file.rules),
        }
    }
}

/// The rules under which the parameters' values are worked out, where some of the file's own use parameters.
fn rules_for_values(reader: &mut Reader, file: &ExerciseFile, course: &Rules) -> Option<Rules> {
    let values = || file.params.0.iter().flat_map(|(_, choices)| choices.texts());
    let users = file.rules.names().filter_map(|(name, _)| Some((name, values().find(|value| mentions(value, name))?)));
    let users = Vec::from_iter(users);
    if users.is_empty() {
        return Some(course.clone());
    }
    let known = file.rules.independent_of(file.params.0.iter().map(|(name, _)| name.trimmed().into()).collect());
    for (name, value) in users {
        // `Nim(1)` does not use a definition called `nim`.
        let is_game = file.rules.games.0.iter().any(|(game, _)| game.trimmed() == name);
        if known.names().all(|(other, _)| other != name) && (is_game || value.text.contains(name)) {
            let message = format!("a parameter's values cannot use `{name}`, which depends on the parameters");
            reader.refuse(value.span, message, "make its arguments parameters, and write it in the question");
        }
    }
    course.extended(reader, &known)
}
