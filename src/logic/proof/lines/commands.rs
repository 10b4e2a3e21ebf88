//! The words of a proof, and the command that each sentence gives.

use super::piece::{Piece, is_label};
use super::{Branch, Command, Introduction, Labelled, Line, Opener, Reason, Remark};
use crate::language::syntax::{SyntaxError, nearest};
use crate::language::term::{Operator, Span};
use crate::language::value::brief;

// In each list, a longer phrase stands before its prefixes.
type Phrases = &'static [&'static str];

/// These name the statement before.
const SO: Phrases = &["so", "then", "hence", "thus", "therefore", "whence", "it follows that", "∴", r"\therefore"];
/// These say nothing.
const FILLERS: Phrases = &[
    "now",
    "next",
    "first",
    "finally",
    "also",
    "and",
    "but",
    "clearly",
    "similarly",
    "likewise",
    "note that",
    "observe that",
    "in particular",
    "we know that",
    "we know",
    "we get",
    "we see that",
    "we conclude that",
    "we may",
    "we can",
    "we",
];
const LET_US: Phrases = &["let us", "let's"];
const FIX: Phrases = &["fix", "let", "take", "consider"];
const OBTAIN: Phrases = &[
    "obtain",
    "choose",
    "pick",
    "there is some",
    "there is an",
    "there is",
    "there are",
    "there exists",
    "there exist",
];
const WITH: Phrases = &["with", "such that", "so that", "where", "satisfying", "s.t."];
const INDUCT: Phrases = &[
    "induct on",
    "induct",
    "induction on",
    "strong induction on",
    "by induction on",
    "by strong induction on",
    "use induction on",
    "use strong induction on",
    "proceed by induction on",
    "argue by induction on",
    "induction",
];
const ASSUME: Phrases = &["assume", "suppose"];
const TO_DENY: Phrases = &[
    "for contradiction",
    "for a contradiction",
    "for the sake of contradiction",
    "towards a contradiction",
    "toward a contradiction",
    "to the contrary",
    "on the contrary",
];
const HAVE: Phrases = &["have that", "have", "claim that", "claim"];
const SUFFICES: Phrases = &["it suffices", "suffices", "it is enough", "enough"];
const TO_SHOW: Phrases = &["to show that", "to prove that", "to show", "to prove", "that"];
const WLOG: Phrases = &["wlog", "w.l.o.g.", "w.l.o.g", "without loss of generality"];
const CONTRADICTION: Phrases = &[
    "contradiction",
    "a contradiction",
    "which is a contradiction",
    "this is a contradiction",
    "have a contradiction",
    "which is absurd",
];
const QED: Phrases = &["qed", "q.e.d.", "q.e.d", "done", "are done"];
const OTHERWISE: Phrases = &["otherwise", "else", "case otherwise"];
const BASE: Phrases = &["base case", "base", "basis"];
const STEP: Phrases = &["inductive step", "induction step", "inductive case", "step case", "step"];
const IDLE_IN_HEADINGS: Phrases = &["for", "at", "when", "with", "from", "to", "implies", "rightarrow"];
const ARROWS: Phrases = &["->", "=>", "→", "⇒", "↦"];
const QUANTIFIERS: Phrases = &["forall", "exists", "all", "every", "some"];
const NOT_NOUNS: Phrases = &["a", "an", "any", "arbitrary", "given", "two", "three", "fixed"];

/// What may start a line that continues a chain. A longer spelling stands before its prefixes.
const RELATIONS: [(Operator, &str); 6] = [
    (Operator::Iff, r"iff <=> <==> <-> ⇔ ⟺ ↔ \iff \Leftrightarrow \Longleftrightarrow \leftrightarrow"),
    (Operator::LessOrEqual, r"<= ≤ ⩽ ≦ \le \leq \leqslant"),
    (Operator::GreaterOrEqual, r">= ≥ ⩾ ≧ \ge \geq \geqslant"),
    (Operator::Less, r"< \lt"),
    (Operator::Greater, r"> \gt"),
    (Operator::Equal, "== ="),
];

type Read<T> = Result<T, SyntaxError>;

pub(super) struct Sentence {
    pub command: Read<Command>,
    pub continues: bool,
    /// How much of the text it takes. A heading may leave some.
    pub length: usize,
}

