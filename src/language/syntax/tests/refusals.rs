//! Text that is refused, beside the reason given.

use std::slice::from_ref;

use pretty_assertions::assert_eq;

use super::{definition, game, implicit, names, scope};
use crate::language::syntax::{Scope, parse, parse_rule};
use crate::tests::rows;

/// Each line is a text, ` ⟶ `, and words that its error must contain.
fn assert_refusals(scope: &Scope, table: &str) {
    let mismatches = rows(table).filter_map(|line| {
        let (text, reason) = line.split_once(" ⟶ ").unwrap();
        match parse(text, scope) {
            Ok(term) => Some(format!("{text} was read as {term}")),
            Err(error) => Some(error.explain(text)).filter(|explanation| !explanation.contains(reason)),
        }
    });
    assert_eq!(mismatches.collect::<Vec<_>>(), [""; 0]);
}

const REFUSALS: &str = r"
    # Ambiguities name both readings
    x ^ y = 0 ⟶ `x ⊕ y` or `x ** y`
    (x % 5) ^ (y % 6) ⟶ `(x % 5) ⊕ (y % 6)` or `(x % 5) ** (y % 6)`
    x ⊕ y + 1 = 1 ⟶ `(x ⊕ y) + 1` or `x ⊕ (y + 1)`
    x - 1 xor y ⟶ `(x - 1) xor y` or `x - (1 xor y)`
    exists k >= -n: k < 0 ⟶ this bound is negative
    forall j < l(2, 1, 1): exists k > j: true ⟶ `k in nat` or `k in ordinal`
    forall (i, j) in {(1, ω)}: exists k > i: true ⟶ `k in nat` or `k in ordinal`
    forall i, j, i > 0: i + j > 1 ⟶ `i` is named twice
    n = 0 mod 2^3 ⟶ `n = 0 (mod 2^3)` or `n = (0 mod 2^3)`
    n != 1 mod gcd(8, m) ⟶ `n != 1 (mod gcd(8, m))`
    n = 0 mod m + 1 ⟶ `n = 0 (mod m + 1)`
    n = -1 mod m ⟶ `n = -1 (mod m)`
    n is 0 modulo m + 1 ⟶ `n is 0 (mod m + 1)`
    n is 2 mod m ⟶ `n is 2 (mod m)`
    1 < n = 1 mod 4 ⟶ `n = 1 (mod 4)`
    -3\frac{1}{2} ⟶ ambiguous
    n - 1 in ℕ ⟶ not a set to test
    n is in \mathbb{Z} ⟶ not a set to test
    exists natural k in ordinal: k > ω ⟶ in two ways
    forall integer k, j in ℕ: k + j >= 0 ⟶ in two ways
    forall natural j, k in ℤ: k + j >= 0 ⟶ in two ways
    n mod 6 = 7 mod 3 ⟶ `n mod 6 ≡ 7 (mod 3)` or `n mod 6 = (7 mod 3)`
    n (mod 6) = 7 (mod 3) ⟶ ambiguous
    (n mod 6) = 7 mod 3 ⟶ ambiguous
    n == 9 % 4 ⟶ ambiguous
    n != -1 % 4 ⟶ `not n ≡ -1 (mod 4)`
    forall natural j, k >= -3: j = k ⟶ in two ways
    forall natural j, k < ω^2: j + k < ω ⟶ in two ways
    forall natural j, k in -3..3: j + k >= 0 ⟶ in two ways
    x = y = 0 mod 2 ⟶ only two sides
    forall i < 5, j, i > 0: true ⟶ `i` is named twice
    forall i > 5, i in nat: true ⟶ `i` is named twice
    n in {1} union {5..7, 9..10} ⟶ stand for its members
    count({1..3, n + 1}) ⟶ stand for its members
    n = 4k for some k >= 0, n > 0 ⟶ could be a condition on `n`
    n = 4k for some k, n in 1..9 ⟶ could be a condition on `n`
    ∃k (n = 2k) ∧ n = j for some j < 3, k > 0 ⟶ could be a condition on `k`
    ∀k: ∃k (n = 2k) → k > 0 ⟶ could be this quantifier's, or the earlier one
    n > 0 ∧ ∃n (n = 2) ∧ n > 3 ⟶ could be this quantifier's, or the earlier one
    not even(k) for all k ⟶ `(not even(k)) for all k` or `not (even(k) for all k)`
    not n = 2k for some k ⟶ `(not n = 2k) for some k` or `not (n = 2k for some k)`
    n! >= 1 ⟶ no factorial
    0 < n! = 6 ⟶ no factorial
    n in {1..3, 7..9} ⟶ stand for its members
    count([1..3, 7]) ⟶ stand for its members
    x = 0 xor y = 0 ⟶ does not join statements
    n is a multiple of 4 + 1 ⟶ `n mod 4 = 1`
    exists n > n: true ⟶ both the new name and in its bound
    x + y mod 2 = 0 ⟶ `(x + y) mod 2` or `x + (y mod 2)`
    n - 1 mod 4 ⟶ `(n - 1) mod 4` or `n - (1 mod 4)`
    n/2m ⟶ `(n/2)m` or `n/(2m)`
    n mod 2m ⟶ `(n mod 2)m` or `n mod (2m)`
    2^3n ⟶ `(2^3)n` or `2^(3n)`
    canonical(x) = 1*2 ⟶ `1 + *2` or `1 * 2`
    canonical(x) = 1*-2 ⟶ `1* - 2` or `1 * -2`
    Conway(1 + n mod 2) ⟶ ambiguous
    Conway(x ⊕ y - 1) ⟶ ambiguous
    2ω ⟶ `ω * 2` or `2 * ω`
    3ω^2 ⟶ `ω^2 * 3` or `3 * ω^2`
    2\frac{1}{2} ⟶ `2 + \frac{1}{2}` or `2 * \frac{1}{2}`
    x & y = 0 ⟶ `x and y` or `bitand(x, y)`
    x = 0 y = 0 ⟶ `x = 0 and y = 0` or `x = 0 * y = 0`
    odd(x) iff odd(y) iff odd(z) ⟶ `(odd(x) iff odd(y)) and (odd(y) iff odd(z))` or
    x > 0 y > x ⟶ `x > 0 and y > x` or `x > 0 * y > x`
    n = 4m + 2 m >= a ⟶ `n = 4m + 2 and m >= a`
    x > 2 y > 2 ⟶ `x > 2 and y > 2`
    x > 2 y < z ⟶ `x > 2 and y < z`
    x < 2 \quad y (y + 1) < z ⟶ `x < 2 and y (y + 1) < z`
    $x < 2$ $y < z$ ⟶ ambiguous
    x < 2 \\ y < z ⟶ ambiguous
    3 * 2\frac{1}{2} ⟶ `2 + \frac{1}{2}` or `2 * \frac{1}{2}`
    x < y xor x > y ⟶ does not join statements
    x < y ⊕ y < x ⟶ does not join statements
    x = y xor x != y ⟶ does not join statements
    0 < x xor y > 0 ⟶ does not join statements
    3! ≡ 2 (mod 5) ⟶ no factorial
    (n - 1)!≡-1 (mod n) ⟶ no factorial
    n! \mid 7 ⟶ no factorial
    3! in {1, 2} ⟶ no factorial
    canonical(x) = 1*n ⟶ `1 + *n` or `1 * n`
    canonical(Conway(2*n)) = 2*n ⟶ `2 + *n` or `2 * n`
    2*(n + 1) = canonical(Conway(n)) ⟶ `2 + *(n + 1)` or `2 * (n + 1)`
    x = 0 | y = 0 ⟶ you may want `or`
    x != y != z ⟶ `x != y and y != z`
    forall p, q < p: true ⟶ shared by several names
    [p for p, q in S] ⟶ `for (x, y) in S`

    n mod 4 = 1 ^ n < 100 ⟶ `n mod 4 = 1 and n < 100` or `n mod 4 = 1 ** n < 100`
    n>0^n%4=1 ⟶ `n>0 and n%4=1`
    x > 2 ^ y > x ⟶ `x > 2 and y > x`
    x = y ^ 0 < x ⟶ `x = y and 0 < x`
    exists k in 0..9, n < k: true ⟶ could be a condition on `n`
    forall k in 0..9, n > k: n <= 5 ⟶ could be a condition on `n`
    x mod 4 ≡ y mod 3 ⟶ `x mod 4 = y mod 3` or `(x mod 4) ≡ y (mod 3)`
    x (mod 4) ≢ y (mod 2) ⟶ `not x mod 4 = y mod 2`
    (x mod 4) = y (mod 3) ⟶ `x mod 4 = y mod 3`
    Nim(1,000, 1) ⟶ `1000` or `1, 000`
    max(n, 2,500,000) ⟶ `500000` or `500, 000`
    x < ω ^ y < ω ⟶ `x < ω and y < ω`
    x > 0/\ 2 > y ⟶ `x > 0 and 2 > y` or `x > 0 / 2 > y`
    x mod (m + 1) ≡ y (mod m) ⟶ is ambiguous
    x = y ⊻ y = z ⟶ does not join statements
    x>0\,y>0 ⟶ `x>0 and y>0`
    n=4m+1\:m\ge0 ⟶ `n=4m+1 and m\ge0`
    2 not in (1..3, 7) ⟶ stand for its members
    canonical(x) = 2+-1 ⟶ `2 + ±1` or `2 - 1`
    ∃k (k > j) for all j ⟶ unknown name `j`
    ∀k (k > j) for all j → n = 0 ⟶ unknown name `j`
    least k (k > 3) + k ⟶ not true or false

    # Members that are never alike
    sorted(x, y) in {(1, 2)} ⟶ compares a list with a tuple
    (n, n) not in winning_moves(Nim(n, n + 1)) ⟶ compares a tuple with a position
    winning_moves(Nim(1, 2)) = {(1, 1)} ⟶ compares a position with a tuple
    options(Nim(2)) - {0} ⟶ compares a position with a number
    n \bmod 3 \in {\{0\}} ⟶ compares a number with a set
    forall p in options(Nim(n)): p in 0..n ⟶ compares a position with a number
    [p for p in {(1, 2)} if [p] in {[[1, 2]]}] ⟶ compares a tuple with a list
    top in {(1, 2)} ⟶ compares a number with a tuple
    [1] < [true] ⟶ compares a number with a truth value

    # Unknown names get a guess
    Nimm(1) ⟶ did you mean `Nim`?
    flor(x) ⟶ did you mean `floor`?
    X = y ⟶ did you mean `x`?
    xy = 0 ⟶ `x * y`
    t = 0 ⟶ the variables here are `x`, `y`
    х = y ⟶ Cyrillic letter (U+0445) that looks like the Latin `x`
    n = 3k + 1 ⟶ add `for some k`
    multiples of 3 ⟶ write an expression
    sqrt(5) ⟶ golden ratio
    Maze(strat) ⟶ did you mean `start`?
    x = 2k and y = 3k for some k ⟶ cover one comparison
    [k for j in 1..k for k in S] ⟶ unknown name `k`
    (exists k: k = 1) and k = 2 ⟶ unknown name `k`

    # Slips get help
    (x + 1 ⟶ `(` is never closed
    [x + 1) ⟶ add the matching `]`
    x + 1) ⟶ closes nothing
    x + ⟶ expected a value after `+`
    $$ ⟶ there is nothing here
    x = 0, y = 0 ⟶ join conditions
    n = 0 or 2 ⟶ `n in {0, 2}`
    x => 3 ⟶ `3` is not true or false
    x =< 3 ⟶ the comparisons are
    if n mod 2 then 1 else 0 ⟶ compare it with something
    if x = 0 then 1 ⟶ every `if` needs an `else`
    n ≡ 1 ⟶ has no modulus
    n < 3 (mod 4) ⟶ a remainder reads
    N mod 7 = 0 ⟶ did you mean `n`?
    max(1, N) ⟶ did you mean `n`?
    n is big ⟶ a property such as
    x and y are not both odd ⟶ of each in turn
    n = ⌊kφ⌋ for some integer k ⟶ no value at a negative number
    forall k k = 1 ⟶ expected `:`
    n = 2k for some integer k < 5 ⟶ in two ways
    exists (p, p) in S: true ⟶ named twice
    exists (p, q): true ⟶ needs a set or list
    least p, q: true ⟶ takes one name
    {n | even(n)} ⟶ set-builder
    {0, 2, 4, ...} ⟶ an endless list needs a formula
    (1, 2)(3, 4) ⟶ put an operator or a comma
    xs(0) ⟶ square brackets
    bit(x) ⟶ takes 2 arguments, but has 1
    near(x) ⟶ takes 2 arguments, but has 1
    star(1) ⟶ takes no arguments
    Boxes(1, 2, 3) ⟶ takes 2 arguments, but has 3
    Wythoff(1) ⟶ takes 2 arguments, but has 1
    even ⟶ needs its arguments
    Nim[1, 2] ⟶ round brackets
    Subtraction(5) ⟶ needs its amounts
    Octal[0.8](5) ⟶ digits from 0 to 7
    Chomp(ω×2) ⟶ finitely many rows
    0b12 ⟶ only the digits 0 to 1
    1_000 ⟶ gives the base
    2½ ⟶ write a fraction
    n * phi ⟶ `phi` is read only
    floor(n / phi) ⟶ `phi` is read only
    floor(n * phi + 1) ⟶ `phi` is read only
    floor(n * phi^3) ⟶ `phi` is read only
    floor(phi * phi^2) ⟶ `phi` is read only
    floor((n + phi) * phi) ⟶ `phi` is read only
    ceil(n * phi) ⟶ `phi` is read only
    \begin{array} ⟶ write cases as
    \begin{cases} 0 & n = 1 \end{cases} ⟶ the last row must be
