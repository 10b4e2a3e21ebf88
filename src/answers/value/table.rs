//! Lists and grids written as tables: in Markdown, LaTeX or columns of text, or as `g(0) = 0, g(1) = 1`.

use super::literal::Literals;
use super::subject::Asked;
use crate::answers::outcome;
use crate::answers::reader::{Misread, Role, has, lists, tokens};
use crate::answers::text::{inside_brackets, listed, split_outside_brackets, unwrapped};
use crate::language::value::{Commas, Name, Value, brief};

/// What the entries of a list are for, or the rows and the columns of a grid, as far as the question shows.
#[derive(Debug, Default)]
pub(crate) struct Labels {
    pub outer: Option<Vec<Value>>,
    pub inner: Option<Vec<Value>>,
    /// The variables of a grid's rows and columns.
    pub names: Option<[Name; 2]>,
}

type Row<'t> = Vec<&'t str>;

/// The value, or `None` if the text is no table of the shape that is asked for.
pub(super) fn read(
    text: &str,
    like: &Value,
    labels: &Labels,
    asked: &Asked,
    literals: &Literals,
) -> Result<Option<Value>, Misread> {
    let Value::List(entries) = like else { return Ok(None) };
    // Titles and the names of entries are passed over, so none may be a hedge.
    if tokens(text).any(|word| word.is_any(&[Role::Not, Role::Doubt, Role::Fails]) && !word.is(Role::No)) {
        return Ok(None);
    }
    let text = without_latex(text);
    if let (Some([outer, inner]), Some(like)) = (&labels.names, transposed(like))
        && has_rows_for(&text, inner, outer)
    {
        let labels = Labels { outer: labels.inner.clone(), inner: labels.outer.clone(), names: None };
        return Ok(read(&text, &like, &labels, asked, literals)?.as_ref().and_then(transposed));
    }
    refuse_other_arguments(&text, asked)?;
    let rows = equations(&text).unwrap_or_else(|| rows(&text));
    let list = |cells: &[&str], like: &Value| {
        let values = cells.iter().map(|cell| literals.read(cell, like));
        Ok::<_, Misread>(Value::List(values.collect::<Result<_, _>>()?))
    };
    match entries.first() {
        Some(Value::List(first)) if first.first().is_some_and(|cell| cell.items().is_none()) => {
            let Some(cells) = grid(rows, [entries.len(), first.len()], labels, asked)? else {
                let Some(lines) = pairs(&text) else { return Ok(None) };
                return list(&in_order(lines, labels.outer.as_deref())?, &entries[0]).map(Some);
            };
            Ok(Some(Value::List(cells.iter().map(|row| list(row, &first[0])).collect::<Result<_, _>>()?)))
        }
        Some(first) => match pairs(&text).or_else(|| two_lines(&rows, labels.outer.as_deref())) {
            Some(pairs) => {
                refuse_other_list_titles(&text, &rows, asked, literals)?;
                // A call such as `L(2)` has been checked, and may have the entry before for its argument.
                let numbers = Vec::from_iter(pairs.iter().filter(|_| !text.contains('(')).map(|it| it.0.to_string()));
                refuse_misplaced(&Vec::from_iter(numbers.iter().map(String::as_str)), asked)?;
                list(&in_order(pairs, labels.outer.as_deref())?, first).map(Some)
            }
            None if let Some(cells) = named_entries(&text, labels.outer.as_deref()) => Ok(list(&cells, first).ok()),
            None if text.contains(['|', '\n']) && rows.len() == 1 => Ok(list(&rows[0], first).ok()),
            None => Ok(None),
        },
        None => Ok(None),
    }
}

/// The length of each row, if these are the rows of a grid.
pub(crate) fn width(rows: &[Value]) -> Option<usize> {
    let length = |row: &Value| if let Value::List(cells) = row { Some(cells.len()) } else { None };
    length(rows.first()?).filter(|&first| first > 0 && rows.iter().all(|row| length(row) == Some(first)))
}

pub(crate) fn transposed(grid: &Value) -> Option<Value> {
    let Value::List(rows) = grid else { return None };
    let column = |at: usize| Value::List(rows.iter().filter_map(|row| Some(row.items()?[at].clone())).collect());
    Some(Value::List((0..width(rows)?).map(column).collect()))
}

