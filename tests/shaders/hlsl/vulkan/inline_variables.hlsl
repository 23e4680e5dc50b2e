//@ options: stage=frag target=vulkan1.2
//@ has: OpExecutionMode %main StencilRefReplacingEXT && OpExecutionMode %main EarlyFragmentTests
//@ has: OpExecutionMode %main DenormPreserve 32 && OpExecutionMode %main DenormPreserve 64
//@ count 1: OpExecutionMode %main OriginUpperLeft
//@ has: OpDecorate $reference BuiltIn FragStencilRefEXT && OpStore $reference %int_3
//@ has: OpDecorate %facing BuiltIn FrontFacing && %facing = OpVariable * Input
//@ has: OpDecorate %extra Location 4 && %extra = OpVariable * Output
//@ has: OpDecorate %items Binding 7 && OpDecorate %items DescriptorSet 2 && OpDecorate %items Restrict
//@ has: OpMemberDecorate %Item* 1 Offset 12 && OpMemberDecorateString %Item* 0 UserSemantic "first"
//@ has: OpDecorate %level Location 5 && OpDecorate %level Component 2 && BuiltIn SampleId
//@ count 1: OpDecorate %level Flat

[[vk::ext_builtin_output(/* FragStencilRefEXT */ 5014)]] static int reference;
[[vk::ext_storage_class(/* Input */ 1), vk::ext_decorate(/* BuiltIn */ 11, /* FrontFacing */ 17)]] static bool facing;
[[vk::ext_storage_class(/* Output */ 3), vk::ext_decorate(/* Location */ 30, 4)]] float extra;

struct Item {
    [[vk::ext_decorate_string(/* UserSemantic */ 5635, "first")]] float first;
    [[vk::ext_decorate(/* Offset */ 35, 12)]] float second;
};
[[vk::ext_decorate(/* Binding */ 33, 7), vk::ext_decorate(/* DescriptorSet */ 34, 2), vk::ext_decorate(/* Restrict */ 19)]]
RWStructuredBuffer<Item> items;

struct Pixel {
    [[vk::ext_decorate(/* Flat */ 14), vk::ext_decorate(/* Component */ 31, 2), vk::ext_decorate(30, 5)]] uint level : LEVEL;
};

void keep_denormals() {
    vk::ext_execution_mode(/* DenormPreserve */ 4459, 32);
    vk::ext_execution_mode(4459, 64);
}
void never_called() { vk::ext_execution_mode(/* Xfb */ 11); }
//@ lacks: Xfb

[[vk::spvexecutionmode(/* EarlyFragmentTests */ 9), vk::ext_capability(/* DenormPreserve */ 4464)]]
float main(Pixel pixel, [[vk::ext_decorate(11, /* SampleId */ 18)]] int sample_id : SAMPLE) : SV_Target {
    vk::ext_execution_mode(/* StencilRefReplacingEXT */ 5027);
    vk::ext_execution_mode(/* OriginUpperLeft */ 7);
    keep_denormals();
    reference = 3;
    extra = facing;
    return items[pixel.level + sample_id].second;
}
