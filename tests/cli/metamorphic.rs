//! A verdict must not depend on how its question is spelt.
//!
//! Each seed gives one question, with some answers, in several spellings: with other names, which clash with one another
//! and with those that bouton makes up; with constants as parameters or definitions; and with bounds as guards. A spelling
//! may leave an answer `undecided`, but no two may settle it differently. Only the public API is used.

use std::collections::BTreeSet;

use bouton::{Course, Evidence, Grader, Sheet, Source, Status};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Spelling {
    Plain,
    Renamed,
    Parameters,
    Definitions,
    Guards,
}
use Spelling::*;

/// Makes the same choices for a seed, whatever its spelling.
struct Writer {
    random: ChaCha8Rng,
    spelling: Spelling,
    constants: Vec<String>,
}

struct Question {
    keys: String,
    answers: Vec<String>,
}

impl Writer {
    fn below(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound
    }

    fn pick(&mut self, options: &str) -> String {
        let options: Vec<&str> = options.split("; ").collect();
        options[self.below(options.len())].to_owned()
    }

    /// Three variables, two fields and a rule's own name.
    fn names(&self) -> [&'static str; 6] {
        if self.spelling == Renamed { ["n", "value", "k1", "k", "n", "k2"] } else { ["a", "b", "c", "f", "g", "r"] }
    }

    fn constant(&mut self, options: &str) -> String {
        let value = self.pick(options);
        if !matches!(self.spelling, Parameters | Definitions) {
            return if value.contains([' ', '/']) && !value.starts_with('{') { format!("({value})") } else { value };
        }
        self.constants.push(value);
        format!("p{}", self.constants.len())
    }

    /// `sort` holds every value that the bound lets through.
    fn binder(&self, quantifier: &str, name: &str, sort: &str, bound: &str, body: &str) -> String {
        match self.spelling {
            Guards => {
                let connective = if quantifier == "forall" { "implies" } else { "and" };
                format!("{quantifier} {name} {sort}: ({name} {bound}) {connective} ({body})")
            }
            _ => format!("{quantifier} {name} {bound}: {body}"),
        }
    }

    fn games(&mut self) -> String {
        let ([_, _, _, f, g, r], threshold, most) =
            (self.names(), self.constant("1; 24; 32"), self.constant("1; 2; 3"));
        format!(
            "games:\n  Flag: {{position: [{f}], moves: ['0 if {f} >= {threshold}']}}\n  Pair:\n    position: [{f}, {g}]\n    \
             moves: ['({f} - {r}, {g}) for {r} in 1..{most}', '({f}, {g} - 1)']\n"
        )
    }

    fn number(&mut self, names: &[&str]) -> String {
        let [first, second] = [0; 2].map(|_| names[self.below(names.len())]);
        let constant = self.constant("1; 2; 3; 1000");
        self.pick("A; A; B; A + C; A - 1; A - B; 2 * A; A mod 3; A ⊕ B; C")
            .replace('A', first)
            .replace('B', second)
            .replace('C', &constant)
    }

    fn position(&mut self, names: &[&str]) -> String {
        let [a, b] = [0; 2].map(|_| self.number(names));
        let template =
            self.pick("Nim(#); Nim(#, %); Pair(#, %); Flag(#) + Nim(%); Subtraction[1, 2](#); misere(Nim(#, %))");
        template.replace('#', &a).replace('%', &b)
    }

    fn truth(&mut self, names: &[&str]) -> String {
        let ([a, b], position) = ([0; 2].map(|_| self.number(names)), self.position(names));
        let template = self.pick("losing(@); winning(@); outcome(@) = P; (#) = (%); (#) <= (%); losing(@) iff (#) = (%); even(#) or winning(@)");
        template.replace('#', &a).replace('%', &b).replace('@', &position)
    }

    fn claim(claim: &str, name: &str, points: &str) -> Question {
        let answers =
            ["true".to_owned()].into_iter().chain(points.split("; ").map(|at| format!("false: {name} = {at}")));
        Question { keys: format!("ask: claim\nclaim: '{claim}'\n"), answers: answers.collect() }
    }

    fn formula(of: &str, keys: &str, answers: &[String]) -> Question {
        Question { keys: format!("ask: formula\nof: '{of}'\n{keys}\n"), answers: answers.to_vec() }
    }

