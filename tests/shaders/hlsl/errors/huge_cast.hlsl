struct Huge { float numbers[60000][60000]; };

[numthreads(1, 1, 1)]
void main() { Huge huge = (Huge)1; }            //~ error: more than 2000000 parts
