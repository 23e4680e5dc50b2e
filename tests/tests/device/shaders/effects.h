// Functions with side effects, in what GLSL and HLSL have in common.

// A digit for each call of `note`, in order.
PRIVATE int notes;
PRIVATE int shared_value;

int note(int digit) { notes = 10 * notes + digit; return digit; }
bool note_if(int digit, bool value) { note(digit); return value; }
int digits(int x, int y, int z) { return 100 * x + 10 * y + z; }
int bump(inout int x) { return ++x; }

void set_both(out int x, out int y) { x = 7; y = 2; }
void exchange(inout int x, inout int y) { int t = x; x = y; y = t; }
void double_then_add(inout int x, int y) { x *= 2; x += y; }
int write_then_read_other(inout int x, inout int y) { x += 5; return y; }
int write_then_read_global(inout int x) { x += 5; return shared_value; }
void write_global_too(inout int x) { shared_value = 99; x += 1; }
int write_global_then_read(int x) { shared_value = 99; return x; }
int spoil_copy(int x) { x = 99; return x; }
void turn(inout ivec2 v) { v = ivec2(v.y, -v.x); }
void halve(out float x, int y) { x = float(y) / 2.0; }
void produce(out int x, int y) { x = y; }

struct Pair { int first; int rest[2]; };
void rotate_from(inout Pair to, Pair from) { to.first = from.rest[1]; to.rest[0] = from.first; to.rest[1] = from.rest[0]; }
void reverse_from(out int to[3], int from[3]) { for (int i = 0; i < 3; i++) to[i] = from[2 - i]; }
void stop_early(inout int x, int limit) { for (;;) { if (x >= limit) return; x += 3; } }
