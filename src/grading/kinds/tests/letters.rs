//! The range of a letter that an answer brings in, as in `n = 4k + r for some k and r with r < 2`.

use proptest::prelude::*;
use proptest::sample::select;

use super::seams::formula;
use crate::tests::seeded;
use crate::verdict::Status::*;

#[test]
fn a_letter_may_range_as_far_as_the_answer_or_the_question_says() {
    let pairs = formula("losing(Nim(x, y))\nfor: x, y < ω^2");
    pairs.grades(Unreadable, "exists k < ω^2", &["(k, k)"]);
    pairs.grades(Wrong, "", &["(k, k + 1)"]);
    formula("n mod 4 = 0").grades(Correct, "", &["n = 4k + 4 for integers k + 1 >= 0"]);
    let positive = formula("n mod 4 = 0 and n > 0");
    positive.grades(Wrong, "At n = 0", &["n = 4k + 4 for integers k + 1 >= 0"]);
    positive.grades(Correct, "", &["n = 4k + 4 for integers k >= 0"]);
}

#[test]
fn each_letter_has_the_range_that_is_said_of_it() {
    let from_eight = formula("n mod 4 = 0 and n >= 8");
    let tails =
        ["k in Z>=0", "k ∈ ℤ≥0", "integers k in ℕ", "k a natural integer", "k ∈ ℤ, k ≥ 0", "non-negative integers k"];
    tails.iter().for_each(|tail| from_eight.grades(Correct, "", &[&format!("n = 4k + 8 for {tail}")]));
    from_eight.grades(Wrong, "At n = 0", &["n = 4k + 8 for k ∈ ℤ"]);
    let but_six = formula("even(n) and n > 0 and n != 6");
    but_six.grades(Correct, "", &["n = 2k for positive k ∈ ℕ, k ≠ 3", "n = 2k for k ≥ 1 in ℕ, k ≠ 3"]);
    formula("n mod 4 = 2").grades(Correct, "", &["n = 2k for some odd k", "n = 2k, where k is an odd integer"]);
    for word in ["odd", "prime", "no"] {
        let verdict = formula("even(n) and n > 0").verdict(&format!("n = 2k for {word} k in ℕ, k >= 1"));
        assert_ne!(verdict.status(), Correct, "{word}");
    }
    let pairs = |tail| format!("(2j + k, k) for {tail}");
    for tail in [
        "j ∈ ℕ⁺, k ≥ 0",
        "positive j and natural k",
        "j, k ∈ ℕ, j positive",
        "j, k with j positive",
        "some j, k where j is positive",
        "k any number and j a positive integer",
    ] {
        formula("x > y and even(x - y)").grades(Correct, "", &[&pairs(tail)]);
    }
    for tail in [
        "positive integers j, k",
        "j and k positive",
        "j, k ∈ ℕ⁺",
        "positive integers j, k ∈ ℕ",
        "positive j and k in ℕ",
        "some integers j, k with j and k positive",
    ] {
        formula("x > y and y > 0 and even(x - y)").grades(Correct, "", &[&pairs(tail)]);
    }
    formula("x > y and even(x - y)").grades(Unreadable, "", &[&pairs("positive j, k ≥ 0")]);
    formula("x >= y and even(x - y)").grades(Correct, "", &[&pairs("integer k and natural j")]);
}

#[test]
fn a_quotient_and_a_remainder_are_declared_together() {
    let part = formula("n mod 7 < 3");
    let tails =
        ["some integers k and r with 0 ≤ r ≤ 2", "some k and r with r < 3", "integers k and r where r ∈ {0, 1, 2}"];
    tails.iter().for_each(|tail| part.grades(Correct, "", &[&format!("n = 7k + r for {tail}")]));
    part.grades(Unreadable, "", &["n = 7k + r for k ∈ ℕ, r ∈ Z_3", "n = 7k + r for some k and r with r tiny"]);
}

