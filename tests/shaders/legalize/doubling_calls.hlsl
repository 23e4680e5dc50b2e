//@ options: stage=comp
//@ error: inlining this function copies more than 500000 instructions
#define TWICE(name, inner) void name(RWBuffer<uint> b) { inner(b); inner(b); }
#define FOUR(name, inner) TWICE(name##a, inner) TWICE(name##b, name##a) TWICE(name##c, name##b) TWICE(name, name##c)
RWBuffer<uint> words;
void f0(RWBuffer<uint> b) { b[0] = 1; }
FOUR(f1, f0) FOUR(f2, f1) FOUR(f3, f2) FOUR(f4, f3) FOUR(f5, f4)
FOUR(f6, f5) FOUR(f7, f6) FOUR(f8, f7) FOUR(f9, f8) FOUR(f10, f9)
[numthreads(1, 1, 1)] void main() { f10(words); }
