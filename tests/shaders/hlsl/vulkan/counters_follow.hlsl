//@ options: shift=u=30
//@ variant plain:
//@ variant shifted: auto_shift
//@ has: OpDecorate %wrapped DescriptorSet 1 && OpDecorate %wrapped_counter DescriptorSet 1
//@ has: OpDecorate %apart DescriptorSet 3
//@[plain] has: OpDecorate %loose Binding 0 && OpDecorate %loose_counter Binding 1
//@[shifted] has: OpDecorate %loose Binding 30 && OpDecorate %loose_counter Binding 31
//@ has: OpDecorate %placed_counter Binding 7
cbuffer Wrapper : register(b5, space1) { AppendStructuredBuffer<uint> wrapped; }
cbuffer Other : register(b0, space2) { Buffer<uint> apart : register(space3); }
AppendStructuredBuffer<uint> loose;
[[vk::binding(6), vk::counter_binding(7)]] AppendStructuredBuffer<uint> placed;

[numthreads(1, 1, 1)]
void main() {
    wrapped.Append(apart[0]);
    loose.Append(1);
    placed.Append(2);
}