#[test]
fn an_integer_may_be_negative_beside_any_function() {
    let from_eight = formula("n mod 8 = 0 and n >= 8");
    from_eight.grades(Wrong, "At n = 0", &["n = 8 + 2^3 * k for integer k", "n = 8k + 8 for k ∈ ℤ, k ≥ 0 - 2"]);
    formula("even(x - y)").grades(Correct, "", &["x = max(y, 0) + 2k for integer k"]);
    formula("power_of_two(n + 1)").grades(Correct, "", &["n = 2^k - 1 for some integer k"]);
    let pairs = formula("losing(Wythoff(x, y)) and x <= y");
    pairs.grades(Correct, "", &["(floor(k * phi), floor(k * phi^2)) for some integer k"]);
}

#[test]
fn a_name_for_a_fraction_is_no_witness() {
    formula("2x > 3y").grades(Correct, "", &["x > r*y where r = 3/2"]);
    formula("n < 0").grades(Wrong, "At n = 1", &["n > d where d = 1/2"]);
    formula("even(n)").grades(Correct, "", &["n*c = k for some k where c = 1/2"]);
}

#[test]
fn a_word_covers_the_letters_that_it_is_said_of() {
    let tails = ["k ≥ 0 and j is a positive integer > k", "k ≥ 0 and positive j > k", "0 ≤ k < j ∈ ℕ⁺"];
    tails.iter().for_each(|tail| formula("x > y").grades(Correct, "", &[&format!("(j, k) for {tail}")]));
    formula("n mod 4 != 0").grades(Correct, "", &["n = 4k + r for some k and r a positive integer with r < 4"]);
    formula("x > y and y > 0").grades(Correct, "", &["(j, k) for positive integers j > 1 and k < j"]);
    formula("even(x - y)").grades(Correct, "", &["(k + 2j, k) for integers k ≥ 0 and j"]);
}

#[test]
fn an_integer_is_not_tried_where_a_negative_one_means_nothing() {
    let below_a_power = formula("power_of_two(n + 1)");
    below_a_power.grades(Correct, "", &["n + 1 = 2^k for some integer k", "2^k - 1 = n for some integer k"]);
    for answer in ["n + 1 = 2^(k + 1) for some integer k", "(n + 1)/2 = 2^k for some integer k"] {
        assert_ne!(below_a_power.verdict(answer).status(), Wrong, "{answer}");
    }
    let multiples = formula("'exists k in 0..5: x = y*2^k'\nfor: x, y in 1..20");
    assert_ne!(multiples.verdict("x = y*2^k for some integer k").status(), Correct);
    let odd = formula("'exists k: a = ω + (2k + 1)'\nfor: a < ω*2");
    odd.grades(Correct, "", &["a = ω + 2k + 1 for some integer k"]);
    formula("a > ω\nfor: a < ω*2").grades(Unreadable, "", &["a = ω + (k + 1) where k is an integer"]);
    formula("power_of_two(n xor 1)").grades(Correct, "", &["n = 2^k ⊕ 1 for some integer k"]);
    formula("a >= ω\nfor: a < ω*2").grades(Correct, "", &["a = ω + k for some integer k"]);
    assert_ne!(formula("x != 3\nfor: x in {1/2, 1, 2, 3}").verdict("x = 2^k for some integer k").status(), Wrong);
}

#[test]
fn a_word_reaches_another_letter_only_where_that_is_usual() {
    let pairs = ["j < k are positive", "j < k ∈ ℕ⁺", "positive j < k", "positive integers j < k"];
    pairs.iter().for_each(|tail| formula("0 < x and x < y").grades(Correct, "", &[&format!("(j, k) for {tail}")]));
    formula("0 < x and x < y").grades(
        Unreadable,
        "",
        &["(j, k) for j < k positive", "(j, k) for j, k a positive integer"],
    );
    let part = formula("n >= 4 and n mod 4 < 2");
    let own = ["for positive integers k, with r in {0, 1}", "where r ∈ {0, 1}, for positive integers k"];
    own.iter().for_each(|tail| part.grades(Correct, "", &[&format!("n = 4k + r {tail}")]));
    part.grades(Unreadable, "", &["n = 4k + r for positive integers k, with r < 2"]);
    formula("x = y + 1").grades(Correct, "", &["(j, k) where k = j - 1"]);
}

