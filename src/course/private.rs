//! Cuts from an exercise's prose what its author did not mean students to read: `<!-- comments -->`, and
//! answers whose keys were indented into it. It is done as the file is read, so no output can hold them.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::file::{ExerciseFile, OptionFile, PartFile};
use super::{Diagnostic, Severity, Source, Text};
use crate::language::term::Span;

/// Keys that give an answer away.
const SECRET_KEYS: [&str; 3] = ["solution", "wrong", "properties"];
/// Keys that a part can do without, so that nothing else would tell of their loss.
const OPTIONAL_KEYS: [&str; 8] = ["hint", "points", "budget", "for", "where", "from", "forbid", "tested-up-to"];

impl ExerciseFile {
    /// Returns a warning for each cut that may be a surprise, and each key that has become prose.
    pub(super) fn cut_private_text(&mut self, source: &Source) -> Vec<Diagnostic> {
        let mut cutter = Cutter { source, warnings: Vec::new() };
        for text in [&mut self.title].into_iter().chain(&mut self.source) {
            cutter.cut(text, self.top.solution.is_some());
        }
        for part in [&mut self.top].into_iter().chain(self.parts.0.iter_mut().map(|(_, part)| part)) {
            let PartFile { prompt, hint, solution, options, .. } = part;
            for key in [prompt, hint] {
                key.take_if(|text| cutter.cut(text, solution.is_some()) && text.trimmed().is_empty());
            }
            for (_, option) in &mut options.0 {
                if let OptionFile::Worded { say: Some(text), .. } = option {
                    cutter.cut(text, solution.is_some());
                }
            }
        }
        cutter.warnings
    }
}

struct Cutter<'a> {
    source: &'a Source,
    warnings: Vec<Diagnostic>,
}

impl Cutter<'_> {
    /// Whether anything was cut.
    fn cut(&mut self, text: &mut Text, has_solution: bool) -> bool {
        let length = text.text.len();
        let (kept, is_closed) = without_comments(&text.text);
        if !is_closed {
            let start = text.text.rfind("<!--").unwrap_or_default();
            let span = self.source.locate(text, Span { start, end: start + 4 });
            self.warn(span, "this comment is never closed, so students see nothing after it".into(), "add `-->`");
        }
        text.text = kept;
        self.cut_keys(text, has_solution);
        text.text.len() < length
    }

    /// It reads the file's own lines, since a folded text has lost them.
    fn cut_keys(&mut self, text: &mut Text, has_solution: bool) {
        let typed = self.source.text().get(text.span.start..text.span.end).unwrap_or_default();
        let (mut end, mut above, mut fenced) = (text.span.start, None::<&str>, false);
        for line in typed.split_inclusive('\n') {
            end += line.len();
            let span = Span { start: end - line.trim_start().len(), end: end - (line.len() - line.trim_end().len()) };
            let line = line.trim();
            fenced ^= line.starts_with("```") || line.starts_with("~~~");
            let Some(above) = above.replace(line).filter(|_| !fenced) else { continue };
            let entry = line.split_once(':').filter(|(_, value)| value.is_empty() || value.starts_with(' '));
            // A line that the text lacks was in a comment.
            let Some(((key, value), at)) = entry.zip(text.text.rfind(line)) else { continue };
            // A sentence may run on with `wrong: find the slip`.
            let runs_on = above.ends_with(|c: char| c.is_alphabetic() || c == ',') && !value.starts_with(" [");
            if if key == "solution" { has_solution } else { runs_on } {
                continue;
            }
            let message = format!("`{key}` is indented into the text above it, so it is not a key");
            let help = "indent it like the other keys; if it is prose, start it with a capital or on the line above";
            if SECRET_KEYS.contains(&key) {
                text.text.truncate(at);
                return self.warn(span, message + ", and students see nothing from here on", help);
            } else if OPTIONAL_KEYS.contains(&key) {
                self.warn(span, message, help);
            }
        }
    }

    fn warn(&mut self, span: Span, message: String, help: &str) {
        self.warnings.push(Diagnostic::at(self.source, span, message).with_help(help).with_severity(Severity::Warning));
    }
}