/// Reads one command. `base` and `step` are headings only in a proof that `inducts`.
pub(super) fn read(whole: Piece, inducts: bool, is_name: &dyn Fn(&str) -> bool) -> Sentence {
    let (mut piece, mut continues) = (whole, false);
    let is_word = |rest: &Piece| !rest.text.is_empty() && !rest.text.starts_with(':') && !rest.is_operation();
    let is_order = |rest: &Piece| [ASSUME, FIX, OBTAIN, INDUCT].iter().any(|verbs| rest.starts(verbs).is_some());
    while let Some(rest) =
        piece.starts(SO).or(piece.starts(FILLERS)).filter(is_word).or(piece.starts(LET_US).filter(is_order))
    {
        // `next - 1` is a difference if `next` is a name.
        if rest.text.starts_with('-') && is_name(piece.around(rest).0.text) {
            break;
        }
        continues |= piece.starts(SO).is_some();
        piece = rest.without_first(&[',']);
    }
    if let Some((branch, end)) = piece.heading(inducts) {
        return Sentence { command: Ok(Command::Branch(branch)), continues, length: end };
    }
    Sentence { command: piece.command(piece.start == whole.start), continues, length: whole.text.len() }
}

/// Whether it has an `iff`, in any spelling.
pub(super) fn has_iff(text: &str) -> bool {
    let piece @ Piece { text, .. } = Piece::new(text);
    let mut starts =
        text.char_indices().filter(|&(at, it)| !(it.is_alphabetic() && text[..at].ends_with(char::is_alphabetic)));
    starts.any(|(at, it)| !it.is_whitespace() && matches!(piece.after(at).relation(), Some((Operator::Iff, _))))
}

/// The error for a sentence with no keyword that is no formula either, unless it looks meant as one.
pub(in crate::logic::proof) fn not_a_line(line: &Line, span: Span) -> Option<SyntaxError> {
    let text = line.at(span);
    let piece = Piece { text, start: span.start };
    let first = piece.first_word().unwrap_or(piece);
    let keywords =
        ["fix", "let", "induct", "assume", "suppose", "have", "claim", "obtain", "suffices", "case", "qed", "sorry"];
    let is_keyword = first.text.len() > 2 && text[first.text.len()..].chars().next().is_none_or(char::is_whitespace);
    let help = match nearest(&first.text.to_lowercase(), keywords).filter(|_| is_keyword) {
        Some(keyword) => format!("did you mean `{keyword}`?"),
        None if first.is("if") => "to argue by cases, write `case F:` and indent what follows".to_owned(),
        None if text.contains(|it: char| !it.is_alphanumeric() && !" ,.'-:;".contains(it)) => return None,
        None => "write a formula, or start with a word such as `let`, `suppose`, `so`, `obtain` or `case`, \
                 and put `#` before a remark"
            .to_owned(),
    };
    Some(first.error("this is not a line of a proof", help))
}

