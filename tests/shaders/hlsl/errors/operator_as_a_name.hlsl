//@ options: stage=comp
[numthreads(1, 1, 1)]
void main() { int operator = 1; }   //~ error: expected `;`