";

#[test]
fn each_refusal_gives_its_reason() {
    assert_refusals(&scope(), REFUSALS);
    assert_refusals(
        &implicit(),
        r"
        х = x ⟶ Cyrillic
        f(x) = 1 ⟶ unknown function or game `f`
        x > 0 implies x != 0 for all x ⟶ covers only this comparison
        n = 2k or n = 2k + 1 for some k ⟶ covers only this comparison
        n = 2k for some k and k < 5 ⟶ covers only this comparison
        1e5 = x ⟶ scientific notation
        (exists k in 0..9, n < k: true) or n < 0 ⟶ could be a condition on `n`
        0x10 = 0 ⟶ hexadecimal
        1 << n > n ⟶ `<<` is not read
        2ᴺ is even ⟶ write a power with `^`
        Chomp(2x2n + 1) ⟶ `x2n` could be a variable, or give a board's size
        Chomp(nxn) ⟶ `nxn` could be a variable, or give a board's size
        Chomp(2xn + 1) ⟶ `xn` could be a variable, or give a board's size
        ",
    );
    assert_refusals(&Scope { is_answer: true, ..scope() }, "exists k, n > 0: n = 4k ⟶ could be a condition on `n`");
    assert_refusals(&Scope { variables: names("sum xs"), ..Scope::default() }, "sum(xs) ⟶ hides the built-in function");
    assert!(parse_rule("x - 1 if [x, y] in {(1, 2)}", &scope()).unwrap_err().message.contains("a list with a tuple"));
    assert!(parse_rule("x - 1, y", &scope()).unwrap_err().help.unwrap().contains("brackets around a tuple"));
}

