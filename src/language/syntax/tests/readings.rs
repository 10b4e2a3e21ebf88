//! Each spelling, beside how it is read.

use pretty_assertions::assert_eq;

use super::{definition, game, implicit, names, scope};
use crate::language::syntax::{Scope, parse, parse_binders, parse_rule};
use crate::language::term::TermKind;
use crate::language::value::{Commas, Value};
use crate::tests::rows;

/// Each line is a text, then ` ⟶ ` and its reading unless it is printed as it was written.
fn assert_readings(scope: &Scope, table: &str) {
    let (mut found, mut expected) = (Vec::new(), Vec::new());
    for line in rows(table) {
        let (text, reading) = line.split_once(" ⟶ ").unwrap_or((line, line));
        found.push((text, parse(text, scope).map_or_else(|error| error.message, |term| term.to_string())));
        expected.push((text, reading.to_owned()));
    }
    assert_eq!(found, expected);
}

const READINGS: &str = r"
    # Numerals
    [022, 0b10110, (10110)_2, 10110₂, (10110)₂, 10110_{2}, 26_8, ２２] ⟶ [22, 22, 22, 22, 22, 22, 22, 22]
    [0.50, .125, 2.0] ⟶ [0.5, 0.125, 2]
    1606938044258990275541962092341162602522202993782792835301377
    omega^2·3 + \omega 2 + ω²4 ⟶ ω^2 * 3 + ω * 2 + ω^2 * 4
    [a1, E1, size] ⟶ [(1, 1), (5, 1), 7]

    # Precedence
    x = 0 or y = 0 and not z = 0 ⟶ x = 0 or (y = 0 and not (z = 0))
    x = 0 => y = 0 => z = 0 <=> true ⟶ (x = 0 implies y = 0 implies z = 0) iff true
    (x = 0 implies y = 0) implies z = 0
    n in x + 1..y xor z ⟶ n in x + 1..y ⊕ z
    x - (y - z) - n
    -x^2 * 2^-n ⟶ -x^2 * 2^(-n)
    2^3^n ⟶ 2^(3^n)
    x mod 5 ⊕ y % 6 = 0 ⟶ (x mod 5) ⊕ (y mod 6) = 0
    x mod 5 + y mod 6 ⟶ (x mod 5) + (y mod 6)
    n - n mod 6 ⟶ n - (n mod 6)
    n + 6 - n mod 6 ⟶ n + 6 - (n mod 6)
    2n mod 3 + 1 ⟶ ((2 * n) mod 3) + 1
    x ** y + x^{y} + x^2 + (-1)^n ⟶ x ** y + x ** y + x^2 + (-1)^n
    [0, 1, 2][n mod 3] + xs[0][1] ⟶ [0, 1, 2][n mod 3] + xs[0][1]
    if n = 0 then P else [P, N, N][n mod 3]
    S - {1} ∪ ∅ ⟶ S - {1} union {}
    1 + if x = 0 then 1 else 2 + 3 ⟶ 1 + (if x = 0 then 1 else 2 + 3)
    0 if even(n) else 1 if n = 1 else 2 ⟶ if even(n) then 0 else if n = 1 then 1 else 2

    # Products without a sign
    ceil(3(a - b)/2) ⟶ ceil(3 * (a - b) / 2)
    2n^2 + n(n + 1) + (a + b)(a - b) + (a + 1)n ⟶ 2 * n^2 + n * (n + 1) + (a + b) * (a - b) + (a + 1) * n
    2 \lfloor n/4 \rfloor + 2|x - y| ⟶ 2 * floor(n / 4) + 2 * abs(x - y)
    2^{n}(2m + 1) ⟶ 2^n * (2 * m + 1)
    \frac{n}{2}m ⟶ n / 2 * m

    # Comparisons and congruences
    0 < a <= b ⟶ 0 < a and a <= b
    0 < 2 n < 9 ⟶ 0 < 2 * n and 2 * n < 9
    x <= 2 y <= 4 x ⟶ x <= 2 * y and 2 * y <= 4 * x
    x = (2 y) = z ⟶ x = 2 * y and 2 * y = z
    n = 2\lfloor n/2 \rfloor > 0 ⟶ n = 2 * floor(n / 2) and 2 * floor(n / 2) > 0
    0 < x xor y < n ⟶ 0 < x ⊕ y and x ⊕ y < n
    y < x xor y < x ⟶ y < x ⊕ y and x ⊕ y < x
    z = x ⊕ y != 0 ⟶ z = x ⊕ y and x ⊕ y != 0
    n !in S or n!≡1 (mod 4) ⟶ n not in S or n mod 4 != 1
    x in {(1, 2)} or [x] in {1, [2]} or [x] in {} or [(1, 2)] = [] or start in {1, 2}
    forall p in {1, (1, 2)}: p in {(1, 2)}
    x ∉ S and x \not\in S ⟶ x not in S and x not in S
    4 | n or 3|n or 2|m || 5 ∤ n ⟶ 4 divides n or 3 divides n or 2 divides m or not (5 divides n)
    ||x| - |y|| < 1 ⟶ abs(abs(x) - abs(y)) < 1
    n = 1 mod 4 ⟶ n mod 4 = 1
    n = 5 (mod 4) ⟶ n mod 4 = 1
    n ≡ -1 (mod 4) ⟶ n mod 4 = (-1) mod 4
    n ≡ 0, 2 or 4 (mod 9) ⟶ n mod 9 in {0, 2, 4}
    n != 0 or 2 mod 7 and n > 0 ⟶ n mod 7 not in {0, 2} and n > 0
    x + y \equiv z + 1 \pmod{m} ⟶ (x + y) mod m = (z + 1) mod m
    x ≡ y + 1 mod 4 ⟶ x mod 4 = (y + 1) mod 4
    x \not\equiv y \mod 2 ⟶ x mod 2 != y mod 2
    n (mod 7) = 0 or n mod7 is 1 or n ≡ 2 (mod7) ⟶ n mod 7 = 0 or n mod 7 = 1 or n mod 7 = 2
    xor(x, y, mod(n, 7)) ⟶ x ⊕ y ⊕ (n mod 7)
    n/7 is an integer ⟶ floor(n / 7) = n / 7
    x = y mod 2
    x > 0 /\ n\ /\ 2 > 1/\omega ⟶ x > 0 and n / 2 > 1 / ω
    0 < 2 ^ n < 9 ⟶ 0 < 2^n and 2^n < 9
    0 < x ^ 2 < n ⟶ 0 < x^2 and x^2 < n
    n = 2^m > 1 ⟶ n = 2^m and 2^m > 1
    y <= x xor y < x ⟶ y <= x ⊕ y and x ⊕ y < x
    n <= x xor y < x ⟶ n <= x ⊕ y and x ⊕ y < x
    y <= x xor y <= x + y ⟶ y <= x ⊕ y and x ⊕ y <= x + y
    n/\ 2 <= n\,/\ m ⟶ n / 2 <= n / m
    x > 0/\ y > 0 /\ 2 > n ⟶ x > 0 and y > 0 and 2 > n
    even(n)/\ 2 < n ⟶ even(n) and 2 < n
    n /\ 2 ⟶ n / 2
    ω < ω ^ ω < x ⟶ ω < ω^ω and ω^ω < x
    x mod 2^3 ≡ x (mod 2) ⟶ (x mod 2^3) mod 2 = x mod 2
    x mod (2m) ≡ x (mod m) ⟶ (x mod (2 * m)) mod m = x mod m
    0 <= x xor y < x ⟶ 0 <= x ⊕ y and x ⊕ y < x
    (x mod 4) ≡ y (mod 3) ⟶ (x mod 4) mod 3 = y mod 3
    y mod 3 ≡ x mod 4 ⟶ (y mod 3) mod 4 = x mod 4
    x mod 4 ≡ y mod 4 ⟶ (x mod 4) mod 4 = y mod 4
    [1,500, 1, 000, 001,010] ⟶ [1, 500, 1, 0, 1, 10]
    x mod 4 = y mod 4 (mod 2) ⟶ (x mod 4) mod 2 = (y mod 4) mod 2
    Conway((n - 1)↑ + (n mod 2) + 2n/4 - (-n // 2)) ⟶ Conway((n - 1)↑ + (n mod 2) + (2 * n) / 4 + -(-n // 2))
    x (mod 5) = y (mod 3) or x mod 5 != y (mod 3) ⟶ x mod 5 = y mod 3 or x mod 5 != y mod 3
    (x mod 6) = y (mod 3) or x mod 6 ≡ y (mod 3) ⟶ (x mod 6) mod 3 = y mod 3 or (x mod 6) mod 3 = y mod 3
    x = 5 mod m ⟶ x = (5 mod m)
    n = 0 mod (m + 1) ⟶ n mod (m + 1) = (0 mod (m + 1))
    n = 1 mod size ⟶ n mod 7 = 1
    n = 2 or 3 mod size ⟶ n mod 7 in {2, 3}
    x = (5 mod 3)
    n is even and m is not odd ⟶ even(n) and not odd(m)
    x and y are both odd or x, y and z are multiples of 3 ⟶ (odd(x) and odd(y)) or (3 divides x and 3 divides y and 3 divides z)
    n + 1 is a power of two ⟶ power_of_two(n + 1)
    n is a Fibonacci number or n is a perfect square ⟶ fibonacci(n) or square(n)
    n is not divisible by 3 ⟶ not (3 divides n)
    Nim(x) is losing if and only if x = 0 ⟶ losing(Nim(x)) iff x = 0
    (x = 0) & odd(y) ⟶ x = 0 and odd(y)

    # Typography
    $x \oplus y \le 0$. ⟶ x ⊕ y <= 0
    \(\left\lceil \frac{x}{2} \right\rceil \in \{1, 2\}\) ⟶ ceil(x / 2) in {1, 2}
    \text{if } n \text{ is even then } \operatorname{mex}\{x\} \text{ else } 0 ⟶ if even(n) then mex(x) else 0
    \begin{cases} P, & \text{if } n = 1, \\ N & \text{otherwise.} \end{cases} ⟶ if n = 1 then P else N
    “（x – y） == 0” ⟶ x - y = 0
    ! (x != y) && TRUE ⟶ not (x != y) and true
    \min{(x, y)} + \max{\{x, y\}} + \max{xs} + \min\{x, y\} ⟶ min((x, y)) + max({x, y}) + max(xs) + min({x, y})
    \lfloor {n/3} \rfloor + count{(x, y)} + max({(x, y)}) ⟶ floor(n / 3) + count({(x, y)}) + max({(x, y)})
    2ᶻ ⟶ 2^z
    2ⁿ⁺¹ + x² + 𝑥₁ ⟶ 2^(n + 1) + x^2 + x1
    ⟨1, 2⟩ = <x, y> ⟶ (1, 2) = (x, y)
    POWER\_OF\_TWO(LEN(xs)) ⟶ power_of_two(count(xs))

    # The golden ratio
    [floor(phi * n), ⌊nφ⌋, \lfloor \varphi n \rfloor] ⟶ [floor(n * phi), floor(n * phi), floor(n * phi)]
    [floor(n*phi^2), ⌊nφ²⌋, floor(phi * n * phi)] ⟶ [floor(n * phi^2), floor(n * phi^2), floor(n * phi^2)]
    floor(|x - y| * phi) ⟶ floor(abs(x - y) * phi)
    floor(2 * phi * (n + 1)) ⟶ floor(2 * (n + 1) * phi)
    floor(floor(n * phi) * phi)
    floor(phi) ⟶ floor(1 * phi)

    # Binders
    ∀ p, q. ∃ r (p + q = r) ⟶ forall p, q: exists r: p + q = r
    forall p, q < 5: p = q ⟶ forall p < 5: forall q < 5: p = q
    forall k in nat, c, d in ordinal: k = c ⟶ forall k: forall c, d in ordinal: k = c
    forall g, h in position: move(g, h) implies star = 0
    exists k <= n: k = 1
    exists k in 0..n: k = 1
    exists k <= ω: k = 1 ⟶ exists k <= ω: k = 1
    exists (u, (v, t)) in S: u = v
    exists k <= n/2: k = 1 ⟶ exists k <= n / 2: k = 1
    forall j < ω^2: exists k <= j: k = 1 ⟶ forall j < ω^2: exists k <= j: k = 1
    forall k >= ω: k > 0 ⟶ forall k in ordinal: k >= ω implies k > 0
    [least k > j: k = 1 for j in {ω}] ⟶ [(least k in ordinal: k > j and k = 1) for j in {ω}]
    forall j < ω: exists k > j: k = 1 ⟶ forall j < ω: exists k: k > j and k = 1
    forall j < ω^2: exists k: k > j and k = 1
    forall j < ω^2: exists k > l(2, 1, j): k = 1 ⟶ forall j < ω^2: exists k in ordinal: k > l(2, 1, j) and k = 1
    exists k > min(3, ω): k = 1 ⟶ exists k in ordinal: k > min(3, ω) and (k < ω or min(3, ω) >= ω) and k = 1
    ∃k (n = 2k) → n = 0 ⟶ (exists k: n = 2 * k) implies n = 0
    ∀j ∃k (j = 2k) = false ⟶ (forall j: exists k: j = 2 * k) = false
    ∀k (k + j >= 0) for all j ⟶ forall k, j: k + j >= 0
    least k (k > 3) + 1 ⟶ (least k: k > 3) + 1
    forall x < 5, y < x: true ⟶ forall x < 5: forall y < x: true
    forall k < 5, n < 5: true ⟶ forall k < 5: forall n < 5: true
    ∃k (2k) = n ⟶ exists k: 2 * k = n
    ∀k (even(k)) != odd(k) ⟶ forall k: even(k) != odd(k)
    ¬∃k (n = 2k) ∧ n > 3 ⟶ not (exists k: n = 2 * k) and n > 3
    ∀j ∃k (j = k) ↔ ∃j, k (n = j + k) ⟶ (forall j: exists k: j = k) iff (exists j, k: n = j + k)
    ∀k (k > 0) → (k > n) ⟶ forall k: k > 0 implies k > n
    ∀j ∃k (k > j) ∧ k > 0 ⟶ forall j: exists k: k > j and k > 0
    ∀j ∃i, k (k > j + i) ∧ k > 0 ⟶ forall j: exists i, k: k > j + i and k > 0
    ∀j ∃k ∈ {1, 2} (j = k) → n = 1 ⟶ (forall j: exists k in {1, 2}: j = k) implies n = 1
    ∃k (n = 2k) → n = 4k for some k ⟶ (exists k: n = 2 * k) implies (exists k: n = 4 * k)
    ∃k (n = 2k) → n in {k for k in 0..3} ⟶ (exists k: n = 2 * k) implies n in {k for k in 0..3}
    ∃k (n = 2k) → n = (least k: k > 1) ⟶ (exists k: n = 2 * k) implies n = (least k: k > 1)
    ∃k (n = 2k) ∧ (∃k (n = 3k)) ∧ k > 3 ⟶ exists k: n = 2 * k and (exists k: n = 3 * k) and k > 3
    ∃k (n = 2k) → ∃j ∈ ℕ, k ∈ ℕ: n = k ⟶ (exists k: n = 2 * k) implies (exists j, k: n = k)
    ∃k (n = 2k) → ∃k ∈ {1} (n = k) ⟶ (exists k: n = 2 * k) implies (exists k in {1}: n = k)
    ∃k (n = 2k) → ∃(j, k) ∈ S: n = k ⟶ (exists k: n = 2 * k) implies (exists (j, k) in S: n = k)
    ∃k (n = 2k) → n in [k for (j, k) in S] ⟶ (exists k: n = 2 * k) implies n in [k for (j, k) in S]
    ∃k (n = 2k) ∧ ∃k ∈ 1..k: n = k ⟶ exists k: n = 2 * k and (exists k in 1..k: n = k)
    ∃k (n = 2k) ∧ ∃j < k, k ∈ S: n = k ⟶ exists k: n = 2 * k and (exists j < k: exists k in S: n = k)
    ∃k (n = 2k) ∧ n in [k for k in 1..k] ⟶ exists k: n = 2 * k and n in [k for k in 1..k]
    ∃k (n = 2k) ∧ n in [k for j in 1..k for k in S] ⟶ exists k: n = 2 * k and n in [k for j in 1..k for k in S]
    ∀i ∃(j, k) ∈ {(1, 2)} (k = i) ∨ j = 1 ⟶ forall i: exists (j, k) in {(1, 2)}: k = i or j = 1
    ∀j ∃k ∈ {1, n} (j = k) → n = 1 ⟶ (forall j: exists k in {1, n}: j = k) implies n = 1
    exists k < 5, k > 10: true ⟶ exists k < 5: k > 10 and true
    forall j > 0, k in 1..n, j < k, j != 2: k > 1 ⟶ forall j: j > 0 implies (forall k in 1..n: j < k implies j != 2 implies k > 1)
    exists k in ℤ, k < 0: true ⟶ exists k: (k < 0 and true) or (-k < 0 and true)
    ∀j ∃k ∈ sorted(j, 2) (j = k) → n = 1 ⟶ (forall j: exists k in sorted(j, 2): j = k) implies n = 1
    least k < 9, k > n: true ⟶ least k < 9: k > n and true
    0 <= 3 ⊕ x <= 7 ⟶ 0 <= 3 ⊕ x and 3 ⊕ x <= 7
    n is divisible by 1 + x ⟶ 1 + x divides n
    (if ∃x (n = 2x) → n = 0 then x else 0) = 1 ⟶ (if (exists x: n = 2 * x) implies n = 0 then x else 0) = 1
    [∃x (n = 2x) → n = 0, x = 1] = S ⟶ [(exists x: n = 2 * x) implies n = 0, x = 1] = S
    ∃k (n = 2k) ∧ losing(Chomp(2xk)) ⟶ exists k: n = 2 * k and losing(Chomp([k] * 2))
    ∀j ∃k (j = k) ∧ j > 0 ⟶ forall j: (exists k: j = k) and j > 0
    ∃k: (n = 2k) → n = 0 ⟶ exists k: n = 2 * k implies n = 0
    n in {1..5} or n in [1..5] ⟶ n in 1..5 or n in sorted(1..5)
    S in {(1..5)} or S in [(1..5), 7]
    forall T in {1..2, 1..3}: n in T ⟶ forall T in {(1..2), (1..3)}: n in T
    x = (0 xor y) = 0 ⟶ x = 0 ⊕ y and 0 ⊕ y = 0
    2^\mathrm{n + 1} ⟶ 2^(n + 1)
    for all k >= 1: k > 0 ⟶ forall k: k >= 1 implies k > 0
    there is k \in \mathbb{N} such that n = k ⟶ exists k: n = k
    n = 0 or n = 4k + j for some k > 0, j < 2 ⟶ n = 0 or (exists k: k > 0 and (exists j < 2: n = 4 * k + j))
    n = 7k - 1, for some integer k ⟶ exists k: n = 7 * k - 1 or n = 7 * -k - 1
    exists positive integer k in ℤ: k = n ⟶ exists k: k > 0 and k = n
    exists natural number k in Z: k = n ⟶ exists k: k = n
    forall integer k in ℕ: k >= 0 ⟶ forall k: k >= 0
    forall natural k < 5: k >= 0 ⟶ forall k < 5: k >= 0
    forall natural k in 1..n: k >= 0 ⟶ forall k in 1..n: k >= 0
    forall natural k < n: k >= 0 ⟶ forall k: k < n implies k >= 0
    exists natural k in x..3: k = x ⟶ exists k: k in x..3 and k = x
    exists natural k > ω: true ⟶ exists k: k > ω and true
    n mod (m+1) = 0 mod (m+1) ⟶ (n mod (m + 1)) mod (m + 1) = (0 mod (m + 1))
    forall natural numbers j, k < n: j = k ⟶ forall j: j < n implies (forall k: k < n implies j = k)
    forall natural j, k > 2: j = k ⟶ forall j: j > 2 implies (forall k: k > 2 implies j = k)
    n mod 4 = 5 mod 4 ⟶ (n mod 4) mod 4 = 1
    ∀ k ∈ ℤ: k^2 >= 0 ⟶ forall k: k^2 >= 0 and (-k)^2 >= 0
    n = 2^k for some integer k >= 0 ⟶ exists k: k >= 0 and n = 2^k
    n = 2k for some positive integer k ⟶ exists k: k > 0 and n = 2 * k
    bit(x, i) = 0 for all i ⟶ forall i: bit(x, i) = 0
    1 + least k: k > n ⟶ 1 + (least k: k > n)
    {(u, v) for u in S for (v, t) in xs if u = 2k for some k} ⟶ {(u, v) for u in S for (v, t) in xs if (exists k: u = 2 * k)}
    sum(k for k in 1..n if (exists q in S: near(q, k)))
    [l + sum for l in S for sum in S]

    # Games
    [chomp(3x5), Chomp(3 × 5), Chomp(3 x 5), Chomp(3X5)] ⟶ [Chomp(3x5), Chomp(3x5), Chomp(3x5), Chomp(3x5)]
    [Chomp(2xn), Chomp(m × ω), Chomp(2x), Chomp(2x1)] ⟶ [Chomp([n] * 2), Chomp([ω] * m), Chomp(2 * x), Chomp(2 * x1)]
    [Octal[.07](n), Octal[4.7], Octal[0·770]] ⟶ [Octal[0.07](n), Octal[4.7], Octal[0.77]]
    Subtraction[1..m](n) + Subtraction[{1, 2}](x, y) + BOXES(1, 2) ⟶ Subtraction[1..m](n) + Subtraction[{1, 2}](x, y) + Boxes(1, 2)
    c_1 in {start} ⟶ c1 in {start}
    period(Kayles) + L(1, 2) + l(1, 2, top)
    misère(Rook(h8)) ⟶ misere(Rook((8, 8)))
    ±1 < canonical(x) - 1/2* ⟶ {1 | -1} < canonical(x) - (1 / 2*)
    canonical(x) in {-1↑, -(1↑), 1* - 1, 2 * -1, 2*n} ⟶ canonical(x) in {-1↑, -(1↑), 1* - 1, 2 * -1, 2 * n}
    canonical(Conway(2·3)) = 2 \cdot 3 ⟶ canonical(Conway(2(3))) = 2 * 3
    canonical(Conway(1) + Nim(2*n)) = x + -1*n ⟶ canonical(Conway(1) + Nim(2 * n)) = x + -1 * n
    Maze(c1, 12, in) + Rook(c1) ⟶ Maze(c1, 12, in) + Rook((3, 1))
";

#[test]
fn each_spelling_is_read_as_it_is_meant() {
    assert_readings(&scope(), READINGS);
    let binders = parse_binders("p, q < ω^2, k, g in position", &scope()).unwrap();
    assert_eq!(Commas(&binders).to_string(), "p < ω^2, q < ω^2, k in position, g in position");
    let position = parse("Maze(12)", &scope()).unwrap();
    assert_eq!(*position.kind().children()[0].kind(), TermKind::Literal(Value::Node("12".into())));
}

#[test]
fn rules() {
    for rule in [
        "n - 1",
        "0 if n > 0",
        "(k, x - k) for k in 1..x if k != 2 if odd(k)",
        "if n > 0 then k else 0 for k in S if (if k = 0 then true else false) for j in 1..k",
    ] {
        let (target, clauses) = parse_rule(rule, &scope()).unwrap();
        let clauses: String = clauses.iter().map(|clause| format!(" {clause}")).collect();
        assert_eq!(rule, format!("{target}{clauses}"));
    }
    let (_, clauses) = parse_rule("n - k for k in 1..n if k = 2^j for some j", &scope()).unwrap();
    assert_eq!(clauses[1].to_string(), "if (exists j: k = 2^j)");
}

#[test]
fn a_game_with_parameters_prints_as_the_same_game() {
    let up = crate::language::eval::evaluate(
        &parse("1↑", &Scope { game_values: true, ..Scope::default() }).unwrap(),
        &[],
        &crate::meter::Meter::standard(),
    );
    let scope = Scope { constants: vec![("a".into(), Value::Int(-3)), ("g".into(), up.unwrap())], ..Scope::default() };
    assert_readings(&scope, "Conway((a - 1)↑ - a - g) ⟶ Conway((-3 - 1)↑ + -(-3) + -(1↑))");
}

#[test]
fn what_becomes_an_implicit_variable() {
    let cases = [
        ("a1 != w + l + count", "a1 w l count"),
        ("N(N + 1) = P", "N P"),
        ("outcome(Nim(x)) = P iff x = 0", "x"),
        ("outcome(Nim(N)) = N iff N > 0", "N"),
        ("outcome(Nim(N)) in {N, P}", "N"),
        ("losing(Maze(start) + Nim(n) + Rook(a1) + Chomp(3x5))", "n"),
        ("exists v in {start, c1}: losing(Maze(v))", ""),
        ("losing(Nim(start))", "start"),
    ];
    for (text, variables) in cases {
        assert_eq!(parse(text, &implicit()).unwrap().free_variables(), names(variables), "{text}");
    }
}

#[test]
fn a_letter_among_outcomes_is_an_outcome() {
    let term = parse("outcome(Nim(N, P)) not in {P, N}", &implicit()).unwrap();
    assert!(term.kind().children()[0].kind().children()[1].is_closed());
}

#[test]
fn declared_names_hide_built_in_ones() {
    let scope = Scope { variables: names("l square a1 w N phi"), w_is_omega: true, ..scope() };
    assert_eq!(parse("l(l + square) + a1 + w + N + phi", &scope).unwrap().free_variables(), scope.variables);
    let scope = Scope { symbols: vec![("losing".into(), 1), ("L".into(), 1)], w_is_omega: true, ..Scope::default() };
    assert!(matches!(parse("Losing(L(w))", &scope).unwrap().kind(), TermKind::Symbol(..)));
    assert_readings(&scope, "l(1, 0, w) ⟶ l(1, 0, ω)");
}

#[test]
fn a_declared_game_hides_a_built_in_game_in_any_letter_case() {
    let games = ["kayles", "subtraction", "Fibonacci"].map(|name| game(name, "n", "")).into();
    let scope = Scope { games, definitions: vec![definition("nim", "n", "n", &[])], ..Scope::default() };
    let readings = "
        [Kayles(1), KAYLES(1), period(Kayles)] ⟶ [kayles(1), kayles(1), period(kayles)]
        [Subtraction[1](2), fibonacci(1), Nim(1), nim(1)]";
    assert_readings(&scope, readings);
}

#[test]
fn kayles_is_its_octal_game() {
    assert_eq!(parse("Kayles(3)", &scope()), parse("Octal[0.77](3)", &scope()));
}
