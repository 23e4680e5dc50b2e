// Checks that run on the device, in GLSL and HLSL. See docs/testing.md.
#ifndef CHECK_H
#define CHECK_H

// Two words for each line: one is set when a check there holds, the other when one fails. Word 0 stays zero.
#ifdef VULKAN
layout(set = 3, binding = 0) buffer CheckVerdicts { uint check_verdicts[]; };
#define CHECK_EQ(a, b) CHECK((a) == (b))
#else
[[vk::binding(0, 3)]] RWStructuredBuffer<uint> check_verdicts;
#define CHECK_EQ(a, b) CHECK(all((a) == (b)))
#endif

void check_line(int number, bool holds) { check_verdicts[2 * number + (holds ? 0 : 1)] = 1u; }
void check_fail(int number) { check_line(number, false); }

#define CHECK(condition) check_line(__LINE__, condition)
#define CHECK_NEAR(a, b) CHECK(distance(a, b) <= 1e-3 * (1.0 + length(b)))
#define UNREACHABLE() check_fail(__LINE__)

// The value of a number, vector or matrix, which no compiler can know before the shader runs.
#define opaque(x) (check_verdicts[0] == 0u ? (x) : (x) - (x))

#endif
