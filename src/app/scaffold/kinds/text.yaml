title: In your own words
prompt: Explain why the second player wins Nim from two equal heaps.
# A person marks this kind: see `bouton grade --format marking`.
ask: text
points: 2
