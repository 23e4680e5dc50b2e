template<int N> void next() { next<N + 1>(); }  //~ error: more than 20000 instances of templates

[numthreads(1, 1, 1)]
void main() { next<0>(); }