/// Whether a table names this variable for its rows, in their labels or first in its corner, or the other for its columns.
fn has_rows_for(text: &str, name: &str, other: &str) -> bool {
    let opening = |line: &str| line.chars().filter(|sign| !" |\\/-".contains(*sign)).take(40).collect::<String>();
    let mut lines = text.lines().map(opening).filter(|line| !line.is_empty());
    let heads_columns = |header: &str| {
        let labels = Vec::from_iter(header.split(&format!("{other}=")).skip(1));
        labels.len() > 1 && labels.concat().bytes().all(|byte| byte.is_ascii_digit())
    };
    lines.clone().filter(|line| line.starts_with(&format!("{name}="))).count() > 1
        || lines.next().is_some_and(|first| {
            first.starts_with(&format!("{name}{other}")) || heads_columns(&first) && lines.next().is_some()
        })
}

fn without_latex(text: &str) -> String {
    let mut plain = text.replace("\\hline", "").replace("\\\\", "\n").replace('&', "|");
    for command in ["\\begin{", "\\end{"] {
        if let Some(start) = plain.find(command) {
            let mut rest = &plain[start + command.len() - 1..];
            while let Some((_, after)) = rest.strip_prefix('{').and_then(|inside| inside.split_once('}')) {
                rest = after;
            }
            plain = format!("{}{rest}", &plain[..start]);
        }
    }
    plain
}

fn rows(text: &str) -> Vec<Row<'_>> {
    let is_rule = |line: &&str| line.chars().all(|sign| "-:|+= ".contains(sign));
    text.split(['\n', ';']).filter(|line| !is_rule(line)).map(cells).collect()
}

/// `0 ⊕ 0 = 0, 0 ⊕ 1 = 1, …` as the lines of a truth table.
fn equations(text: &str) -> Option<Vec<Row<'_>>> {
    let line = |entry| match Vec::from_iter(tokens(entry).map(|word| word.text))[..] {
        [row, "⊕" | "xor" | "XOR" | "\\oplus", column, "=", cell] => Some(vec![row, column, cell]),
        _ => None,
    };
    listed(text).into_iter().map(line).collect::<Option<Vec<_>>>().filter(|lines| lines.len() > 1)
}

fn cells(line: &str) -> Row<'_> {
    let between = |text, marks: &'static [char]| {
        split_outside_brackets(text, move |at| str::get(text, at..)?.starts_with(marks).then_some(1))
    };
    let by_bars = between(line, &['|']);
    if by_bars.len() > 2 || line.trim_start().starts_with('|') && line.trim_end().ends_with('|') {
        return by_bars;
    }
    between(line, &['|', ' ', '\t', ',', ':', '='])
}

/// The number in `3`, `g(3)`, `n = 3` or `G_3`.
fn label(text: &str) -> Option<u64> {
    let digits = unwrapped(text).trim_start_matches(|sign: char| sign.is_alphabetic() || " _=({".contains(sign));
    digits.trim_end_matches([')', '}']).parse().ok().filter(|_| text.matches('(').count() < 2)
}

fn named(entry: &str) -> Option<(&str, &str)> {
    let entry = entry.trim_start_matches(['-', '*']);
    if let Some((value, name)) = entry.split_once(" for ") {
        return Some((name.trim(), value.trim()));
    }
    let marked = [":", "->", "→", "↦", "=", " is "].iter().find_map(|sign| entry.rsplit_once(sign));
    // `a D` has no mark, so it is known by its capital.
    let is_outcome = |(name, value): &(&str, &str)| {
        name.starts_with(char::is_lowercase) && matches!(*value, "N" | "P" | "D" | "W" | "L" | "R")
    };
    let (name, value) =
        marked.or_else(|| entry.split_once(" - ").or(entry.trim().split_once(' ')).filter(is_outcome))?;
    Some((name.trim(), value.trim()))
}

/// `a: D, b: N` and `L(1) = 2, L(L(1)) = 3`. Entries keep their order, unless their names are the question's own.
fn named_entries<'t>(text: &'t str, wanted: Option<&[Value]>) -> Option<Vec<&'t str>> {
    let all: Vec<(&str, &str)> = listed(text).into_iter().map(named).collect::<Option<_>>()?;
    let names: rustc_hash::FxHashMap<&str, &str> = all.iter().copied().collect();
    if all.len() < 2
        || names.len() < all.len()
        || !all.iter().all(|(name, _)| !name.contains(' ') || name.contains('('))
    {
        return None;
    }
    match wanted {
        None if !all.is_sorted_by_key(|(name, _)| name.matches('(').count()) => None,
        None => Some(all.into_iter().map(|(_, entry)| entry).collect()),
        Some(wanted) if wanted.len() == all.len() => {
            wanted.iter().map(|it| names.get(&*it.to_string()).copied()).collect()
        }
        Some(_) => None,
    }
}

