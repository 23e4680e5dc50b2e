#version 450
layout(binding = 0) buffer B { float result; };
void set(out float x) { x = 1.0; }
void main() {
    float never;
    result = never; //~ warning: `never` is read before it is given a value
    result = never;
    float sum;
    sum += 1.0; //~ warning: `sum` is read before

    float by_call, in_branch, last_round;
    vec2 in_parts;
    set(by_call);
    if (result > 0.0) in_branch = 1.0;
    in_parts.x = 1.0;
    for (int i = 0; i < 2; i++) {
        if (i > 0) result += last_round;
        last_round = result;
    }
    result += by_call + in_branch + in_parts.x;
}