#[test]
fn no_part_of_a_declaration_is_lost_or_run_together() {
    formula("n mod 4 = 0").grades(Wrong, "At n = 0", &["n = 4k where k >= 1 for some integer k"]);
    let tails = [
        "where 0 ≤ r ≤ 1 for some k",
        "where r ∈ {0, 1} for some integer k",
        "where k, r >= 0, r < 2",
        "with 0 <= r < 2 for some integer k",
        ", 0 <= r <= 1 for k ∈ ℕ",
    ];
    for answer in tails.map(|tail| format!("n = 4k + r {tail}")) {
        formula("n mod 4 < 2").grades(Correct, "", &[&answer]);
        formula("n >= 0").grades(Wrong, "At n = 2", &[&answer]);
    }
    formula("n >= 0").grades(Unreadable, "", &["n = 4k + r where k, r < 2, r < 2 for some r"]);
    formula("n mod 4 < 2").grades(Unreadable, "", &["n = 4k + r for integers k >= 0 and r < 2"]);
    assert_ne!(formula("n mod 6 = 0").verdict("n = 2r, r = 3k/2, k ∈ ℕ").status(), Correct);
    let own = ["(j, k) for j >= 0 and positive integers k > j", "(j, j + k) for positive integers k and any j"];
    formula("x < y").grades(Correct, "", &own);
    formula("a >= ω or even(a)\nfor: a < ω*2").grades(Correct, "", &["a = 2k + 4 or a = ω + k, k ∈ ℤ"]);
}

#[test]
fn a_last_tail_covers_every_alternative_with_its_letter() {
    let (all, from_seven) = (formula("n mod 7 in {0, 2}"), formula("n >= 7 and n mod 7 in {0, 2}"));
    for tail in ["for k ≥ 1", "(k ≥ 1)", "where k > 0", "for some positive integer k", "for k = 1, 2, 3, ..."] {
        from_seven.grades(Correct, "", &[&format!("n = 7k or 7k + 2 {tail}")]);
        all.grades(Wrong, "At n = 0", &[&format!("n = 7k or 7k + 2 {tail}")]);
        all.grades(Unreadable, "could mean", &[&format!("n = 7k or 7k - 5 {tail}")]);
    }
    let three = formula("n >= 7 and n mod 7 < 3");
    three.grades(Correct, "", &["n = 7k or 7k + 1 or 7k + 2 for k ≥ 1", "n = 7k, 7k + 1 or 7k + 2 for k ≥ 1"]);
    let pairs = ["(k, k + 1) or (k + 1, k) for k ≥ 1", "(k, k + 1) and (k + 1, k) for k ≥ 1"];
    formula("abs(x - y) = 1 and min(x, y) > 0").grades(Correct, "", &pairs);
    let listed = ["n = 7k + r where r = 0 or 2 for some k", "n = 7k + r for some k, where r = 0 or 2"];
    all.grades(Correct, "", &listed);
    all.grades(Correct, "", &["n = 7k for k ≥ 0 or 7k - 5 for k ≥ 1"]);
}

