//! `solve`, `eval`, `prove`, `discover`, `graph` and `play`: the workbench at the command line.

use std::fmt::Display;
use std::io;
use std::path::Path;

use serde::Serialize;

use super::arguments::{Discover, Graph, PatternFormat, Picture, Plain, Query, WorkbenchOptions};
use super::console::{self, Bar};
use super::{Exit, Failure};
use crate::app::load;
use crate::logic::mona::Export;
use crate::meter::{Budget, Progress};
use crate::output::report::{json, terminal::plain};
use crate::workbench::{ClaimStatus, PatternStatus, Player, Workbench, WorkbenchError};

pub(super) fn solve(position: &str, grundy: bool, query: &Query) -> Result<Exit, Failure> {
    let solution = answer(query, |it| if grundy { it.solve_with_grundy(position) } else { it.solve(position) })?;
    if solution.winning_moves().is_some() {
        return Ok(Exit::Success);
    }
    if query.options.budget != Budget::UNLIMITED {
        console::warn("the winning moves were not found; a larger --budget may reach them");
    }
    Ok(Exit::Undecided)
}

pub(super) fn eval(expression: &str, query: &Query) -> Result<Exit, Failure> {
    answer(query, |it| it.eval(expression)).map(|_| Exit::Success)
}

pub(super) fn prove(claim: &str, query: &Query) -> Result<Exit, Failure> {
    Ok(match answer(query, |it| it.prove(claim))?.status() {
        ClaimStatus::Proved => Exit::Success,
        ClaimStatus::Refuted => Exit::Negative,
        _ => Exit::Undecided,
    })
}

pub(super) fn export(claim: &str, options: &WorkbenchOptions) -> Result<Exit, Failure> {
    print_export(&watched(options, |it| it.export(claim))?)
}

pub(super) fn print_export(export: &Export) -> Result<Exit, Failure> {
    export.left_out().iter().for_each(|what| console::warn(&format!("not exported: {what}")));
    if export.obligations() == 0 {
        return Err(WorkbenchError::Unsettled("there is nothing that MONA could check".to_owned()).into());
    }
    console::emit_text(None, &plain(&export.to_string()))?;
    Ok(if export.left_out().is_empty() { Exit::Success } else { Exit::Undecided })
}

pub(super) fn discover(Discover { position, grundy, format, options }: &Discover) -> Result<Exit, Failure> {
    let pattern = watched(options, |it| if *grundy { it.discover_grundy(position) } else { it.discover(position) })?;
    let text = match (format, pattern.to_dot()) {
        (PatternFormat::Text, _) => Some(pattern.to_string()),
        (PatternFormat::Json, _) => None,
        (PatternFormat::Dot, Some(dot)) => Some(dot.to_owned()),
        (PatternFormat::Dot, None) => return Err(WorkbenchError::Unsettled("no automaton was found".to_owned()).into()),
    };
    console::emit(None, |out| match &text {
        Some(text) => writeln!(out, "{}", plain(text.trim_end())),
        None => json::write_value(&pattern, out),
    })?;
    Ok(if pattern.status() == PatternStatus::Proved { Exit::Success } else { Exit::Undecided })
}

pub(super) fn graph(Graph { position, format, output, options }: &Graph) -> Result<Exit, Failure> {
    let output = output.as_deref();
    let graph = watched(options, |it| it.graph(position))?;
    let named_dot = output.and_then(Path::extension).is_some_and(|extension| extension == "dot" || extension == "gv");
    let picture = match format.unwrap_or(if named_dot { Picture::Dot } else { Picture::Svg }) {
        Picture::Svg => graph.to_svg(),
        Picture::Dot => graph.to_dot(),
    };
    console::emit(output, |out| writeln!(out, "{}", plain(picture.trim_end())))?;
    Ok(Exit::Success)
}

pub(super) fn play(position: &str, second: bool, options: &WorkbenchOptions) -> Result<Exit, Failure> {
    let starter = if second { Player::Computer } else { Player::Human };
    match workbench(options)?.play(position, starter, io::stdin().lock(), io::stdout()) {
        Err(WorkbenchError::Io(error)) => console::unless_closed(Err(error))?,
        played => drop(played?),
    }
    Ok(Exit::Success)
}

/// Prints the result in the format that was asked for.
fn answer<T: Display + Serialize>(
    query: &Query,
    ask: impl FnOnce(&Workbench) -> Result<T, WorkbenchError>,
) -> Result<T, Failure> {
    let result = watched(&query.options, ask)?;
    console::emit(None, |out| match query.format {
        Plain::Text => writeln!(out, "{}", plain(&result.to_string())),
        Plain::Json => json::write_value(&result, out),
    })?;
    Ok(result)
}

/// Runs `ask` under a progress bar, which is gone by the time it returns.
fn watched<T>(
    options: &WorkbenchOptions,
    ask: impl FnOnce(&Workbench) -> Result<T, WorkbenchError>,
) -> Result<T, Failure> {
    let bar = Bar::new();
    Ok(ask(&workbench(options)?.with_progress(move |task, done, total| bar.reached(task, done, total)))?)
}

fn workbench(options: &WorkbenchOptions) -> Result<Workbench, Failure> {
    let workbench = Workbench::new().with_budget(options.budget);
    let Some(file) = &options.rules else { return Ok(workbench) };
    let workbench = workbench.under(load::rules(file)?);
    if let Some(draw) = workbench.draw() {
        console::warn(&format!("this is for {draw} alone, the first draw of the parameters in {}", file.display()));
    }
    Ok(workbench)
}
