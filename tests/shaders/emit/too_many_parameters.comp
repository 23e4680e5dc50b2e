#version 450
#define P4(p) int p##a, int p##b, int p##c, int p##d
#define P16(p) P4(p##a), P4(p##b), P4(p##c), P4(p##d)
#define P64(p) P16(p##a), P16(p##b), P16(p##c), P16(p##d)
#define FOUR(x) x, x, x, x
//@ options: optimize=none
void wide(P64(a), P64(b), P64(c), P64(d)) {} //~ error: at most 255 parameters
void main() { wide(FOUR(FOUR(FOUR(FOUR(1))))); }
