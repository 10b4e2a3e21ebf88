//! YAML to typed files and back. This is the only file that uses `serde_yaml`.
//!
//! The outline is first validated against the type's own JSON Schema, so that every misplaced key is
//! reported with its line, and the loader cannot drift from what editors are told.

use std::sync::LazyLock;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Schema, json};
use serde_yaml::Value;

use super::diagnostic::suggest;
use super::file::{CourseFile, ExerciseFile};
use super::outline::{Node, outline};
use super::reader::{Reader, every};
use super::{LoadError, Source, Text, quoting};
use crate::language::term::Span;

/// The JSON Schema of an exercise file.
pub(super) static EXERCISE_SCHEMA: LazyLock<Schema> = LazyLock::new(schema_of::<ExerciseFile>);
/// The JSON Schema of `course.yaml`.
pub(super) static COURSE_SCHEMA: LazyLock<Schema> = LazyLock::new(schema_of::<CourseFile>);

fn schema_of<T: JsonSchema>() -> Schema {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

/// The schema of an exercise file, for editors.
pub(crate) fn exercise_schema() -> Schema {
    as_loaded(&EXERCISE_SCHEMA)
}

/// The schema of `course.yaml`, for editors.
pub(crate) fn course_schema() -> Schema {
    as_loaded(&COURSE_SCHEMA)
}

/// Widens a schema by all that the loader forgives: an empty value, a lone value for a list, and any letter case.
fn as_loaded(schema: &Schema) -> Schema {
    let Some(keys) = schema.as_object() else { return schema.clone() };
    let either = |first: Schema, others: Vec<Schema>| {
        let mut wider = json!({ "anyOf": ([vec![first], others].concat()) });
        if let Some(description) = keys.get("description") {
            wider["description"] = description.clone();
        }
        wider
    };
    let mut wide = schema.clone();
    let is_required = |key: &str| schema["required"].as_array().is_some_and(|keys| keys.iter().any(|it| it == key));
    for (name, property) in wide.get_mut("properties").and_then(Schema::as_object_mut).into_iter().flatten() {
        let null = may_be_empty(property).then(|| "null".into());
        *property = as_loaded(property);
        if let Some(kinds) = property.get_mut("type").filter(|_| !is_required(name)) {
            let listed = kinds.as_array().cloned().unwrap_or_else(|| vec![kinds.clone()]);
            *kinds = listed.into_iter().filter(|kind| kind != "null").chain(null).collect();
        }
    }
    for inner in ["items", "additionalProperties"] {
        if let Some(inner) = wide.get_mut(inner) {
            *inner = as_loaded(inner);
        }
    }
    let takes_text = alternative(schema, "string").is_some();
    for choice in wide.get_mut("anyOf").and_then(Schema::as_array_mut).into_iter().flatten() {
        *choice = as_loaded(choice);
    }
    let listed = schema["enum"].as_array().into_iter().flatten();
    let constants = schema["oneOf"].as_array().into_iter().flatten().map(|choice| &choice["const"]);
    let any_case = |word: &str| {
        let letter = |c: char| if c.is_alphabetic() { format!("[{c}{}]", c.to_uppercase()) } else { c.to_string() };
        word.chars().map(letter).collect::<String>()
    };
    let words: Vec<String> = listed.chain(constants).filter_map(Schema::as_str).map(any_case).collect();
    if !words.is_empty() {
        either(wide, vec![json!({ "type": ["string", "null"], "pattern": format!("^({})$", words.join("|")) })])
    } else if keys.contains_key("items") && !takes_text {
        either(wide, vec![json!({ "type": ["string", "number", "boolean", "null"] })])
    } else {
        wide
    }
}

/// Whether a key with an empty value counts as left out.
fn may_be_empty(property: &Schema) -> bool {
    property.get("minLength").is_none()
}

pub(super) fn read_exercise(source: &Source) -> Result<ExerciseFile, LoadError> {
    read(source, &EXERCISE_SCHEMA)
}

pub(super) fn read_course(source: &Source) -> Result<CourseFile, LoadError> {
    read(source, &COURSE_SCHEMA)
}

pub(super) fn write(file: &impl Serialize) -> String {
    let value = serde_yaml::to_value(file).map(without_absent_keys);
    value.and_then(|value| serde_yaml::to_string(&value)).expect("files hold only text, lists and maps")
}

fn without_absent_keys(value: Value) -> Value {
    let present = |(key, value): (Value, Value)| (!value.is_null()).then(|| (key, without_absent_keys(value)));
    match value {
        Value::Mapping(entries) => Value::Mapping(entries.into_iter().filter_map(present).collect()),
        Value::Sequence(items) => items.into_iter().map(without_absent_keys).collect(),
        other => other,
    }
}

fn read<T: DeserializeOwned>(source: &Source, schema: &Schema) -> Result<T, LoadError> {
    let root = Reader::run(source, outline)?;
    Reader::run(source, |reader| {
        let value = fit(reader, root, schema, &Text { text: "the file".into(), span: Span::default() })?;
        serde_yaml::from_value(value).map_err(|error| reader.refuse(Span::default(), error.to_string(), "")).ok()
    })
}

/// The alternative of a schema that has this JSON type.
fn alternative<'s>(schema: &'s Schema, kind: &str) -> Option<&'s Schema> {
    if let Some(choices) = schema["anyOf"].as_array().or(schema["oneOf"].as_array()) {
        return choices.iter().find_map(|choice| alternative(choice, kind));
    }
    let kinds = &schema["type"];
    (kinds == kind || kinds.as_array().is_some_and(|kinds| kinds.iter().any(|listed| listed == kind))).then_some(schema)
}