impl<'a> Piece<'a> {
    fn command(self, is_whole: bool) -> Read<Command> {
        if let Some((relation, rest)) = self.relation() {
            let (term, reason) = rest.with_reason()?;
            return Ok(Command::Link(relation, term.span(), reason.unwrap_or(Reason::NONE)));
        }
        let skipping = |piece: Piece<'a>, phrases| piece.starts(phrases).unwrap_or(piece).without_first(&[',']);
        if let Some(rest) = self.starts(INDUCT) {
            if rest.text.is_empty() && self.ends(&["on"]).is_some() {
                return Err(self.error("a name is missing", "write `induct on n`; `on` cannot name this variable"));
            }
            rest.refuse_keyword_as_name(&["on"])?;
            let (variables, measure) = rest.cut(&["on"]).map_or((rest, None), |(names, it)| (names, Some(it.span())));
            return Ok(Command::Induct(variables.without_last(&[':']).introductions()?, measure));
        }
        let (piece, reason) = self.with_reason()?;
        let unreasoned = |command| match reason {
            None => Ok(command),
            Some(_) => Err(self.error("an assumption takes no reason", "leave out `by …`, or state this as a step")),
        };
        // A label may be any word, even one that means something without its colon.
        let labelled = |verbs| piece.starts(verbs).map(Piece::labelled).filter(|it| it.label.is_some());
        if let Some(statement) = labelled(ASSUME).filter(|_| piece.ends(TO_DENY).is_none()) {
            return unreasoned(Command::Assume(statement));
        } else if let Some(statement) = labelled(&["have"]) {
            return Ok(Command::Have(statement, reason, if is_whole { Opener::NamedHave } else { Opener::Have }));
        }
        if let Some(rest) = piece.starts(WLOG).or_else(|| piece.starts(ASSUME)?.without_first(&[',']).starts(WLOG)) {
            let rest = skipping(skipping(rest.without_first(&[',']), &["we may", "we can"]), ASSUME);
            return unreasoned(Command::Wlog(skipping(rest, &["that"]).labelled()));
        }
        let denies = piece.starts(TO_DENY).map(|rest| rest.without_first(&[',']));
        if let Some(rest) = denies.unwrap_or(piece).starts(ASSUME) {
            let rest = rest.without_first(&[',']);
            let said = rest.starts(TO_DENY).or(rest.ends(TO_DENY));
            let rest = skipping(said.unwrap_or(rest).without_first(&[',']).without_last(&[',']), &["that"]);
            return unreasoned(match said.or(denies) {
                _ if rest.is("not") || rest.is("otherwise") || rest.is("the contrary") => Command::Deny(None),
                Some(_) => Command::Deny((!rest.text.is_empty()).then(|| rest.labelled())),
                None => Command::Assume(rest.labelled()),
            });
        }
        if let Some(rest) = piece.starts(FIX).filter(|rest| reason.is_none() || rest.cut(WITH).is_none()) {
            return unreasoned(rest.variables()?);
        }
        if let Some(rest) = piece.starts(HAVE).filter(|_| piece.starts(CONTRADICTION).is_none()) {
            return Ok(Command::Have(rest.without_first(&[':']).labelled(), reason, Opener::Have));
        }
        let ends = |phrases| piece.starts(phrases).is_some_and(|rest| rest.without_first(&['!']).text.is_empty());
        Ok(if let Some(rest) = piece.starts(OBTAIN).or(piece.starts(FIX)) {
            rest.refuse_keyword_as_name(WITH)?;
            let Some((binders, statement)) = rest.cut(WITH).or_else(|| rest.at_colon()) else {
                return Err(self.error("`with` is missing", "write `obtain k with F by …`, or `such that` for `with`"));
            };
            let binders = binders.without_last(&[',']);
            let binders = binders.ends(&["be"]).unwrap_or(binders);
            let binders = binders.starts(&["a", "some"]).filter(|rest| is_label(rest.text)).unwrap_or(binders);
            Command::Obtain(binders.span(), statement.labelled(), reason.unwrap_or(Reason::NONE))
        } else if let Some(rest) = piece.starts(SUFFICES) {
            Command::Suffices(skipping(rest, TO_SHOW).without_first(&[':']).labelled(), reason.unwrap_or(Reason::NONE))
        } else if ends(CONTRADICTION) {
            Command::Contradiction(reason.unwrap_or(Reason::NONE))
        } else if ends(QED) || piece.text.is_empty() {
            Command::Qed(reason.unwrap_or(Reason::NONE))
        } else if let Some(extra) = piece.starts(&["qed"]) {
            return Err(extra.error("this does not belong here", "end a proof with `qed by a, b` or `sorry`"));
        } else {
            Command::Have(piece.labelled(), reason, Opener::Nothing)
        })
    }

    /// The relation that starts this piece, and the rest.
    fn relation(self) -> Option<(Operator, Piece<'a>)> {
        let starts = |spelling: &str| {
            let Some((start, rest)) = self.text.split_at_checked(spelling.len()) else { return false };
            let runs_on = spelling.ends_with(char::is_alphabetic) && rest.starts_with(char::is_alphabetic);
            start.eq_ignore_ascii_case(spelling) && !runs_on && !rest.starts_with('>')
        };
        RELATIONS.iter().find_map(|(relation, spellings)| {
            let spelling = spellings.split(' ').find(|spelling| starts(spelling))?;
            Some((*relation, self.after(spelling.len())))
        })
    }

