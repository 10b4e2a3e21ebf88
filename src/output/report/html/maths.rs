//! LaTeX as MathML, which browsers typeset by themselves.

use std::panic::catch_unwind;

use pulldown_latex::config::DisplayMode;
use pulldown_latex::event::{Content, Event};
use pulldown_latex::{Parser, RenderConfig, Storage, push_mathml};

/// The converter recurses on groups, so longer formulas are shown as they were typed.
const LONGEST_FORMULA: usize = 4_000;

/// `None` if the formula has a mistake, or cannot be typeset safely.
pub(super) fn mathml(latex: &str, is_display: bool) -> Option<String> {
    // The converter panics on some mistakes, and one student's must not cost the marker the page.
    (latex.len() <= LONGEST_FORMULA).then(|| catch_unwind(|| converted(latex, is_display)).ok())??
}

fn converted(latex: &str, is_display: bool) -> Option<String> {
    let storage = Storage::new();
    let events: Vec<Event> = Parser::new(latex, &storage).collect::<Result<_, _>>().ok()?;
    // The converter escapes `\text` alone: names of operators and single signs go out as they are.
    let is_markup =
        |event: &Event| matches!(event, Event::Content(Content::Function(name)) if name.contains(['<', '&']));
    if events.iter().any(is_markup) {
        return None;
    }
    let display_mode = if is_display { DisplayMode::Block } else { DisplayMode::Inline };
    let events = events.into_iter().map(Ok::<_, std::convert::Infallible>);
    let mut html = String::new();
    push_mathml(&mut html, events, RenderConfig { display_mode, ..RenderConfig::default() }).ok()?;
    Some(html.replace("><<", ">&lt;<").replace("><\u{338}", ">&lt;\u{338}").replace(">&<", ">&amp;<"))
}