    fn nested_binders(&mut self) -> Question {
        let ([a, b, ..], half) = (self.names(), self.constant("1/2; 3/2"));
        let bound = self.pick(&format!("< {a}; <= {a}; <= {a} * {half}; < {a} * {half}; > {a}; >= {a} + 1; in 1..{a}"));
        let body = match self.below(3) {
            0 => format!("grundy(Nim({})) = {b}", self.number(&[a])),
            1 => format!("{a} = {}", self.number(&[b])),
            _ => self.truth(&[a, b]),
        };
        let quantifier = self.pick("forall; exists; exists");
        Writer::claim(&format!("forall {a}: {}", self.binder(&quantifier, b, "in nat", &bound, &body)), a, "0; 1; 2")
    }

    fn ordinal_binders(&mut self) -> Question {
        let ([a, b, ..], limit) = (self.names(), self.constant("ω; ω + 1; ω * 2"));
        let body = self
            .pick("1 + # = # + 1; winning(Chomp(# + 1, # + 1)); winning(Chomp(#, #)); winning(Nim(#, ω)); # < ω")
            .replace('#', a);
        let claim = match self.below(3) {
            0 => self.binder("forall", a, "in ordinal", &format!(">= {limit}"), &body),
            1 => self.binder("forall", a, "< ω^2", &format!("<= {limit}"), &format!("{a} = 0 or {body}")),
            _ => format!(
                "forall {a} < {limit}: {}",
                self.binder("exists", b, "< ω^2", &format!("> {a}"), &format!("{b} <= {a} + 1"))
            ),
        };
        Writer::claim(&claim, a, "1; ω; ω * 2")
    }

    fn sums_of_games(&mut self) -> Question {
        let ([a, b, c, ..], step) = (self.names(), self.pick("24; 32"));
        let play = self.pick("misere; misere; ");
        let ones = format!("{a} + min({b} // {step}, 1) + min({c} // {step}, 1)");
        let answers =
            [format!("{ones} = 1"), format!("{a} <= 1 and odd({ones})"), format!("{a} <= 1 and even({ones})")];
        Writer::formula(&format!("losing({play}(Nim({a}) + Flag({b}) + Flag({c})))"), "", &answers)
    }

    fn ordinals_in_collections(&mut self) -> Question {
        let ([a, b, ..], set, far) = (self.names(), self.constant("{ω}; {ω, ω * 2}; {3}"), self.pick("2; 1000"));
        let of = self
            .pick("losing(Chomp(# + %, # + @)); losing(Nim(# + %, # + @))")
            .replace('#', a)
            .replace('%', b)
            .replace('@', &far);
        let answers = [format!("{b} = {far} + 1"), format!("{b} = {far}"), "false".to_owned()];
        Writer::formula(&of, &format!("for: '{a} in {set}'"), &answers)
    }

    fn tested_ranges(&mut self) -> Question {
        let ([a, b, ..], times) = (self.names(), self.pick("1; 2"));
        let (range, member) = match self.spelling {
            Guards => (format!("{b} in 0..{a} + {times} * {a}"), format!("({b} - {times} * {a})")),
            _ => (format!("{b} in -{times} * {a}..{a}"), b.to_owned()),
        };
        let keys = format!("for: '{a} in nat, {range}'\ntested-up-to: 12");
        Writer::formula(
            &format!("{member} * {a} * {a}"),
            &keys,
            &[format!("abs({member}) * {a}^2"), format!("{member} * {a}^2")],
        )
    }

    fn congruences(&mut self) -> Question {
        let ([a, ..], modulus) = (self.names(), self.constant("3; 4; 5"));
        // An answer may not use a definition.
        let answer =
            |rest| if self.spelling == Definitions { String::new() } else { format!("{a} = {rest} mod {modulus}") };
        let answers = [0, 1].map(answer);
        Writer::formula(&format!("losing(Subtraction[1..{modulus} - 1]({a}))"), "", &answers)
    }

    fn outcomes(&mut self) -> Question {
        let ([a, b, ..], least) = (self.names(), self.constant("0; 1000"));
        let of = if self.spelling == Guards {
            "if losing(#) then outcome(Nim(0)) else outcome(Nim(1))"
        } else {
            "outcome(#)"
        };
        let answers =
            [format!("{a} = {b}"), format!("if {a} = {b} then P else N"), format!("if {a} = {b} then N else P")];
        Writer::formula(&of.replace('#', &format!("Nim({a}, {b})")), &format!("where: {a} >= {least}"), &answers)
    }

