#define TINT 0.25
const uint ROUNDS = 3;
