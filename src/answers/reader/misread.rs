//! Why an answer has no reading, and the verdict that follows.

use crate::language::fault::Fault;
use crate::language::value::brief;
use crate::meter::Spent;
use crate::verdict::Verdict;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Misread {
    /// The message says what is wrong and what to write. The line counts from 0.
    Unreadable { message: String, line: Option<usize>, is_ambiguous: bool },
    /// The text has two readings, so no piece of it may be taken for the answer either.
    Ambiguous(String),
    /// The budget or the game's rules failed, through no fault of the text.
    Fault(Fault),
}

impl Misread {
    pub fn new(message: impl ToString) -> Misread {
        Misread::Unreadable { message: message.to_string(), line: None, is_ambiguous: false }
    }

    /// The text could mean more than one thing, though a piece of it may yet be the answer.
    pub fn unclear(message: impl ToString) -> Misread {
        Misread::Unreadable { message: message.to_string(), line: None, is_ambiguous: true }
    }

    /// The text was read, but evaluating it failed.
    pub fn without_value(text: &str, fault: Fault) -> Misread {
        if fault.is_undecided() {
            fault.into()
        } else {
            Misread::new(format!("`{}` has no value: {fault}.", brief(text)))
        }
    }

    /// Whether it ends the search for a conclusion.
    pub fn is_final(&self) -> bool {
        !matches!(self, Misread::Unreadable { .. })
    }

    pub fn is_unclear(&self) -> bool {
        matches!(self, Misread::Unreadable { is_ambiguous: true, .. })
    }

    pub fn into_unclear(mut self) -> Misread {
        if let Misread::Unreadable { is_ambiguous, .. } = &mut self {
            *is_ambiguous = true;
        }
        self
    }

    pub fn at(mut self, first: usize) -> Misread {
        if let Misread::Unreadable { line, .. } = &mut self {
            line.get_or_insert(first);
        }
        self
    }

    /// Adds a sentence on what to write.
    pub fn advising(mut self, advice: &str) -> Misread {
        if let Misread::Unreadable { message, .. } = &mut self {
            message.push(if message.contains('\n') { '\n' } else { ' ' });
            message.push_str(advice);
        }
        self
    }

    /// The same, for text that starts on this line.
    pub fn below(mut self, first: usize) -> Misread {
        if let Misread::Unreadable { line, .. } = &mut self {
            *line = Some(first + line.unwrap_or(0));
        }
        self
    }
}

impl From<Fault> for Misread {
    fn from(fault: Fault) -> Misread {
        Misread::Fault(fault)
    }
}

impl From<Spent> for Misread {
    fn from(spent: Spent) -> Misread {
        Misread::Fault(spent.into())
    }
}

/// A fault is never the answer's, so it goes to a person.
impl From<Misread> for Verdict {
    fn from(misread: Misread) -> Verdict {
        match misread {
            Misread::Unreadable { message, line, is_ambiguous } => {
                let mut verdict = if is_ambiguous { Verdict::ambiguous(message) } else { Verdict::unreadable(message) };
                verdict.line = line;
                verdict
            }
            Misread::Ambiguous(message) => Verdict::ambiguous(message),
            Misread::Fault(fault) => Verdict::undecided(format!("This answer could not be checked: {fault}.")),
        }
    }
}