#[test]
fn a_tail_that_is_more_than_a_range_is_not_taken_for_one() {
    formula("even(n)").grades(Unreadable, "", &["n = 2k where k ≠ 2j for any integer j"]);
    formula("x < y and x > 0").grades(Unreadable, "", &["(k, k + j) for some k, j an integer > 0"]);
    formula("0 < x and x < y").grades(Correct, "", &["(j, k) for some j, k where j < k are positive integers"]);
    formula("n >= 4 and n mod 4 < 2").grades(Correct, "", &["n = 4k + r for positive integers k and some r < 2"]);
    let cases = "n = 4k + r where r = 1 for k = 0 and r = 0 for k > 0";
    formula("n = 1 or n mod 4 = 0 and n > 0").grades(Unreadable, "", &[cases]);
    formula("a >= ω or even(a)\nfor: a < ω*2").grades(Unreadable, "", &["a ∈ {2k + 4, ω + k}, k ∈ ℤ"]);
}

#[test]
fn a_tail_is_neither_lost_nor_turned_round_on_its_way() {
    formula("n mod 7 in {0, 2}").grades(Correct, "", &["n = 7k or 7k + 2 for any k", "n = 7k or 7k + 2 for any k ∈ ℕ"]);
    let bound = ["there exists k such that n = 4k, where k is a positive integer", "exists k: n = 4k, k ≥ 1"];
    formula("n mod 4 = 0").grades(Wrong, "At n = 0", &bound);
    formula("n mod 4 = 0 and n > 0").grades(Correct, "", &[bound[0], bound[1], "n = 4k for some k, k ≥ 1"]);
    formula("n mod 7 != 0").grades(Unreadable, "", &["n ≠ 7k or 7k + 2 for k ≥ 0"]);
    let and_one = [
        "n = 7k or 7k + 2 for k ≥ 1, or n = 1",
        "n = 7k or n = 7k + 2 for some k ≥ 1, or n = 1",
        "n = 7k, 7k + 2 (k ≥ 1) or n = 1",
        "n = 7k or n = 7k + 2 (k ≥ 1) or n = 1",
    ];
    formula("n = 1 or n >= 7 and n mod 7 in {0, 2}").grades(Correct, "", &and_one);
    formula("n mod 4 = 0").grades(Correct, "", &["n = 4k for k = 0, 1, 2, . . ."]);
    formula("n mod 4 < 2 and n > 0").grades(Correct, "", &["n ∈ {4k + 1 : k ≥ 0} or n = 4k for k ≥ 1"]);
}

#[test]
fn a_written_quantifier_keeps_its_sense_and_its_reach() {
    assert_ne!(formula("n mod 4 != 0").verdict("there exists k such that n ≠ 4k, where k ≥ 0").status(), Correct);
    assert_ne!(formula("n < 0").verdict("for all k, n ≠ 4k, where k ≥ 1").status(), Correct);
    formula("even(n)").grades(Correct, "", &["there exists an integer k such that n = 2k, k ≥ 0"]);
    formula("n mod 4 < 2 and n > 0").grades(Correct, "", &["there is a k such that n = 4k + 1, or n = 4k for k ≥ 1"]);
    let from_seven = formula("n >= 7 and n mod 7 in {0, 2}");
    let doubtful = [
        "there exists k ≥ 1 such that n = 7k or 7k + 2",
        "there exists k such that n = 7k or 7k + 2, where k ≥ 1",
        "there exists k such that n = 7k or n = 7k + 2 (k ≥ 1)",
    ];
    doubtful.iter().for_each(|answer| assert_ne!(from_seven.verdict(answer).status(), Wrong, "{answer}"));
    from_seven.grades(Correct, "", &["n = 7k or 7k + 2 for k ≥ 1 and 0 < n"]);
    let wrapped = ["n = 7k or n = 7k + 2 for k ≥ 1,\nor n = 1", "n = 7k or 7k + 2 for k ≥ 1 OR n = 1"];
    formula("n = 1 or n >= 7 and n mod 7 in {0, 2}").grades(Correct, "", &wrapped);
}

