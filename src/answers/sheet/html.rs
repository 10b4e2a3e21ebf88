//! Text that was typed into a platform's editor, and arrives as HTML, turned back into a sheet.

use html5gum::{StartTag, Token, Tokenizer};

/// Elements whose contents are not part of what the student meant to say.
const UNSEEN: [&str; 6] = ["head", "style", "script", "s", "del", "strike"];
const BLOCKS: [&str; 9] = ["p", "div", "li", "ul", "ol", "tr", "table", "hr", "body"];
/// Editors indent a paragraph in steps of 30 or 40 pixels.
const PIXELS_PER_SPACE: usize = 10;
const MAX_INDENT: usize = 80;

pub(super) fn is_document(text: &str) -> bool {
    let start: String = text.trim_start().chars().take(14).flat_map(char::to_lowercase).collect();
    start.starts_with("<!doctype html") || start.starts_with("<html")
}

pub(super) fn to_text(html: &str) -> String {
    let mut page = Page::default();
    for Ok(token) in Tokenizer::new(html) {
        match token {
            Token::StartTag(tag) => page.tag(&String::from_utf8_lossy(&tag.name), Some(&tag)),
            Token::EndTag(tag) => page.tag(&String::from_utf8_lossy(&tag.name), None),
            Token::String(text) => page.text(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    page.written
}

#[derive(Default)]
struct Page {
    written: String,
    /// What goes before the next text, if that starts a line.
    prefix: String,
    unseen: Option<String>,
    quotes: usize,
    preformatted: bool,
}

impl Page {
    /// `start` is `None` for an end tag.
    fn tag(&mut self, name: &str, start: Option<&StartTag<()>>) {
        let closing = start.is_none();
        let attribute = |name: &str| str::from_utf8(start?.attributes.get(name.as_bytes())?).ok();
        if let Some(unseen) = &self.unseen {
            if closing && *unseen == name {
                self.unseen = None;
            }
            return;
        }
        match (name, closing) {
            (name, false) if UNSEEN.contains(&name) => self.unseen = Some(name.to_owned()),
            ("span", false) if attribute("style").is_some_and(|style| style.contains("line-through")) => {
                self.unseen = Some(name.to_owned());
            }
            ("br", _) => self.written.push('\n'),
            // Canvas puts its own title in an `h1`, and a single `#` passes for a comment.
            ("h1", false) => self.new_line("# "),
            ("h2" | "h3" | "h4" | "h5" | "h6", false) => self.new_line("## "),
            ("h1" | "h2" | "h3" | "h4" | "h5" | "h6", true) => self.new_line(""),
            ("blockquote", _) => {
                self.quotes = if closing { self.quotes.saturating_sub(1) } else { self.quotes + 1 };
                self.new_line("");
            }
            ("pre", _) => {
                self.preformatted = !closing;
                self.new_line("");
            }
            ("sup", _) => self.write(if closing { ")" } else { "^(" }),
            ("sub", false) => self.write("_"),
            ("td" | "th", true) => self.text(" "),
            ("img", _) => match attribute("data-equation-content") {
                Some(latex) => self.text(&format!("${latex}$")),
                None => self.write("(a picture)"),
            },
            (name, _) if BLOCKS.contains(&name) => self.new_line(&" ".repeat(indent(attribute("style")))),
            _ => {}
        }
    }

    fn at_line_start(&self) -> bool {
        self.written.is_empty() || self.written.ends_with('\n')
    }

    fn new_line(&mut self, prefix: &str) {
        if !self.at_line_start() {
            self.written.push('\n');
        }
        self.prefix = prefix.to_owned();
    }

    fn text(&mut self, text: &str) {
        match self.unseen {
            Some(_) => {}
            None if self.preformatted => self.write(text),
            None if self.at_line_start() => self.write(&text.trim_ascii_start().replace(['\n', '\t'], " ")),
            None => self.write(&text.replace(['\n', '\t'], " ")),
        }
    }

    fn write(&mut self, text: &str) {
        if self.at_line_start() && !text.is_empty() {
            self.written += if self.quotes > 0 { "> " } else { &self.prefix };
        }
        self.written += text;
    }
}

fn indent(style: Option<&str>) -> usize {
    let pixels = || style?.split_once("-left:")?.1.split_once("px")?.0.trim().parse::<usize>().ok();
    (pixels().unwrap_or(0) / PIXELS_PER_SPACE).min(MAX_INDENT)
}
