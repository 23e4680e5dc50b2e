#version 450
// A function that nothing names is checked like any other.

float twice(float x) { float y[] = float[](x, x); return y[0] + y[1]; }
float twice(float x) { return 2.0 * x; } //~ error: already defined
int narrowed(float x) { return x; } //~ error: int
float outside(float x) { return y[0]; } //~ error: `y`

void main() {}