#[test]
fn a_range_in_the_working_counts() {
    let apart = [
        "Let k be a positive integer. The losing positions are n = 4k.",
        "n = 4k. Here k ≥ 1.",
        "n = 4k for some k (note that k > 0)",
        "Let k ≥ 1. Then n = 4k.",
        "n = 4k (taking k ≥ 1)",
        "n = 4k. We take k ≥ 1.",
        "We take k to be a positive integer. n = 4k.",
    ];
    for answer in apart {
        assert_ne!(formula("n mod 4 = 0").verdict(answer).status(), Correct, "{answer}");
        assert_ne!(formula("n mod 4 = 0 and n > 0").verdict(answer).status(), Wrong, "{answer}");
    }
    let part = formula("losing(Subtraction[1..3](n))");
    part.grades(Correct, "", &["Let k be an integer. The losing positions are n = 4k."]);
    part.grades(Unreadable, "could mean", &apart[..1]);
    part.grades(Unreadable, "may give a letter's range", &["n = 4k, as k runs through the positive integers"]);
    let proved = [
        "n = 4k. Proof: by induction on k. The second player can reply to j with 4 - j as long as k ≥ 1.",
        "n = 4k, because from 4k with k ≥ 1 the second player can return to 4(k - 1)",
        "If you take k (1 ≤ k ≤ 3), the opponent takes 4 - k. So n = 4k.",
        "For k ≥ 1, the opponent can mirror. So n = 4k.",
        "For k ≥ 1, every move from 4k leaves a non-multiple of 4. So n = 4k for k ≥ 0.",
        "n = 4k because if k > 0 then 4k - 4 is reachable in two steps.",
        "n = 4k, since g(4k) = g(4k - 4) for k ≥ 1.",
        "n = 4k. Here k can be any integer.",
    ];
    part.grades(Correct, "", &proved);
    part.grades(Unreadable, "could mean", &["If k is even, the opponent can mirror. So n = 2k."]);
    for lead in [". If", "; if", "\nFor", ", and if", ", for"] {
        for rest in [", mirror.", " then the second player can mirror."] {
            assert_ne!(part.verdict(&format!("n = 4k{lead} k > 0{rest}")).status(), Wrong, "{lead}{rest}");
        }
    }
    formula("x = y").grades(Correct, "", &["(k, k), because k ⊕ j > 0 when j < k."]);
}

#[test]
fn another_usual_reach_of_a_range_is_named() {
    formula("n mod 4 < 2 and n > 0").grades(Unreadable, "could mean", &["n = 4k + 1 or n = 4k for k ≥ 1"]);
    let doubtful = [
        "n = 4k for k ≥ 1 or n = 4k + 1",
        "n > 3 and n = 4k or n = 4k + 1",
        "true if n = 4k, true if n = 4k + 1 for k ≥ 1, false otherwise",
    ];
    formula("n mod 4 < 2 and n > 3").grades(Unreadable, "could mean", &doubtful);
    formula("odd(x) and odd(y)").grades(Unreadable, "could mean", &["x = 2k + 1 and y = 2k + 1"]);
    let part = formula("n mod 4 != 0 and n > 2");
    part.grades(Unreadable, "could mean", &["there is no k such that n = 4k and n > 2"]);
    part.grades(Correct, "", &["there is no k such that n = 4k, and n > 2"]);
}

/// `n = step·k + offset` for each k from `least` on.
#[derive(Clone, Copy, Debug)]
struct Progression {
    step: u64,
    offset: u64,
    least: u64,
}

/// `@` is a pattern, and `#` the least value of its letter.
const MEMBERS: &[&str] = &["n = @", "@", "n is of the form @", "@ = n"];
const TAILS: &[&str] = &[
    " for k ≥ #",
    ", k >= #",
    " (k ≥ #)",
    " where k is an integer and k ≥ #",
    " for some k ≥ #",
    " for all k ≥ #",
    " with # ≤ k",
    " and k ≥ #",
    ", for any integer k ≥ #",
    " for some k, where k ≥ #",
    " for k ∈ ℤ, k ≥ #",
];
const OPENINGS: &[&str] = &[
    "for some k ≥ #, ",
    "there is a k ≥ # such that ",
    "∃k ≥ #: ",
    "there exists an integer k ≥ # with ",
    "for k ≥ #, ",
];
const JOINTS: &[&str] = &[" or ", ", or ", " or\n"];