/// Refuses `L(0) = 2` where the question has `L(1)`, and the name of another entry. The entry before may stand in, as in
/// `L(2)` for `L(L(1))`.
fn refuse_other_arguments(text: &str, asked: &Asked) -> Result<(), Misread> {
    let (mut before, mut names) = (None, Vec::new());
    for (index, (name, value)) in listed(inside_brackets(text).unwrap_or(text)).into_iter().map_while(named).enumerate()
    {
        let argument = label(name).filter(|_| name.contains('('));
        let stands_in = argument.is_some() && argument == before;
        if argument.is_some_and(|it| !stands_in && !asked.may_be_entry_for(index, it)) {
            return Err(Misread::unclear(not_asked(name)));
        }
        // In `Kayles(4) = Nim(1) = 1`, the middle is working.
        names.push(if stands_in { "" } else { name.split_once(") =").map_or(name, |(own, _)| own) });
        before = value.parse().ok();
    }
    refuse_misplaced(&names, asked)
}

/// The refusal is final, or one entry could be taken for the whole list.
fn refuse_misplaced(labels: &[&str], asked: &Asked) -> Result<(), Misread> {
    asked.misplaced(labels).map_or(Ok(()), |label| Err(Misread::Ambiguous(not_asked(label))))
}

fn not_asked(label: &str) -> String {
    format!(
        "`{}` is not what the question asks for here. Give the entries alone, in the question's order.",
        brief(label)
    )
}

/// The titles of a list are what its labels begin with, as `g` is of `g(3)`, or else the first cells of its two lines.
fn refuse_other_list_titles(text: &str, rows: &[Row], asked: &Asked, literals: &Literals) -> Result<(), Misread> {
    let titles = match rows {
        _ if pairs(text).is_some() => {
            let names = listed(inside_brackets(text).unwrap_or(text)).into_iter().filter_map(named);
            names.filter_map(|(name, _)| name.split(|sign: char| !sign.is_alphabetic()).next()).collect()
        }
        [above, below] => vec![above[0], below[0]],
        _ => rows[0].clone(),
    };
    let is_a_title = |cell: &&str| cell.parse::<u64>().is_err() && outcome::phrase(cell, literals.conventions).is_err();
    let titles = Vec::from_iter(titles.into_iter().filter(is_a_title));
    refuse_other_titles(&titles, asked)?;
    let has_other_noun = |title: &&str| !asked.force(title, false, literals.conventions).may_conclude();
    refuse_title(
        titles
            .into_iter()
            .filter(|title| {
                has(title, &[Role::Noun, Role::Topic]) && !tokens(title).all(|word| word.spells(lists::A_COLLECTION))
            })
            .find(has_other_noun),
    )
}

pub(super) fn refuse_other_titles(titles: &[&str], asked: &Asked) -> Result<(), Misread> {
    refuse_title(titles.iter().copied().find(|title| !asked.may_have_title(title)))
}

fn refuse_title(title: Option<&str>) -> Result<(), Misread> {
    title.map_or(Ok(()), |title| {
        Err(Misread::unclear(format!("`{}` may make this a table of something else. Leave it out.", brief(title))))
    })
}

/// `0: P, 1: N` and `g(0) = 0  g(1) = 1`.
fn pairs(text: &str) -> Option<Vec<(u64, &str)>> {
    fn pair(entry: &str) -> Option<(u64, &str)> {
        named(entry).and_then(|(name, value)| Some((label(name)?, value)))
    }
    let text = inside_brackets(text).unwrap_or(text);
    let by_commas: Option<Vec<_>> = listed(text).into_iter().map(pair).collect();
    let by_spaces = || text.split_whitespace().map(pair).collect();
    by_commas.or_else(by_spaces).filter(|pairs: &Vec<_>| pairs.len() > 1)
}