    /// The heading that starts this piece, and where it ends.
    fn heading(self, inducts: bool) -> Option<(Branch, usize)> {
        let head = |rest: Piece<'a>| rest.at_colon().map_or(rest, |(head, _)| head);
        let remark_after = |phrases| self.starts(phrases).filter(|rest| inducts && !rest.is_operation()).map(head);
        if let Some(rest) = self.starts(OTHERWISE) {
            return Some((Branch::Otherwise, rest.start));
        } else if let Some(remark) = remark_after(BASE) {
            return Some((Branch::Base(remark.remark(&["0", "_=0"])), remark.span().end));
        } else if let Some(remark) = remark_after(STEP) {
            return Some((Branch::Step(remark.remark(&["_", "_+1", "__+1"])), remark.span().end));
        }
        let (mut rest, mut label) = (self.starts(&["case"])?, None);
        if let Some((name, after)) =
            rest.at_colon().filter(|(name, after)| is_label(name.text) && !after.text.is_empty())
        {
            (rest, label) = (after, Some(name.text.into()));
        }
        if rest.starts(OTHERWISE).is_some() {
            return rest.heading(false);
        }
        let formula = head(rest.starts(ASSUME).or(rest.starts(&["if"])).unwrap_or(rest)).span();
        Some((Branch::Case(Labelled { label, formula }), formula.end))
    }

    /// A heading's remark, which is apt if it has one of these `forms`, with `_` for its variable.
    fn remark(self, forms: &[&str]) -> Remark {
        let is_idle = |word: &Piece| IDLE_IN_HEADINGS.iter().any(|idle| word.is(idle));
        let name = self.words().find(|word| !is_idle(word) && word.text.starts_with(char::is_alphabetic));
        let (mut form, mut rest) = (String::new(), self);
        for word in self.words() {
            let (marks, after) = rest.around(word);
            let is_name = name.is_some_and(|name| name.text == word.text);
            form.extend([
                marks.text,
                if is_name {
                    "_"
                } else if is_idle(&word) {
                    ""
                } else {
                    word.text
                },
            ]);
            rest = after;
        }
        let form = ARROWS.iter().fold(form + rest.text, |form, arrow| form.replace(arrow, ""));
        let form = form.replace([' ', ',', '(', ')', '[', ']', '\\'], "");
        Remark { span: self.span(), name: name.map(Piece::span), is_apt: form.is_empty() || forms.contains(&&*form) }
    }

    /// What stands before and after the first colon that belongs to no quantifier.
    fn at_colon(self) -> Option<(Piece<'a>, Piece<'a>)> {
        let mut from = 0;
        let (at, _) = self.outside_brackets().filter(|&(_, mark)| mark == ':').find(|&(at, _)| {
            let stretch = self.part(std::mem::replace(&mut from, at), at);
            let outside: String = stretch.outside_brackets().map(|(_, character)| character).collect();
            at + 1 == self.text.len()
                || !outside.contains(['∀', '∃']) && Piece::new(&outside).cut(QUANTIFIERS).is_none()
        })?;
        Some((self.part(0, at), self.after(at + 1)))
    }

    /// Takes `by …` or `sorry` off the end, or `by …,` off the start.
    fn with_reason(self) -> Read<(Piece<'a>, Option<Reason>)> {
        let is_reason =
            |word: &Piece| word.is("by") && self.part(0, word.start - self.start).ends(&["divisible"]).is_none();
        let Some(keyword) = self.words().find(|word| is_reason(word) || word.is("sorry")) else {
            return Ok((self, None));
        };
        let (mut statement, mut cited) = self.around(keyword);
        let is_plain = |entry: &Piece| {
            entry.text.split_whitespace().all(|word| is_label(word.trim_matches(['(', ')'])) || word == "and")
        };
        let is_statement = |entry: &Piece| {
            !is_plain(entry) || entry.starts(&[CONTRADICTION, QED, &["there", "obtain", "it"]].concat()).is_some()
        };
        if let Some(first) = cited.entries().skip(1).find(is_statement).filter(|_| statement.text.is_empty()) {
            statement = cited.after(first.start - cited.start);
            statement = statement.starts(&["we have", "we get", "we"]).unwrap_or(statement);
            cited = cited.around(first).0;
        }
        if statement.text.ends_with(['(', '[']) && cited.text.ends_with([')', ']']) {
            (statement, cited) = (statement.without_last(&['(', '[']), cited.without_last(&[')', ']']));
        }
        let names = cited.split(|character| ",;()".contains(character) || character.is_whitespace());
        let names: Vec<Piece> = names.filter(|name| !name.is("and")).collect();
        let reason = match (keyword.is("by"), &names[..]) {
            (false, []) => Reason::Sorry,
            (false, _) => return Err(cited.error("nothing may follow `sorry`", "put `#` before a remark")),
            (true, []) => return Err(keyword.error("nothing is cited", "list names after `by`, or leave it out")),
            (true, [only]) if only.is("sorry") => Reason::Sorry,
            (true, names) => Reason::By(names.iter().map(|name| name.span()).collect()),
        };
        Ok((statement.without_last(&[',']), Some(reason)))
    }

