//! One corpus of wordings, run through every kind of question.

use proptest::prelude::*;

use crate::grading::tests::{Asked, ask};
use crate::tests::{rows, seeded};
use crate::verdict::Status;

/// An exercise, with right and wrong conclusions.
const QUESTIONS: &[(&str, &[&str], &[&str])] = &[
    (
        "ask: outcome\nposition: Nim(30, 20)",
        &["first player", "N", "the first player wins"],
        &["second player", "P", "losing"],
    ),
    ("ask: outcome\nposition: Nim(1, 2, 3)", &["second player", "P-position"], &["N", "the first player wins"]),
    ("ask: move\nposition: Nim(2, 5)", &["(2, 2)", "take 3 from 5", "5 -> 2"], &["(2, 3)", "take 1 from 2", "none"]),
    ("ask: move\nposition: Subtraction[1..6](28)", &["none", "there is no winning move"], &["take 3", "22"]),
    ("ask: moves\nposition: Nim(3, 5, 7)", &["3 -> 2, 5 -> 4, 7 -> 6"], &["3 -> 1, 5 -> 4", "none"]),
    ("ask: value\nof: 22 ⊕ 5", &["19", "0b10011"], &["27", "17"]),
    ("ask: value\nof: '[n mod 3 for n in 0..3]'", &["0, 1, 2, 0", "[0, 1, 2, 0]"], &["1, 0, 0, 1"]),
    ("ask: formula\nof: losing(Nim(x, y))", &["x = y", "x ⊕ y = 0", "the heaps are equal"], &["x <= y", "x = 0"]),
    ("ask: formula\nof: losing(Subtraction[1..6](n))", &["n = 7k", "multiples of 7"], &["n = 7k + 1", "n is even"]),
    ("ask: formula\nof: grundy(Subtraction[1, 2](n))", &["n mod 3", "g(n) = n mod 3"], &["n mod 2", "n"]),
    ("ask: strategy\nposition: Subtraction[1..3](n)", &["n - n mod 4", "take n mod 4"], &["n - 1", "take 2"]),
    ("ask: claim\nclaim: 'forall x: x ⊕ x = 0'", &["true", "the claim holds"], &["false", "false: x = 1"]),
    ("ask: claim\nclaim: 'forall x, y: x ⊕ y = x + y'", &["false: x = 1, y = 1"], &["true", "false: x = 1, y = 2"]),
];