/// A line of labels over a line of entries, or the same in two columns.
fn two_lines<'t>(rows: &[Row<'t>], wanted: Option<&[Value]>) -> Option<Vec<(u64, &'t str)>> {
    let is_title = |cell: &str| cell.parse::<u64>().is_err();
    let lines: [Row; 2] = match rows {
        [above, below] if above.len() > 2 => [above.clone(), below.clone()],
        _ if rows.len() > 2 && rows.iter().all(|row| row.len() == 2) => {
            [0, 1].map(|at| rows.iter().map(|row| row[at]).collect())
        }
        _ => return None,
    };
    let titles = usize::from(is_title(lines[0][0]));
    let labels: Vec<u64> = lines[0][titles..].iter().map(|cell| cell.parse().ok()).collect::<Option<_>>()?;
    let entries = lines[1].get(lines[1].len().checked_sub(labels.len()).filter(|extra| *extra <= 1)?..)?;
    // With no title, two lines of numbers may be one list that was wrapped.
    let has_title = lines[1].len() > labels.len();
    let is_labelled = has_title
        || titles == 1
        || wanted.is_some_and(|wanted| wanted.iter().map(Value::as_u64).eq(labels.iter().copied().map(Some)));
    (is_labelled && (!has_title || is_title(lines[1][0])))
        .then(|| labels.into_iter().zip(entries.iter().copied()).collect())
}

/// The entries in the question's order. If it shows no labels, they must rise.
fn in_order<T>(mut pairs: Vec<(u64, T)>, wanted: Option<&[Value]>) -> Result<Vec<T>, Misread> {
    let is_rising = pairs.is_sorted_by_key(|(label, _)| *label);
    pairs.sort_by_key(|(label, _)| *label);
    let numbers: Option<Vec<u64>> = wanted.and_then(|wanted| wanted.iter().map(Value::as_u64).collect());
    if let Some(twice) = pairs.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(Misread::unclear(format!(
            "The table has two entries for {}. Keep the one that you mean.",
            twice[0].0
        )));
    }
    let Some(numbers) = numbers else {
        let advice = "The entries could go by their labels or as they stand. Give them alone, in the question's order.";
        return is_rising.then(|| pairs.into_iter().map(|(_, entry)| entry).collect()).ok_or(Misread::unclear(advice));
    };
    let mut left: std::collections::BTreeMap<u64, T> = pairs.into_iter().collect();
    let entries: Option<Vec<T>> = numbers.iter().map(|number| left.remove(number)).collect();
    entries.filter(|_| left.is_empty()).ok_or_else(|| {
        Misread::new(format!("The table needs an entry for each of {}, and no other.", brief(Commas(&numbers))))
    })
}

/// The cells of a grid with so many rows and columns, without its labels.
fn grid<'t>(
    mut rows: Vec<Row<'t>>,
    [height, width]: [usize; 2],
    labels: &Labels,
    asked: &Asked,
) -> Result<Option<Vec<Row<'t>>>, Misread> {
    let (outer, inner) = (labels.outer.as_deref(), labels.inner.as_deref());
    if rows.iter().flatten().any(|cell| cell.starts_with(['[', '(', '{'])) {
        return Ok(None);
    }
    if let [only] = &rows[..] {
        return Ok((only.len() == height * width).then(|| only.chunks(width).map(<[_]>::to_vec).collect()));
    }
    // A truth table has a line for each cell.
    let (titles, lines) = rows.split_at(usize::from(rows.len() == height * width + 1));
    if lines.len() == height * width && width > 1 && lines.iter().all(|line| line.len() == 3) {
        refuse_other_titles(&titles.concat(), asked)?;
        let mut by_row = std::collections::BTreeMap::<u64, Vec<_>>::new();
        for line in lines {
            let Some((row, column)) = label(line[0]).zip(label(line[1])) else { return Ok(None) };
            by_row.entry(row).or_default().push((column, line[2]));
        }
        let rows = in_order(by_row.into_iter().collect(), outer)?;
        return rows.into_iter().map(|row| in_order(row, inner)).collect::<Result<_, _>>().map(Some);
    }
    let header = (rows.len() == height + 1 && (width..=width + 1).contains(&rows[0].len())).then(|| rows.remove(0));
    let has_labels = rows.iter().all(|row| row.len() == width + 1);
    if rows.len() != height || !has_labels && rows.iter().any(|row| row.len() != width) {
        return Ok(None);
    }
    if has_labels {
        let labelled: Option<Vec<_>> = rows.iter().map(|row| Some((label(row[0])?, row[1..].to_vec()))).collect();
        let Some(labelled) = labelled else { return Ok(None) };
        rows = in_order(labelled, outer)?;
    }
    let Some(header) = header else { return Ok(Some(rows)) };
    refuse_other_titles(&header[..header.len() - width], asked)?;
    let Some(columns) = header[header.len() - width..].iter().map(|cell| label(cell)).collect::<Option<Vec<_>>>()
    else {
        return Ok(None);
    };
    rows.into_iter()
        .map(|row| in_order(columns.iter().copied().zip(row).collect(), inner))
        .collect::<Result<_, _>>()
        .map(Some)
}
