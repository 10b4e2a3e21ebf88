//! Words that one grammar alone needs, by their spelling. The rest have roles, in [`super::words`].

/// What the options of a `choice` are called, and words for choosing them.
#[rustfmt::skip]
pub(crate) const OPTIONS: &[&str] = &[
    "option", "options", "statement", "statements", "claim", "claims", "ones", "both", "them", "above", "choose",
    "pick",
];

/// What may stand around `true`, or around a counterexample.
#[rustfmt::skip]
pub(crate) const AROUND_A_VERDICT: &[&str] = &[
    "claim", "statement", "law", "identity", "equation", "inequality", "property", "conjecture", "formula", "rule",
    "pair", "values", "value", "case", "cases", "exists", "exist", "one", "first", "already", "smallest", "least", "every",
    "any", "numbers", "natural", "naturals", "works", "work", "pattern", "inequalities", "both",
];

/// Those of them that speak of one case, and so cannot stand around `true`.
pub(crate) const ONE_CASE: &[&str] = &["pair", "case", "already", "smallest", "least", "first", "first few", "either"];

/// Nouns that may stand for the position or its outcome. Any other makes the clause about something else.
#[rustfmt::skip]
pub(crate) const THE_POSITION: &[&str] = &[
    "position", "positions", "pos", "state", "game", "outcome", "case", "strategy", "one",
];

/// Words for any single value, or for what has it. Any other thing must be one that the question names.
#[rustfmt::skip]
pub(crate) const THE_VALUE: &[&str] = &[
    "value", "number", "integer", "fraction", "ordinal", "switch", "canonical", "form", "position", "game", "board", "stalk", "total",
    "grundy", "sprague", "sg", "nimber", "nim", "mex", "xor", "bitwise", "limit", "supremum", "sup", "binary", "decimal",
    "base", "eventual", "minimal", "resulting", "required",
];

/// The same for a list or a set, or for one of its entries.
#[rustfmt::skip]
pub(crate) const A_COLLECTION: &[&str] = &[
    "list", "table", "sequence", "set", "pattern", "entry", "entries", "term", "outcome", "pair", "heap", "pile", "size", "node", "rule",
    "function", "type", "status", "label", "class", "winner",
];

/// `Whoever starts`, in two halves.
#[rustfmt::skip]
pub(crate) const WHOEVER: &[&str] = &[
    "whoever", "no matter who", "regardless of who", "whichever player", "irrespective of who",
];

pub(crate) const STARTS: &[&str] = &["starts", "begins", "goes first", "moves first", "plays first"];

#[rustfmt::skip]
pub(crate) const EITHER_TURN: &[&str] = &[
    "going first or second", "moving first or second", "playing first or second", "either way", "in both cases",
    "whether he goes first or second", "whether she goes first or second", "whether they go first or second",
    "whether he moves first or second", "whether she moves first or second", "whether they move first or second",
    "whether he starts or not", "whether she starts or not", "whether they start or not",
];

/// The verbs of a move that is read: those followed by an amount, and those followed by a heap.
#[rustfmt::skip]
pub(crate) const TAKE: &[&str] = &[
    "take", "takes", "taking", "remove", "removes", "removing", "subtract", "knock down", "empty",
];

#[rustfmt::skip]
pub(crate) const CHANGE: &[&str] = &[
    "reduce", "reducing", "lower", "decrease", "change", "turn", "split", "break", "cut", "from",
];

/// Those of them that say which way a heap goes `by` an amount.
#[rustfmt::skip]
pub(crate) const REDUCE: &[&str] = &[
    "reduce", "reduces", "reducing", "lower", "lowering", "decrease", "decreasing", "shrink", "shorten", "cut", "drop",
];

pub(crate) const HEAP: &[&str] = &["heap", "pile", "stack", "row"];