    fn citations(&mut self) -> Question {
        let ([a, ..], top) = (self.names(), self.constant("ω^ω; ω^ω + 1"));
        let body = format!("{a} > 1 and losing(Chomp({a}, {a}, {a}))");
        let claim = match self.spelling {
            Guards => format!("exists {a} in {{2, ω, ω^ω}}: {body}"),
            _ => format!("exists {a} < {top} + 1: {body}"),
        };
        Question { keys: format!("ask: claim\nclaim: '{claim}'\n"), answers: vec!["true".into(), "false".into()] }
    }
}

/// What became of each answer, if it was settled.
fn settled(family: fn(&mut Writer) -> Question, seed: u64, spelling: Spelling) -> (String, Vec<Option<String>>) {
    let mut writer = Writer { random: ChaCha8Rng::seed_from_u64(seed), spelling, constants: Vec::new() };
    let (Question { keys, answers }, games) = (family(&mut writer), writer.games());
    let [key, open, close] = if spelling == Parameters { ["params", "[", "]"] } else { ["define", "", ""] };
    let constants = writer.constants.iter().zip(1..).map(|(value, n)| format!("p{n}: {open}'{value}'{close}"));
    let text = format!("title: t\n{key}: {{{}}}\n{games}{keys}", constants.collect::<Vec<_>>().join(", "));
    let course =
        Course::from_sources(".", vec![Source::new("q.yaml", &text)]).unwrap_or_else(|error| panic!("{error}"));
    let grader = Grader::new(&course);
    let verdict = |answer: &String| {
        let graded = grader.grade_sheet(&Sheet::parse(&format!("## q\n{answer}\n")), None);
        let result = &graded.results()[0];
        assert!(!result.feedback().contains("fault in bouton"), "{text}{answer}: {}", result.feedback());
        match (result.status(), result.evidence()) {
            (Status::Undecided | Status::Blank, _) => None,
            (Status::Correct, Some(Evidence::Cited)) => Some("cited"),
            (Status::Correct, _) => Some("correct"),
            (Status::Wrong, _) => Some("wrong"),
            (Status::Partial, _) => Some("partial"),
            _ => Some("unreadable"),
        }
    };
    let verdicts: Vec<_> = answers.iter().map(verdict).collect();
    let scores = |verdict: &Option<&str>| matches!(verdict, Some("correct" | "cited"));
    assert!(
        !(answers[0] == "true" && scores(&verdicts[0]) && verdicts[1..].iter().any(scores)),
        "true and false score:\n{text}"
    );
    (text, verdicts.into_iter().map(|verdict| verdict.map(String::from)).collect())
}

fn assert_invariant(family: fn(&mut Writer) -> Question, seeds: u64) {
    let mut compared = 0;
    for seed in 0..seeds {
        let spelt = [Plain, Renamed, Parameters, Definitions, Guards].map(|spelling| settled(family, seed, spelling));
        for answer in 0..spelt[0].1.len() {
            let verdicts: Vec<&String> = spelt.iter().filter_map(|(_, verdicts)| verdicts[answer].as_ref()).collect();
            let all =
                || spelt.iter().map(|(text, verdicts)| format!("{text}{:?}\n\n", verdicts[answer])).collect::<String>();
            assert!(BTreeSet::from_iter(&verdicts).len() <= 1, "answer {answer} is settled differently:\n{}", all());
            compared += u64::from(verdicts.len() > 1);
        }
    }
    assert!(compared >= seeds, "only {compared} answers were settled twice");
}

macro_rules! families {
    ($($family:ident $seeds:literal,)*) => {$(
        #[test]
        fn $family() {
            assert_invariant(Writer::$family, $seeds * std::env::var("BOUTON_SOAK").map_or(1, |it| it.parse().unwrap()));
        }
    )*};
}

families! {
    nested_binders 60,
    ordinal_binders 12,
    sums_of_games 6,
    ordinals_in_collections 8,
    tested_ranges 1,
    congruences 3,
    outcomes 3,
    citations 1,
}