/// Markdown without its comments, apart from those shown as code, and whether the last was closed.
pub(crate) fn without_comments(markdown: &str) -> (String, bool) {
    let is_code =
        |event: &Event| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))));
    let events = std::iter::once(markdown).flat_map(|text| Parser::new(text).into_offset_iter());
    let mut code = events.filter(|(event, _)| is_code(event)).peekable();
    let (mut kept, mut done) = (String::new(), 0);
    for (start, _) in markdown.match_indices("<!--") {
        while code.next_if(|(_, span)| span.end <= start).is_some() {}
        if start < done || code.peek().is_some_and(|(_, span)| span.contains(&start)) {
            continue;
        }
        kept += &markdown[done..start];
        let Some((_, after)) = markdown[start + 2..].split_once("-->") else { return (kept, false) };
        // A comment on lines of its own leaves no gap in its paragraph.
        let margin = kept.trim_end_matches([' ', '\t']).len();
        let is_first = margin == 0 || kept[..margin].ends_with('\n');
        let next_line = after.trim_start_matches([' ', '\t']).strip_prefix('\n').filter(|_| is_first);
        kept.truncate(if next_line.is_some() { margin } else { kept.len() });
        done = markdown.len() - next_line.unwrap_or(after).len();
    }
    (kept + &markdown[done..], true)
}

#[cfg(test)]
mod tests {
    use super::super::Recipient;
    use super::super::tests::course;
    use super::*;

    #[test]
    fn comments_go_and_code_stays() {
        for (typed, shown) in [
            ("a\n  <!-- b\n\n`c` -->\nd <!-- e -->f", "a\nd f"),
            ("a\n\n    <!-- b -->\n", "a\n\n"),
            ("Type `<!-- x -->`.<!-- y -->\n```\n<!-- z -->\n```", "Type `<!-- x -->`.\n```\n<!-- z -->\n```"),
            ("a <!-- b", "a "),
        ] {
            assert_eq!(without_comments(typed).0, shown);
        }
    }

    #[test]
    fn an_options_words_lose_their_comments() {
        let course = course("title: t\nask: choice\noptions: {a: {claim: 1 = 1, say: One <!-- 7919 -->}, b: 1 = 2}");
        let statement = &course.exercises()[0].draw(0).unwrap().parts[0].statement;
        let shown = format!("{statement:?} {:?}", course.handout(Recipient::Student));
        assert!(shown.contains("One") && !shown.contains("7919"), "{shown}");
    }

    #[test]
    fn nothing_private_reaches_a_draw_or_a_copy() {
        for (keys, warning) in [
            ("prompt: |\n  Which?\n  <!-- 7919 {{1/0}} -->\nhint: Try. <!-- 7919 -->", None),
            ("prompt: |\n  Which?\n  <!--\n  solution: 7919\n  -->", None),
            ("prompt: Which? <!-- 7919", Some((4, "never closed"))),
            ("prompt: |\n  Which? Say\n  solution: |\n    7919", Some((6, "`solution` is indented"))),
            ("prompt: >\n  Which?\n  solution: 7919\n  wrong: [7919]", Some((6, "`solution` is indented"))),
            ("prompt: Which?\nhint: |\n  Try\n  wrong: [7919]", Some((7, "`wrong` is indented"))),
            ("prompt: |\n  Which?\n  points: 2", Some((6, "`points` is indented"))),
            ("prompt: |\n  This guess is\n  wrong: 3. Which?", None),
            ("prompt: |\n  Find the\n  solution: Which?\nsolution: 2", None),
        ] {
            let course = course(&format!("title: t\nask: value\nof: 1 + 1\n{keys}\n"));
            let exercise = &course.exercises()[0];
            let drawn = exercise.draw(0).unwrap();
            let shown =
                format!("{:?} {:?} {:?}", drawn.prompt, drawn.parts[0].hint, course.handout(Recipient::Student));
            assert!(shown.contains("Which?") && !shown.contains("7919"), "{shown}");
            match (&course.warnings(exercise)[..], warning) {
                ([], None) => {}
                ([found], Some((line, text))) if found.line() == Some(line) && found.message().contains(text) => {}
                (found, _) => panic!("{keys}: {found:?}"),
            }
        }
    }
}
