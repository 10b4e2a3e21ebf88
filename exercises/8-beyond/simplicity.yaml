title: The simplicity rule
prompt: |
  In a partisan game, Left and Right have different moves. `{a, b | c}` is the game in which Left can move to `a` or `b`, and
  Right to `c`. If all the options are numbers, and each of Left's is less than each of Right's, the game equals the simplest
  number that lies strictly between them: the integer nearest to 0 if there is one, or else the fraction whose denominator is
  the smallest power of two.

  A player who cannot move loses. So Left wins a positive number whoever starts, Right wins a negative one, and the second
  player wins 0. A sum of such games equals the sum of their numbers.
source: John Conway, On Numbers and Games (1976)
parts:
  open:
    prompt: Which number is `{1/2 | }`?
    ask: value
    of: "canonical(Conway({1/2 | }))"
    solution: "1"
    wrong: ["3/2"]
  between:
    prompt: Which number is `{1/8 | 9/16}`?
    ask: value
    of: "canonical(Conway({1/8 | 9/16}))"
    solution: "1/2"
    wrong: ["11/32"]
  negative:
    prompt: Which number is `{-3, -5/4 | -1, 2}`?
    ask: value
    of: "canonical(Conway({-3, -5/4 | -1, 2}))"
    solution: "-9/8"
    wrong: ["-1"]
  halves:
    prompt: Who wins the sum `1/2 + 1/2 - 1`?
    ask: outcome
    position: Conway(1/2 + 1/2 - 1)
    solution: second player
    wrong: [Left]
