// The centre of a texel of a level.
vec3 at(ivec3 texel, int level) { return (vec3(texel) + 0.5) / float(8 >> level); }

// The corner that a texel shares with the next ones, in level 0.
vec2 corner(ivec3 texel) { return (vec2(texel.xy) + 1.0) / 8.0; }

// A direction just off the centre of a cube's face.
vec3 face(int number) {
    vec3 direction = vec3(0.01, 0.01, 0.01);
    direction[number / 2] = number % 2 == 0 ? 1.0 : -1.0;
    return direction;
}

// The change of a coordinate from pixel to pixel that selects a level.
float slope(int level) { return float(1 << level) / 8.0; }