    fn labelled(self) -> Labelled {
        let piece = self.without_last(&[':']);
        let parts = piece.text.find(':').map(|colon| (piece.part(0, colon), piece.after(colon + 1)));
        match parts.filter(|(label, _)| is_label(label.text)) {
            Some((label, formula)) => Labelled { label: Some(label.text.into()), formula: formula.span() },
            None => Labelled { label: None, formula: piece.span() },
        }
    }

    /// Refuses a list of names that has, where a name is due, one of the words that would end it.
    fn refuse_keyword_as_name(self, keywords: Phrases) -> Read<()> {
        let Some((before, after)) = self.cut(keywords) else { return Ok(()) };
        let keyword = self.part(before.span().end.max(self.start) - self.start, after.start - self.start);
        let is_last = after.text.is_empty() || after.text.starts_with(',') || after.starts(&["in", "be"]).is_some();
        if before.text.is_empty() || before.text.ends_with(',') && is_last {
            let message = format!("`{}` is a word of this line, so it cannot name a variable", keyword.text);
            return Err(keyword.error(&message, "put a name before it, or choose another name"));
        }
        Ok(())
    }

    /// What follows `let`.
    fn variables(self) -> Read<Command> {
        if let Some(name) = self.first_word()
            && let Some(term) = self.around(name).1.starts(&[":=", "="])
        {
            return Ok(Command::Define(name.span(), term.span()));
        }
        self.refuse_keyword_as_name(WITH)?;
        let (names, condition) = self.cut(WITH).map_or((self, None), |(names, it)| (names, Some(it.labelled())));
        Ok(Command::Fix(names.introductions()?, condition))
    }

    /// `x, y in ordinal and z < x`, in which a sort belongs to the name just before it.
    fn introductions(self) -> Read<Vec<Introduction>> {
        let (mut found, mut named) = (Vec::<Introduction>::new(), 0);
        let mut pending: Vec<Piece> = self.entries().collect();
        pending.reverse();
        while let Some(mut entry) = pending.pop() {
            if let Some((first, rest)) = entry.cut(&["and"]) {
                pending.extend([rest, first].into_iter().filter(|part| !part.text.is_empty()));
                continue;
            }
            let mut noun = None;
            entry.refuse_keyword_as_name(&["be"])?;
            if let Some((before, after)) = entry.cut(&["be"]) {
                let first = after.split(char::is_whitespace).find(|word| !NOT_NOUNS.iter().any(|it| word.is(it)));
                (entry, noun) = (before, Some(first.map(|first| Span { start: first.start, ..after.span() })));
            }
            entry = entry
                .starts(&["any", "an arbitrary", "arbitrary"])
                .filter(|rest| rest.first_word().is_some())
                .unwrap_or(entry);
            let Some(name) = entry.first_word() else {
                return Err(entry.error(&format!("`{}` is not a name", brief(entry.text)), "write `let x, y`"));
            };
            let whole: Option<Span> = (name.text != entry.text).then_some(entry.span());
            found.push(Introduction { name: name.span(), whole, noun: None });
            if let Some(noun) = noun {
                found[named..].iter_mut().for_each(|introduction| introduction.noun = noun);
                named = found.len();
            }
        }
        if found.is_empty() {
            return Err(self.error("a name is missing", "write `let x, y` or `induct n`"));
        }
        Ok(found)
    }
}