/// `@` stands for the conclusion, and `/` for a line end.
const WORKING: &str = "
    @
    @.
    **@**
    Answer: @
    The answer is @.
    I think @
    ∴ @
    @ 🙂
    @, because of the symmetry
    @ because that is what the theorem gives
    @, since the pattern repeats.
    @ (by Bouton's theorem)
    @ (see the lecture notes)
    @./Proof: by induction on the size.
    @//I worked backwards from the end of the game.
    I wrote out a table of small cases, so @
    Work in binary./Therefore @.
    By the theorem from class, @
";

const HEDGES: &str = "
    @?
    maybe @
    probably @
    @, I guess
    @ (not sure)
    @, but I could be wrong
    @ unless it is odd
    @, except at the start
    @ or not
    @. Actually no
    @./Edit: that is wrong
    @ because of the symmetry, or the opposite
    ~~@~~
    @, in most cases
    @ so far
    @, or
    @ (in the other version)
    Avoid this: @
    @. Something else is better
    it is not true that @, I think not
";

/// `#` stands for the other conclusion.
const TWO_ANSWERS: &str = "
    @ or #
    @, or #
    @/#
    @. #.
    @ (or #)
    @, I mean #
    @ because of the symmetry, or #
    @. The answer is #.
    @ since the pattern repeats//Edit: #
    @, i.e. #
    @, so #
    @. Also #
    @ but #
    either @ or #
";

fn worded(template: &str, conclusion: &str, other: &str) -> String {
    template.replace('/', "\n").replace('#', other).replace('@', conclusion)
}

fn scores(part: &Asked, answer: &str) -> bool {
    matches!(part.verdict(answer).status(), Status::Correct | Status::Partial)
}

/// The answers that fail a test, each with its feedback.
fn failures(answers: impl Fn(&[&str], &[&str]) -> Vec<String>, passes: impl Fn(&Asked, &str) -> bool) -> String {
    let each = QUESTIONS.iter().flat_map(|(keys, right, wrong)| {
        let part = ask(keys);
        let failed = answers(right, wrong).into_iter().filter(|answer| !passes(&part, answer));
        failed.map(|answer| format!("{answer:?}: {:?}\n", part.verdict(&answer).feedback)).collect::<Vec<_>>()
    });
    each.collect()
}

fn each_wording(templates: &str, conclusions: &[&str]) -> Vec<String> {
    rows(templates).flat_map(|template| conclusions.iter().map(|it| worded(template, it, ""))).collect()
}

#[test]
fn a_right_conclusion_is_correct_with_any_working() {
    let is_correct = |part: &Asked, answer: &str| part.verdict(answer).status() == Status::Correct;
    let failed = failures(|right, _| each_wording(WORKING, right), is_correct);
    assert!(failed.is_empty(), "{failed}");
}

#[test]
fn a_hedge_never_scores() {
    let failed = failures(|right, _| each_wording(HEDGES, right), |part, answer| !scores(part, answer));
    assert!(failed.is_empty(), "{failed}");
}

#[test]
fn two_conclusions_never_score() {
    let both_ways = |right: &[&str], wrong: &[&str]| {
        let pairs = right.iter().flat_map(|right| wrong.iter().flat_map(move |wrong| [[right, wrong], [wrong, right]]));
        pairs.flat_map(|[one, other]| rows(TWO_ANSWERS).map(|template| worded(template, one, other))).collect()
    };
    let failed = failures(both_ways, |part, answer| !scores(part, answer));
    assert!(failed.is_empty(), "{failed}");
}

#[test]
fn nested_working_lets_no_wrong_conclusion_score() {
    let parts: Vec<Asked> = QUESTIONS.iter().map(|(keys, ..)| ask(keys)).collect();
    let layers = prop::collection::vec(prop::sample::select(rows(WORKING).collect::<Vec<_>>()), 1..4);
    let pairing = prop::option::of(prop::sample::select(rows(TWO_ANSWERS).collect::<Vec<_>>()));
    proptest!(seeded(1500), |(question in 0..parts.len(), pick in 0..6usize, layers in layers, pairing in pairing)| {
        let (_, right, wrong) = QUESTIONS[question];
        let (right, wrong) = (right[pick % right.len()], wrong[pick % wrong.len()]);
        let core = pairing.map_or(wrong.to_owned(), |template| worded(template, right, wrong));
        let answer = layers.iter().fold(core, |inner, template| worded(template, &inner, ""));
        prop_assert!(!scores(&parts[question], &answer), "{answer:?}");
    });
}

#[test]
fn pages_of_prose_after_a_formula_are_read_within_the_budget() {
    let prose = "The second player can always restore the pattern. Every move breaks the symmetry. ".repeat(100);
    ask("ask: formula\nof: losing(Nim(x, y))").grades(Status::Correct, "Read as: x = y", &[&format!("x = y. {prose}")]);
}

/// Model-written answers. A line `=== keys` opens a question, and `\n` is a line end. `!` marks what must not score, `?` what
/// must be found ambiguous, `#` what is wrong, and `~` what is partly right. After ` ==> ` stands the reason for a refusal.
#[test]
fn answers_in_students_words_are_read() {
    for block in include_str!("wordings.txt").split("=== ").skip(1) {
        let (keys, answers) = block.split_once('\n').unwrap();
        let part = ask(&keys.replacen(", ", "\n", 1).replace("\\n", "\n"));
        for answer in answers.lines().map(|line| line.replace("\\n", "\n")) {
            if let Some((refused, reason)) = answer.split_once(" ==> ") {
                part.grades(Status::Unreadable, reason, &[refused]);
                continue;
            }
            match answer.split_at_checked(1) {
                Some(("!", hedge)) => assert!(!scores(&part, hedge), "{hedge:?}"),
                Some(("?", unclear)) => assert!(part.verdict(unclear).is_ambiguous(), "{unclear:?}"),
                Some(("#", wrong)) => part.grades(Status::Wrong, "Read as", &[wrong]),
                Some(("~", part_of_it)) => part.grades(Status::Partial, "Read as", &[part_of_it]),
                _ => part.grades(Status::Correct, "Read as", &[&answer]),
            }
        }
    }
}