#[test]
fn a_union_of_progressions_is_read_as_meant_in_any_wording() {
    let progression = (2..6u64, 0..7u64, 0..3u64).prop_map(|(step, offset, least)| Progression { step, offset, least });
    let members = prop::collection::vec((progression, select(MEMBERS), select(TAILS), select(JOINTS)), 1..4);
    proptest!(seeded(300), |(mut members in members, layout in 0..3, opening in select(OPENINGS))| {
        let (least, count) = (members[0].0.least, members.len());
        members.iter_mut().filter(|_| layout > 0).for_each(|member| member.0.least = least);
        let mut answer = if layout == 2 { opening.replace('#', &least.to_string()) } else { String::new() };
        for (at, (it, member, tail, joint)) in members.iter().enumerate() {
            answer += if at == 0 { "" } else { joint };
            answer += &member.replace('@', &format!("{}k + {}", it.step, it.offset));
            let has_tail = layout == 0 || layout == 1 && at + 1 == count;
            answer += &if has_tail { tail.replace('#', &it.least.to_string()) } else { String::new() };
        }
        let naive = |Progression { step, offset, least }| {
            format!("n >= {} and n mod {step} = {}", step * least + offset, offset % step)
        };
        let meant = Vec::from_iter(members.iter().map(|member| naive(member.0))).join(" or ");
        let verdict = formula(&meant).verdict(&answer);
        prop_assert_eq!(verdict.status(), Correct, "{}: {}", answer, verdict.feedback);
    });
}

#[test]
fn a_form_after_and_says_more_of_the_same_number() {
    let twice_odd =
        ["n is of the form 2k and not of the form 4j", "n = 2k and n ≠ 4k", "n is even and of the form 4k + 2"];
    formula("n mod 4 = 2").grades(Correct, "", &twice_odd);
    formula("n mod 6 = 0").grades(Correct, "", &["n is of the form 2k and of the form 3j"]);
    formula("n mod 4 = 0 and n > 0").grades(Correct, "", &["n is positive and of the form 4k", "n = 4k, k ∉ {0}"]);
    formula("x = y").grades(Wrong, "x = 1, y = 1", &["x = y and the position is of the form (2k, 2k)"]);
    formula("n mod 6 = 0").grades(Unreadable, "", &["n = 2k and 3j", "of the form 2k and of the form 3j"]);
    formula("x = y").grades(Unreadable, "", &["x = y and (2k, 2k)", "x = y, 2k"]);
    formula("even(x) and even(y) and x < y").grades(Correct, "", &["x = 2j and y = 2k with j < k"]);
    let part = formula("n mod 7 in {0, 2}");
    part.grades(Correct, "", &["numbers of the form 7k and numbers of the form 7k + 2"]);
    part.grades(Correct, "", &["n = 7k + r where k ≥ 0 and (r = 0 or r = 2)"]);
    assert_eq!(part.verdict("the Grundy value is of the form 7k or 7k + 2").status(), Unreadable);
}

#[test]
fn a_letter_is_not_cut_from_what_is_said_of_it_and_a_variable() {
    for tail in ["k and x are positive integers", "k, x > 0", "k and x positive"] {
        for question in ["x < y and x > 0", "x <= y and x > 0"] {
            assert_eq!(formula(question).verdict(&format!("y = x + k where {tail}")).status(), Unreadable, "{tail}");
        }
    }
}