fn scalar(text: Text) -> Value {
    Value::Sequence(vec![text.text.into(), text.span.start.into(), text.span.end.into()])
}

/// Validates the value of `key` against its schema.
fn fit(reader: &mut Reader, node: Node, schema: &Schema, key: &Text) -> Option<Value> {
    let [text, list, map] = ["string", "array", "object"].map(|kind| alternative(schema, kind));
    let span = node.span();
    match (node, text, list, map) {
        (Node::Scalar(typed), Some(_), ..) => Some(scalar(typed)),
        (Node::Empty(_), None, Some(_), _) => Some(Value::Sequence(Vec::new())),
        (Node::Empty(_), None, _, Some(map)) => fit_map(reader, Vec::new(), map, key),
        (Node::Empty(_), ..) => reader.fail(key.span, format!("{} has an empty value", called(key)), "fill it in"),
        (lone @ Node::Scalar(_), _, Some(list), _) => fit_list(reader, vec![lone], list, key),
        (Node::List(items, _), _, Some(list), _) => fit_list(reader, items, list, key),
        (Node::Map(entries, _), _, _, Some(map)) if text.is_none() || !is_split_text(&entries) => {
            fit_map(reader, entries, map, key)
        }
        (Node::List(..) | Node::Map(..), Some(_), ..) => {
            let message = match reader.source.text().get(span.start..).and_then(|rest| rest.chars().next()) {
                Some('[' | '-') => "YAML takes this for a list, where text is needed",
                Some('{') => "YAML takes this for a map, where text is needed",
                _ => "YAML takes `: ` for the end of a key, where text is needed",
            };
            reader.fail(span, message, quoting::quote_collection(reader.source, span))
        }
        (_, _, Some(_), _) => {
            let help = "start each entry with `- ` on its own line, and quote one that holds `: ` or starts with `{`";
            reader.fail(span, format!("{} must be a list", called(key)), help)
        }
        _ => reader.fail(span, format!("{} must hold keys with values", called(key)), "write `key: value`, one a line"),
    }
}

fn called(key: &Text) -> String {
    if key.span == Span::default() { key.text.clone() } else { format!("`{}`", key.text) }
}

/// Whether a map is really a line of text that holds `: `, or a set.
fn is_split_text(entries: &[(Text, Node)]) -> bool {
    let is_key = |key: &Text| key.text.chars().all(|letter| letter.is_alphabetic() || letter == '-');
    !entries.iter().any(|(key, value)| is_key(key) && !matches!(value, Node::Empty(_)))
}

fn fit_list(reader: &mut Reader, items: Vec<Node>, schema: &Schema, key: &Text) -> Option<Value> {
    every(items.into_iter().map(|item| fit(reader, item, &schema["items"], key))).map(Value::Sequence)
}

fn fit_map(reader: &mut Reader, entries: Vec<(Text, Node)>, schema: &Schema, key: &Text) -> Option<Value> {
    if schema["properties"].is_object() {
        return fit_struct(reader, entries, schema, key);
    }
    let pairs = entries.into_iter().map(|(name, value)| {
        let value = fit(reader, value, &schema["additionalProperties"], &name)?;
        Some(Value::Sequence(vec![scalar(name), value]))
    });
    every(pairs).map(Value::Sequence)
}

fn fit_struct(reader: &mut Reader, mut entries: Vec<(Text, Node)>, schema: &Schema, owner: &Text) -> Option<Value> {
    let properties = schema["properties"].as_object()?;
    entries.retain(|(key, value)| {
        !(matches!(value, Node::Empty(_)) && properties.get(&key.text).is_some_and(may_be_empty))
    });
    let mut needed = schema["required"].as_array().into_iter().flatten().filter_map(Schema::as_str);
    let missing = needed.find(|needed| entries.iter().all(|(key, _)| key.text != *needed));
    let fields = every(entries.into_iter().map(|(key, value)| match properties.get(&key.text) {
        Some(schema) => fit(reader, value, schema, &key).map(|value| (Value::from(key.text), value)),
        None => {
            let help = suggest(&key.text, properties.keys().map(String::as_str));
            reader.fail(key.span, format!("unknown key `{}`", key.text), help)
        }
    }))?;
    match missing {
        Some(key) => reader.fail(owner.span, format!("{} has no `{key}`", called(owner)), format!("add `{key}: …`")),
        None => Some(Value::Mapping(fields.into_iter().collect())),
    }
}
