title: Three heaps of your own
prompt: |
  In Nim a move takes any number of counters from one heap, and whoever takes the last counter wins. Your heaps have
  {{a}}, {{b}} and {{c}} counters.
source: A variation on Stat 155, homework 1
params: {a: 9..14, b: 17..22, c: 33..38}
parts:
  nim-sum:
    prompt: What is their nim-sum?
    ask: value
    of: a ⊕ b ⊕ c
    hint: Write the heaps in binary, one under another, and mark the columns with an odd number of 1s.
    solution: "{{a ⊕ b ⊕ c}}"
    wrong: ["{{(a ⊕ b ⊕ c) + 2}}"]
  move:
    prompt: Give the three heaps after a winning move.
    ask: move
    position: Nim(a, b, c)
    hint: Only one heap has a 1 in the leftmost odd column.
    solution: "({{a}}, {{b}}, {{a ⊕ b}})"
    wrong: ["({{a}}, {{b}}, {{b}})"]