#[test]
fn an_index_is_not_taken_for_a_witness() {
    let digits = "bit(x, i) + bit(y, i) + bit(z, i)";
    let (losing, winning) = (formula("losing(Nim(x, y, z))"), formula("winning(Nim(x, y, z))"));
    for answer in ["For all i ≥ 0, @ is even", "for all i, @ = 2k", "for every i ≥ 0, @ is of the form 2k"] {
        losing.grades(Correct, "", &[&answer.replace('@', digits)]);
    }
    winning.grades(Unreadable, "could mean", &[&format!("for all i ≥ 0, {digits} is odd")]);
    winning.grades(Correct, "", &[&format!("{digits} = 2k + 1 for some i, where i ≥ 0")]);
    for answer in ["@ ≡ 0 (mod 2) for i = 0, 1, 2, ...", "@ = 2k, i ∈ ℕ", "for all i = 0, 1, ..., @ is even"] {
        assert_ne!(losing.verdict(&answer.replace('@', digits)).status(), Wrong, "{answer}");
    }
    let small = formula("'forall h in heaps: h < 2'\nfor: heaps in list");
    for answer in
        ["h ≤ 1, h ∈ heaps", "for h in heaps, h < 2", "for all h in heaps, h = 0 or 1", "if h in heaps, h < 2"]
    {
        assert_ne!(small.verdict(answer).status(), Wrong, "{answer}");
    }
    for answer in ["for all h in {x, y}, h = 2k", "for h in {x, y}, h is even"] {
        assert_ne!(formula("even(x) or even(y)").verdict(answer).status(), Correct, "{answer}");
    }
    let even =
        ["for all h in {x, y}, h = 2k", "forall h in {x, y}: h != 2k + 1", "(forall h in {x}: even(h)) and y = 2k"];
    formula("even(x) and even(y)").grades(Correct, "", &even);
    let twice = "there is no k ≥ 1 such that x = y + k, and there is no k ≥ 1 such that y = x + k";
    formula("x = y").grades(Correct, "", &[twice]);
    formula("n mod 4 != 0").grades(Correct, "", &["4k < n < 4(k + 1)", "n mod 4 = r for r = 1, 2, 3"]);
    formula("n mod 4 = 0").grades(Unreadable, "", &["n = 4k. We exclude k = 0.", "n = 4k for k = 0 or positive k > 0"]);
}

#[test]
fn denials_joined_by_or_are_not_quantified_apart() {
    let part = formula("bitand(x, y) = 0");
    let either = "bit(x, i) ≠ 1 or bit(y, i) ≠ 1";
    part.grades(Correct, "", &[&format!("({either}) for all i"), &format!("for every i, {either}")]);
    part.grades(Unreadable, "", &[&format!("{either} for all i"), &format!("{either} for i ≥ 0")]);
}

#[test]
fn and_binds_tighter_than_or_in_a_range_too() {
    let part = formula("losing(misere(Nim(x, y)))");
    part.grades(
        Correct,
        "",
        &["(a, b) where a = b and a ≥ 2, or a + b = 1", "{(a, b) : a = b and a ≥ 2 or a + b = 1}"],
    );
    part.grades(Correct, "", &["(x, y) = (0, 1), (1, 0) or (k, k) with k ≥ 2"]);
    formula("x = y").grades(Wrong, "x = 0, y = 1", &["(a, b) where a = b and a > 0, or a = 0"]);
    let residues = formula("n mod 7 in {0, 2}");
    residues.grades(Correct, "", &["n = 7k + r for k ≥ 0 and r = 0 or r = 2"]);
    let doubtful = [
        "n = 7k + r for r = 0 and r = 2",
        "n = 7k + r where r = 0, r = 2, or r = 7",
        "n = 7k or 7k + 2 for k even and k odd",
        "n ≡ r (mod 7) where r ≠ 1",
        "for each k ≥ 0, n = 7k and n = 7k + 2",
        "n = 7k or 7k + 2 where k is odd or even",
    ];
    residues.grades(Unreadable, "", &doubtful);
}

