#version 450
//@ variant pattern: export_define=N_*
//@ variant call: export_define=N_CALL
//@ variant empty: export_define=N_EMPTY
//@ variant missing: export_define=N_GONE
//@[missing] error: no such macro
#define N_ONE 1
#define N_CALL(x) x     //~[call] error: it takes arguments
#define N_EMPTY         //~[empty] error: it is empty
#define N_OPEN N_CALL(
#define N_GONE 2
#undef N_GONE
void main() {}