#[test]
fn a_definition_is_checked_at_each_use() {
    let good = definition("good", "p", "p in {(0, 0), (1, 2)}", &[]);
    let scope = Scope { definitions: vec![definition("fine", "q", "good(q)", from_ref(&good)), good], ..scope() };
    assert!(parse("good((x, y)) and fine(x)", &scope).is_ok());
    let text = "good((x, y)) or fine(sorted(x, y))";
    let error = parse(text, &scope).unwrap_err();
    assert!(error.message.contains("a list with a tuple"));
    assert_eq!(&text[error.span.start..error.span.end], "fine(sorted(x, y))");
}

#[test]
fn a_definition_may_try_its_argument_as_several_kinds() {
    let parts = [definition("tuple", "p", "p in {(0, 0)}", &[]), definition("listed", "p", "p in {[0, 0]}", &[])];
    let either = definition("either", "p", "tuple(p) or listed(p)", &parts);
    let both = definition("both", "p", "p in {(0, 0), (1, 2)} or p in {[0, 0], [1, 2]}", &[]);
    let scope = Scope { definitions: [&parts[..], &[either, both]].concat(), ..scope() };
    assert!(parse("both((x, y)) and both([x, y]) and either((x, y)) and either([x, y])", &scope).is_ok());
    assert_refusals(
        &scope,
        "both({x, y}) ⟶ a set with a tuple\neither((x, y)) or listed((x, y)) ⟶ a tuple with a list",
    );
}

