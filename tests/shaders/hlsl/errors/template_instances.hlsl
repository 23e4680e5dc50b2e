template<typename T> T twice(T x) { return x + x; }
float plain(float x) { return x; }

template<> int twice<float>(int x) { return 0; } //~ error: `twice` has no instance with this signature
template float twice(int);                       //~ error: `twice` has no instance with this signature
template float plain(float);                     //~ error: `plain` is not a template
template float missing(float);                   //~ error: `missing` is not declared

[numthreads(1, 1, 1)]
void main() {}
