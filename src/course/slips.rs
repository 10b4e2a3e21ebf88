//! Warns where a parameter is likely to be read otherwise than its author meant.

use super::file::{Choices, ExerciseFile, MoveFile, RulesFile};
use super::holes::{holes, inside, words};
use super::quoting::is_in_brackets;
use super::reader::comma_separated;
use super::{Diagnostic, Severity, Source, Text};

pub(super) fn warnings(source: &Source, file: &ExerciseFile, course: &RulesFile) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let mut warn = |span, message: String, help: &str| {
        found.push(Diagnostic::at(source, span, message).with_help(help).with_severity(Severity::Warning));
    };
    for (key, choices) in &file.params.0 {
        if let Choices::Expression(scalar) = choices
            && let Some(inside) =
                scalar.trimmed().strip_prefix(['[', '(']).and_then(|rest| rest.strip_suffix([']', ')']))
            && has_outer_comma(inside)
        {
            let help = "leave out the quotes for that, or write `['[1, 2]']` for one value that is a list";
            warn(scalar.span, "each entry of this is a value to draw".into(), help);
        }
        let name = key.trimmed();
        if course.names().any(|(shared, _)| shared == name) && course.mentions(name) {
            let message = format!("course.yaml declares `{name}`, and its own rules do not use this parameter");
            warn(key.span, message, "choose another name, or move those rules into this file");
        }
    }
    // Each expression, with the names that hide a parameter in it.
    let mut expressions = Vec::<(&Text, Vec<&str>)>::new();
    expressions.extend(file.rules.define.0.iter().map(|(key, body)| (body, words(&key.text).skip(1).collect())));
    for (_, game) in &file.rules.games.0 {
        let fields = Vec::from_iter(comma_separated(&game.position).map(|(field, _)| field));
        expressions.extend(game.rules().map(MoveFile::rule).chain(game.lines()).map(|text| (text, fields.clone())));
    }
    for (_, part) in file.part_files() {
        let keys = [&part.position, &part.of, &part.claim, &part.from, &part.ranges, &part.condition];
        let options = part.options.0.iter().map(|(_, option)| option.claim());
        expressions.extend(keys.into_iter().flatten().chain(options).map(|text| (text, Vec::new())));
    }
    let is_param = |word: &&str| file.params.0.iter().any(|(name, _)| name.trimmed() == *word);
    for (scalar, hiding) in expressions.into_iter().chain(file.params_where.iter().map(|text| (text, Vec::new()))) {
        for hole in holes(&scalar.text) {
            let (text, span) = (inside(&scalar.text, hole), source.locate(scalar, hole));
            if let Some(name) = words(text).filter(is_param).find(|name| hiding.contains(name)) {
                warn(span, format!("here `{name}` is a field or argument, not the parameter"), "rename one of them");
            } else if words(text).any(|word| is_param(&word)) && has_outer_comma(text) {
                let help = "write a tuple as `(…)`, and a set that holds a set as `{ {…} }`";
                warn(span, format!("this is read as the tuple `({})`", text.trim()), help);
            } else if scalar.text[..hole.start].ends_with(|c: char| c.is_ascii_digit())
                || scalar.text[hole.end..].starts_with("{{")
            {
                let help = "write the arithmetic out, as in `2 * a` or `20 + a`";
                warn(span, "this is read as a factor, though a prompt would show it as further digits".into(), help);
            }
        }
    }
    found
}

fn has_outer_comma(text: &str) -> bool {
    !text.contains(':') && text.match_indices(',').any(|(at, _)| !is_in_brackets(&text[..at]))
}