#[test]
fn a_list_may_bind_afresh_names_that_appear_later() {
    for text in
        ["(exists k < 9, n < k: true) or n < k", "(exists k < 9, n < 9: true) or n < 0", "exists k < 9, n < k: n = 0"]
    {
        assert!(parse(text, &implicit()).is_ok(), "{text}");
    }
}

#[test]
fn a_variable_is_not_taken_for_a_game_in_other_letter_case() {
    let scope = Scope { games: vec![game("K", "n", "")], ..implicit() };
    assert_refusals(&scope, "k(k + 1) > 0 ⟶ could be the variable");
    assert!(parse("losing(k(n)) or losing(K(n)) or losing(K(j))", &scope).is_ok());
}

#[test]
fn an_explanation_marks_the_place() {
    let text = "x ≤ y and\n  ｙ ⊕ zz = 0";
    let error = parse(text, &scope()).unwrap_err();
    assert_eq!(error.line(text), 1);
    assert_eq!(
        error.explain(text),
        "unknown name `zz`\n    ｙ ⊕ zz = 0\n        ^^\nhelp: for a product, write `z * z`"
    );
}

#[test]
fn a_line_end_never_multiplies() {
    assert_eq!(
        parse("x = 2\ny = 3", &scope()).unwrap_err().help.unwrap(),
        "join the lines with `and`, `or` or a comma"
    );
}

#[test]
fn an_explanation_is_short_and_has_no_escapes() {
    let text = format!("{0}\u{1b}[2J{0}", "x + ".repeat(1000));
    let explanation = parse(&text, &scope()).unwrap_err().explain(&text);
    assert!(explanation.starts_with("the character U+001B") && !explanation.contains('\u{1b}'));
    assert!(explanation.len() < 300, "{explanation}");
}
