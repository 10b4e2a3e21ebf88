title: Three cards that make fifteen
prompt: |
  Nine cards, numbered 1 to 9, lie face up. The players take one each in turn. The first to hold three cards that add up
  to 15 wins, and if the cards run out before that, the game is drawn.

  `Cards(me, you)` is the position in which the player to move holds the set `me`, and the other player holds `you`.
source: Folklore
define:
  fifteen(s): "exists a, b, c in s: a < b < c and a + b + c = 15"
games:
  Cards:
    position: [me, you]
    moves:
      - to: "(you, me union {c}) for c in 1..9 if c not in me and c not in you"
        say: take {{c}}
    lost-if: fifteen(you)
    drawn-if: count(me) + count(you) = 9
hint: Lay the cards out as a magic square.
parts:
  start:
    prompt: What is the result of best play from the start?
    ask: outcome
    position: Cards({}, {})
    solution: draw
    wrong: [first player]
  replies:
    prompt: The first player takes the 5. Which cards can the second player take, and still not lose?
    ask: value
    of: "{c for c in 1..9 if c != 5 and drawn(Cards({5}, {c}))}"
    points: 2
    solution: 2, 4, 6, 8
    wrong: ["1, 3, 7, 9"]
  punish:
    prompt: You hold the 5, your opponent has taken the 1, and it is your turn. Give a winning move, as in `take 9`.
    ask: move
    position: Cards({5}, {1})
    solution: take 2
    wrong: [take 9]
