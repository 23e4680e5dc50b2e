typedef vk::integral_constant<uint, 8> Eight;
typedef vk::SpirvOpaqueType</* OpTypeArray */ 28, float, Eight> Row;
typedef vk::SpirvType<21, 4, 4, 32, 0> Bare;            //~ error: `vk::SpirvType` takes an opcode, a size
typedef vk::Literal<uint> NoConstant;                   //~ error: takes a `vk::integral_constant`
typedef vk::integral_constant<float, 1> NoInteger;      //~ error: takes an integer or `bool` type
typedef vk::SpirvType<22, 8, 8, vk::Literal<vk::integral_constant<uint, 32> > > Wide; //~ warning: in a buffer is 4, not 8
static Eight stored;                                    //~ error: only stands for an operand
[[vk::ext_storage_class(77)]] static float nowhere;     //~ error: SPIR-V has no storage class 77
[[vk::ext_builtin_output(1)]] static float size = 1;    //~ error: cannot have an initializer
[[vk::ext_decorate(11, 0)]] static float4 position;     //~ error: needs a storage class
[[vk::ext_decorate(19)]] float loose;                   //~ error: it cannot be decorated
[[vk::ext_decorate]] static float bare;                 //~ error: takes a number and its operands
[[vk::ext_builtin_input(24)]] static uint3 groups;
void helper([[vk::ext_decorate(19)]] float x) {}        //~ error: only if it has a semantic
[[vk::ext_instruction(/* OpTypeBool */ 20)]] bool declare();

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    Row row;
    row + row;                                          //~ error: SpirvOpaqueType<28, float, integral_constant<uint, 8>>
    groups.x = 1;                                       //~ error: cannot
    declare();                                          //~ error: a call can declare only
    vk::ext_execution_mode(4459, id);                   //~ error: a literal operand must be a constant
    vk::ext_execution_mode_id(/* LocalSizeId */ 38, 1, 1, 1); //~ error: comes from `[numthreads(…)]`
}