#[test]
fn what_is_said_of_a_letter_is_read_or_refused() {
    let sentences =
        ["Pick k ≥ 1.", "Let k = 1, 2, 3, etc.", "Let k be above 1.", "Let k = 2j + 1.", "Let k be an ordinal."];
    let part = formula("x = y");
    sentences.iter().for_each(|it| part.grades(Unreadable, "", &[&format!("{it} The losing positions are (k, k).")]));
    for rest in ["", ", since the second player can mirror"] {
        part.grades(Unreadable, "", &[&format!("(k, k), where k is any ordinal{rest}")]);
        part.grades(Correct, "", &[&format!("(k, k), where k is the number of coins{rest}")]);
    }
}

#[test]
fn the_value_of_a_last_case_is_no_member() {
    let parity = formula("n mod 2");
    parity.grades(Correct, "", &["0 if n = 2k for some k, or 1 otherwise", "1 if n = 2k + 1, or 0 otherwise"]);
    for answer in
        ["0 if n = 2k, or else 1", "0 if n = 0, 2k, 1 otherwise", "0 if n = 4k + r with r = 0, 2, 1 otherwise"]
    {
        assert_ne!(parity.verdict(answer).status(), Wrong, "{answer}");
    }
    let residues = "g(2k) = 0, g(2k + 1) = 1";
    parity.grades(Correct, "", &[&format!("Let k ≥ 0. {residues}"), &format!("Let k be an integer. {residues}")]);
    parity.grades(Unreadable, "", &[&format!("Let k ≥ 1. {residues}"), &format!("{residues} for k = 0")]);
}

#[test]
fn a_union_keeps_its_subject_and_its_denial() {
    formula("n mod 7 not in {0, 2}").grades(Correct, "", &["n ∉ {7k} ∪ {7k + 2}"]);
    formula("n mod 4 != 0").grades(Wrong, "At n = 1", &["n ∉ {4k} ∪ {4k + 1}"]);
    let part = formula("n mod 7 in {0, 2}");
    part.grades(Correct, "", &["n + 1 ∈ {7k + 1} ∪ {7k + 3}", "n ∈ {7k : k ≥ 0} ∪ {7k + 2 : k ≥ 0}"]);
    part.grades(Unreadable, "", &["n + 1 ∈ {7k + 1} or {7k + 2}"]);
    formula("n mod 4 < 2").grades(Unreadable, "could mean", &["n = 4k + r for some k, r < 2"]);
    formula("n mod 4 = 0").grades(Unreadable, "could mean", &["\\forall k \\ge 0: n = 4k"]);
    formula("x = y").grades(Correct, "", &["x = y = k, for any k"]);
    formula("x = y").grades(Unreadable, "", &["Let i ≥ 1. bit(x, i) = bit(y, i) for all i."]);
}

#[test]
fn a_range_counts_beside_what_its_letter_stands_for() {
    let bounded = [
        "n = 7k, where k is the number of rounds and k ≥ 1",
        "n = 7k (n is the number of counters, k is a positive integer)",
        "Let k be the number of rounds, k ≥ 1. n = 7k.",
        "Let k be a positive number of moves. n = 7k.",
        "n = 7k, where k is a single digit",
    ];
    let part = formula("n mod 7 = 0");
    part.grades(Unreadable, "", &bounded);
    part.grades(
        Correct,
        "",
        &["n = 7k, where k is the number of moves", "n = 7k, where k is the number of rounds, k ≥ 0"],
    );
    part.grades(Unreadable, "could mean", &["{n / n mod 7 = 0}", "n = 14k / n = 14k + 7"]);
    for lead in ["For every positive integer k we have", "It is false that", "Probably", "Misère"] {
        formula("n mod 2").grades(Unreadable, "", &[&format!("{lead} g(2k) = 0, g(2k + 1) = 1")]);
    }
    formula("n mod 2").grades(Correct, "", &["We have g(2k) = 0, g(2k + 1) = 1"]);
}
