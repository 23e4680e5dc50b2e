#version 460
//@ variant tolerated:
//@ variant refused: define=PLAIN_READ
//@[tolerated] lacks: OpDecorate %sums NonReadable
//@[tolerated] lacks: OpMemberDecorate %Sums 0 NonReadable
//@[tolerated] has: OpMemberDecorate %Sums 1 NonReadable
//@[tolerated] lacks: OpMemberDecorate %Peaks * NonReadable
layout(binding = 0) writeonly buffer Sums { float total[4]; float last; } sums;
layout(binding = 1) buffer Peaks { writeonly float peak; writeonly float count; };

void increment(inout float value) { value++; }

void main() {
    sums.total[gl_LocalInvocationIndex] += 1.0; //~ warning: `writeonly`, but is read
    peak = max(peak, 2.0); //~ warning: `writeonly`, but is read
    increment(count); //~ warning: `writeonly`, but is read
    sums.last = 3.0;
#ifdef PLAIN_READ
    peak = sums.last; //~[refused] error: cannot be read
    peak = sums.total[0]; //~[refused] error: cannot be read
#endif
}
