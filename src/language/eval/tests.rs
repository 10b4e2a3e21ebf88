//! Values, faults and limits of the evaluator, and its fast paths against slow ones.

use num_bigint::BigUint;
use proptest::prelude::*;

use super::arithmetic::{general_operation, small_operation};
use super::functions::{general_call, small_call};
use super::*;
use crate::course::Rules;
use crate::language::term::Operator;
use crate::meter::Spent;
use crate::tests::{rows, rules, seeded, term};

fn value(text: &str) -> Result<Value, Fault> {
    evaluate(&term(text, &Rules::default()), &[], &Meter::with_limits(20_000_000, 64 << 20))
}

const VALUES: &str = "
    # Numbers are exact, and round as Python does
    [-7 // 2, 7 // -2, -7 mod 3, 7 mod -3, -6 ⊕ 3] ⟶ [-4, -4, 2, -2, -7]
    [1/3 + 1/6, floor(-1/2), ceil(-1/2), (7/2) mod 2, 2^-2, (2/3)^2] ⟶ [1/2, -1, 0, 3/2, 1/4, 4/9]
    [2^63, -(2^63) - 1, 2^64 - 2^64, 3037000500 * 3037000500] ⟶ [9223372036854775808, -9223372036854775809, 0, 9223372037000250000]
    [0^0, 0^(10^30), 1^(10^30), (-1)^(10^30 + 1)] ⟶ [1, 0, 1, -1]
    [0 divides 0, 0 divides 3, -3 divides 6, 1/2 in 0..1, even(1/2), odd(1/2)] ⟶ [true, false, true, false, false, false]
    [bit(-1, 10^30), bit(5, 2), lowbit(0), lowbit(2^80 * 3) = 2^80, gcd(12, -18)] ⟶ [1, 1, 0, true, 6]
    [1 + ω, ω + 1, succ({3, ω}), max(5, ω), (ω + 3) ⊕ 1] ⟶ [ω, ω + 1, ω + 1, ω, ω + 2]

    # A number in Conway's notation is what it is anywhere else
    [confused(0, 0), {-7 // 2 | -4}, {-7 mod 2 | 1}, {-1 ⊕ 3 | -4}, {-7 // 2* | -4*}, {1 - 7 // 2 | -2}] ⟶ [false, -4*, 1*, -4*, -4, -2*]
    [confused(1*, 1), 1* < 2, 2 * - 1, 2 * -1, 1* - 1, 1*-*] ⟶ [true, true, -2, -2, *, 1]

    # Games compare with every number
    [confused(↑, 1/3), ↑ < 1/3, 1/3 <= ↑, -1/3 < ↓, 3/8* > 1/3, 5/16* >= 1/3, ±9 < ω, ω <= *] ⟶ [false, true, false, true, true, false, true, false]
    [confused({1/2 | 1/4}, q) for q in [1/5, 1/3, 3/7, 4/7]] + [confused(1, 1/3)] ⟶ [false, true, true, false, false]

    # Collections keep their shape
    [[1] * 3 + [2], [1] * -1, sorted({3, 1}), [(1, 2)][0]] ⟶ [[1, 1, 1, 2], [], [1, 3], (1, 2)]
    [{3, 1, 1} union (2..4), (1..5) - {0, 2, 9}, 1..0] ⟶ [{1, 2, 3, 4}, {1, 3, 4, 5}, {}]
    [(1,), (1)] ⟶ [(1,), 1]
    [x + y for (x, y) in {(3, 4), (1, 2)} for z in 1..2 if z < y] ⟶ [3, 7, 7]
    [mex(0, 1, 3), mex({}), sum(k for k in 1..0), count(k for k in 1..10^5), min([4, 2])] ⟶ [2, 0, 0, 100000, 2]
    [least k > min(3, ω): k != 4, least k in ordinal: k * k > 9] ⟶ [5, 4]
    [2^70 in 1..2^71, least k in [9, 4, 7]: k > 5, least k < 3: false] ⟶ [true, 7, 0]

    # Connectives and quantifiers stop at what settles them
    [true or 1/0 = 1, false and 1/0 = 1, false implies 1/0 = 1] ⟶ [true, false, true]
    [exists k in 0..5: 1/(3 - k) = 1, forall k: 1/(3 - k) < 1/2, exists k: k > 300] ⟶ [true, false, true]

    # A horizon settles equations outside the fragment
    [exists k: 3^k = 3^50 + 1, exists a, b: a*a + b*b = 21, forall k: k^2 != 10^6 + 1] ⟶ [false, false, true]

    # Number theory
    [prime(2^61 - 1), prime(3215031751), prime(2^67 - 1), prime(1), prime(-7)] ⟶ [true, false, false, false, false]
    forall n in 2^24 - 40..2^24 + 99: prime(n) iff not exists d in 2..4097: d divides n ⟶ true
    [n for n in 0..60 if fibonacci(n)] ⟶ [1, 2, 3, 5, 8, 13, 21, 34, 55]
    [lowfib(n) for n in 0..12] ⟶ [0, 1, 2, 3, 1, 5, 1, 2, 8, 1, 2, 3, 1]
    [floor(t * phi) for t in [-1, -5, 7/2, -7/2]] + [floor(t * phi^2) for t in [-1, 5/2]] ⟶ [-2, -9, 5, -6, -3, 6]
    [floor(n * phi) for n in 0..8] + [floor(5 * phi^2)] ⟶ [0, 1, 3, 4, 6, 8, 9, 11, 12, 13]
";

#[test]
fn each_expression_has_its_value() {
    for (text, expected) in rows(VALUES).map(|row| row.split_once(" ⟶ ").unwrap()) {
        assert_eq!(value(text).map(|value| value.to_string()).as_deref(), Ok(expected), "{text}");
    }
    assert_eq!(value("exists k in 0..5: 1/(3 - k) = -1"), Err(Fault::DivisionByZero));
}

#[test]
fn an_unbounded_quantifier_is_never_cut_short() {
    for text in ["forall k: k < 10^9", "exists k: k > 10^9", "forall j, k: j + k < 10^9", "forall a < ω^2: a < ω"] {
        assert!(value(text).is_err_and(|fault| fault.is_undecided()), "{text}");
    }
}

#[test]
fn faults_say_what_is_wrong() {
    for [text, reason] in [
        ["1 + true", "`+` needs numbers, but true is a truth value"],
        ["[1, 2][2]", "index 2 is past the end of a list of 2"],
        ["[1, 2][-1]", "-1 is a negative number"],
        ["(1, 2) = [1, 2]", "cannot be compared"],
        ["ω - 1", "needs finite numbers"],
        ["(1/2) ⊕ 1", "needs whole numbers"],
        ["2^(1/2)", "a whole exponent"],
        ["min(k for k in 1..0)", "empty collection"],
        ["5 mod 0", "division by zero"],
        ["not [3][0]", "needs a truth value"],
    ] {
        let message = value(text).unwrap_err().to_string();
        assert!(message.contains(reason), "{text}: {message}");
    }
}

#[test]
fn runaway_values_meet_a_limit() {
    for (text, limit) in [
        ("2^(2^20)", Spent::NumberSize),
        ("2^65535 * 2", Spent::NumberSize),
        ("[0] * 10^12", Spent::Memory),
        ("count(1..10^30)", Spent::Memory),
        ("[[[1] * 999] * 999] * 999", Spent::Steps),
        ("sum(k for k in 1..10^12)", Spent::Steps),
        ("prime(2^9689 - 1)", Spent::Steps),
    ] {
        assert_eq!(value(text), Err(limit.into()), "{text}");
    }
}

#[test]
fn number_theory_agrees_with_its_definitions() {
    assert!(matches!(value("prime(2^127 - 1)"), Err(Fault::Unsettled(reason)) if reason.contains("probably prime")));
    let mut table = [[0usize; 20]; 20];
    for (a, b) in (0..20).flat_map(|a| (0..20).map(move |b| (a, b))) {
        let options: Vec<usize> =
            (0..a * b).map(|n| (n / b, n % b)).map(|(u, v)| table[u][b] ^ table[a][v] ^ table[u][v]).collect();
        table[a][b] = (0..).take_while(|n| options.contains(n)).count();
        let product = number_theory::nim_product(&a.into(), &b.into(), &Meter::standard());
        assert_eq!(product, Ok(BigUint::from(table[a][b])));
    }
}

#[test]
fn substitution_renames_a_binder_that_would_capture() {
    let rules = Rules::default();
    let changed = term("sum(x + k for k in 1..x if exists j < k: j = x - 2)", &rules)
        .substitute(&[("x".into(), term("k + j", &rules))]);
    let bindings = [("k".into(), Value::Int(2)), ("j".into(), Value::Int(1))];
    assert_eq!(evaluate(&changed, &bindings, &Meter::standard()), Ok(Value::Int(11)));
}

fn edgy_integer() -> impl Strategy<Value = i64> {
    prop_oneof![-70i64..70, any::<i64>(), Just(i64::MIN), Just(i64::MAX)]
}

/// Arithmetic and conditions, mostly well sorted, whose leaves stand between `«` and `»`.
fn small_code() -> impl Strategy<Value = String> {
    let pick = |choices: &'static str| prop::sample::select(choices.split("; ").collect::<Vec<_>>());
    let leaves = (pick("«x»; «y»; «z»; «0»; «1»; «2»; «7»"), pick("«true»; «x» < «y»; «z» = «2»; «even(y)»"));
    let leaves = leaves.prop_map(|(number, truth)| [number, truth].map(String::from));
    let numbers = "A + B; A - B; A * B; A / B; A // B; A mod B; A ^ «2»; «2» ^ (B mod «70»); A ⊕ B; -A; abs(A); \
                   min(A, B); max(A, B); bit(A, B); bitor(A, B); popcount(A); lowbit(A); if P then A else B; floor(A / B)";
    let truths = "A = B; A != B; A < B; A <= B; A > B; A >= B; A divides B; A in B..«y»; not P; P and Q; P or Q; \
                  P implies Q; P iff Q; P = Q; odd(A); square(A); if P then Q else «false»; «[z][0]» or Q";
    let pairs = leaves.prop_recursive(3, 12, 2, move |part| {
        (pick(numbers), pick(truths), part.clone(), part).prop_map(|(number, truth, [a, p], [b, q])| {
            let parts = [("A", a), ("B", b), ("P", p), ("Q", q)];
            [number, truth].map(|text| {
                parts.iter().fold(text.to_owned(), |text, (name, part)| text.replace(name, &format!("({part})")))
            })
        })
    });
    pairs.prop_map(|[number, truth]| format!("[{number}, {truth}, if {truth} then [] else 0]"))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn small_code_has_the_machines_values_and_faults(text in small_code(), x in edgy_integer(), y in -3i64..9, z in 0usize..6) {
        let z = [Value::Int(2), Value::Int(5), Value::Int(0), Value::Int(-4), true.into(), u64::MAX.into()][z].clone();
        let bindings = [("x".into(), Value::Int(x)), ("y".into(), Value::Int(y)), ("z".into(), z)];
        // An index is never small code, and so neither is anything around it.
        let [quick, plain] = [["(", ")"], ["([", "][0])"]].map(|[open, close]| {
            let term = term(&text.replace('«', open).replace('»', close), &Rules::default());
            evaluate(&term, &bindings, &Meter::standard())
        });
        prop_assert_eq!(quick, plain);
    }

    #[test]
    fn machine_integers_agree_with_big_ones(a in edgy_integer(), b in edgy_integer()) {
        use Operator::*;
        let (meter, operands) = (Meter::standard(), [Value::Int(a), Value::Int(b)]);
        for operator in [Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual, Divides, Xor, Add, Subtract, Multiply, Divide, FloorDivide, Modulo, Power] {
            if let Some(quick) = small_operation(operator, a, b) {
                prop_assert_eq!(general_operation(operator, &operands[0], &operands[1], &meter), Ok(quick), "{:?}", operator);
            }
        }
        let [a, b] = &operands;
        prop_assert_eq!(operate(Divide, a, b, &meter), general_operation(Divide, a, b, &meter));
        for (&function, arguments) in Function::ALL.iter().flat_map(|function| [(function, &operands[..1]), (function, &operands[..])]) {
            if let Some(quick) = small_call(function, arguments) {
                prop_assert_eq!(general_call(function, arguments, &meter), Ok(quick), "{:?}", function);
            }
        }
    }

    #[test]
    fn a_horizon_never_hides_a_witness(
        side in prop::sample::select(vec!["k^2", "2^k - 3", "k*k + j", "j*k + k", "floor(k * phi)", "(k + j) // 3", "9 - k", "(k - 4)^2", "0^k"]),
        relation in prop::sample::select(vec!["=", "!=", "<", "<=", ">", ">="]),
        guard in prop::sample::select(vec!["", "k > 2 and", "j < 2 and", "odd(k) and", "k = 20 or", "k < 9 implies", "not"]),
        quantifier in prop::sample::select(vec!["exists", "forall"]),
        n in 0..12,
        flipped: bool,
    ) {
        let comparison = if flipped { format!("{n} {relation} {side}") } else { format!("{side} {relation} {n}") };
        let unbounded = term(&format!("{quantifier} k, j: {guard} {comparison}"), &Rules::default());
        if let Ok(settled) = evaluate(&unbounded, &[], &Meter::with_limits(30_000, 1 << 20)) {
            prop_assert_eq!(value(&format!("{quantifier} k, j < 70: {guard} {comparison}")), Ok(settled));
        }
    }
}

#[test]
fn a_definition_means_what_was_written_whatever_it_is_given() {
    let rules = rules(
        "define:
  top(xs, c): max(h + c for h in xs)
  two(c): top([1, 2], c)
  reaches(c): 'exists k <= (if c > 5 then ω else c): k = 1'",
    );
    let found = evaluate(
        &term("[two(-5), two(5), reaches(1/2), reaches(1)]", &rules),
        &[],
        &Meter::with_limits(100_000, 1 << 20),
    );
    assert_eq!(found.unwrap().to_string(), "[-3, 7, false, true]");
}
