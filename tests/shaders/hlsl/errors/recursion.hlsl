int forever(int x) { return forever(x); }       //~ error: `forever` is called recursively
int undefined();

[numthreads(1, 1, 1)]
void main() { forever(undefined()); }           //~ error: `undefined` is called but never defined
