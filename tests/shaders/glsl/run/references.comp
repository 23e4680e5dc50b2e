#version 450
//@ options: target=vulkan1.2
//@ buffer 0: &1
//@ buffer 1: 1 2 3 4 5 6 7 8
//@ expect 1: 1 2 3 4 5 6 7 9
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#include "check.h"
layout(buffer_reference) buffer Word;
layout(buffer_reference, buffer_reference_align = 8) buffer Three { uint a, b, c; };
layout(buffer_reference, buffer_reference_align = 4) buffer Word { uint value; };
layout(binding = 0) buffer Root { Word first; };
const int FOLDED[int(uint64_t(Word(Three(2ul))))] = { 1, 2 };
#define SIZE_OF(Type) uint(uint64_t(Type(uint64_t(0)) + 1))
shared uint one_for_each_byte[SIZE_OF(Three) + SIZE_OF(Word)];
const int64_t DISTANCE = Word(40ul)[2] - Word(16ul);
void main() {
    CHECK(one_for_each_byte.length() == 20 && DISTANCE == 8l);
    Word word = first;
    CHECK(word[2].value == 3u && (1 + word).value == 2u);
    word++;
    word += 3;
    CHECK(word.value == 5u && (word - opaque(1)).value == 4u && word[-4].value == 1u);
    CHECK(word - first == 4l && first - word == -4l);
    CHECK(Three(first)[1].a == 5u);
    CHECK(Word(uvec2(word)).value == 5u && Word(uint64_t(word) + 4).value == 6u);
    first[7].value = 7u + FOLDED.length();
}
