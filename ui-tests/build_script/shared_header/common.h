const float PI = 3.14159
const float TAU = 2 * PI;
