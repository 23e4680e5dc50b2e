template<int N> struct Deeper { Deeper<N + 1> inner; }; //~ error: 2000
Deeper<0> start;

[numthreads(1, 1, 1)]
void main() {}