/// Words that stand for the question's variables.
#[rustfmt::skip]
pub(crate) const ALL_VARIABLES: &[&str] = &[
    "it", "they", "them", "both", "all", "each", "of", "in", "heap", "heaps", "pile", "piles", "stack", "stacks", "row",
    "rows", "box", "boxes", "arms", "size", "sizes", "coordinates", "position", "positions", "those", "ones", "that",
    "which", "with",
];

pub(crate) const EVERY: &[&str] = &["all", "any", "each", "every"];

/// What else is `of the form` that a pattern gives.
#[rustfmt::skip]
pub(crate) const A_NUMBER: &[&str] = &[
    "number", "numbers", "integer", "integers", "natural", "naturals", "pair", "pairs", "board", "boards", "state", "states",
];

/// Words that say only that a letter is a natural number.
#[rustfmt::skip]
pub(crate) const DECLARING: &[&str] = &[
    "for", "some", "any", "a", "an", "is", "are", "where", "with", "integer", "integers", "natural", "naturals",
    "whole", "number", "numbers", "nonnegative", "positive", "the", "arbitrary",
];

/// Words that a property is the same without.
#[rustfmt::skip]
pub(crate) const IDLE_IN_A_PROPERTY: &[&str] = &[
    "the", "a", "an", "is", "are", "be", "must", "has", "have", "leaves", "leave", "gives", "contain", "contains", "hold", "holds",
    "exactly", "perfect",
    "number", "numbers", "integer", "integers", "natural",
];

#[rustfmt::skip]
pub(crate) const EMPTY_SET: &[&str] = &[
    "none", "empty", "empty set", "the empty set", "nothing", "∅", "ø", "\\emptyset", "\\varnothing",
];

/// What may lead up to a move, beside the words that may lead up to any conclusion.
#[rustfmt::skip]
pub(crate) const AROUND_A_MOVE: &[&str] = &[
    "to", "position", "rows", "heaps", "piles", "sizes", "lengths", "length", "other", "rook", "winning", "win", "wins",
    "by", "e.g.", "for example",
];

/// What a graph may be headed with, beside the words for any answer.
#[rustfmt::skip]
pub(crate) const OF_A_GRAPH: &[&str] = &[
    "move", "moves", "options", "successors", "followers", "children", "arrows", "arcs", "transitions", "adjacency", "tree",
    "directed", "legal", "possible", "reachable", "terminal", "full", "complete", "each", "and",
];

/// Words that an exercise's own wording of a move is the same without.
pub(crate) const IDLE_IN_A_WORDING: &[&str] = &["the", "just", "only", "simply", "over"];

/// Words with no role that change nothing in a label.
pub(crate) const PLAIN: &[&str] = &["to", "than", "any", "each", "every", "general", "equivalent"];

/// What a writer calls the answer, and words that may point at it.
#[rustfmt::skip]
pub(crate) const THE_ANSWER: &[&str] = &[
    "my", "above", "statement", "sentence", "line", "claim", "formula", "condition", "conclusion", "list", "strategy",
];

#[rustfmt::skip]
pub(crate) const POINTERS: &[&str] = &[
    "this", "that", "that's", "these", "those", "it", "it's", "following", "below", "follows", "everything",
];

/// Words that say that nothing else is an answer, or that pick the one thing that is.
#[rustfmt::skip]
pub(crate) const CLOSING: &[&str] = &["no other", "no others", "nothing else", "smallest", "least", "simplest"];

/// Words with no role that tell how an answer was found, or vouch for it.
#[rustfmt::skip]
pub(crate) const OF_METHOD: &[&str] = &[
    "work", "works", "worked", "out", "backwards", "wrote", "drew", "built", "ran", "found", "noticed", "spotted", "saw",
    "see", "seen", "listed", "tested", "verified", "confirmed", "prove", "proved", "proven", "shown", "show", "shows",
    "showed", "solved", "derived", "obtained", "figured", "follows", "known", "standard", "easy", "obvious", "clear",
    "trivial", "simple", "straightforward", "enough", "legal", "allowed", "sure", "confident", "am", "i'm", "i've", "trick",
    "key", "point", "ones", "cases", "thanks", "thank", "to", "hand", "called",
];
