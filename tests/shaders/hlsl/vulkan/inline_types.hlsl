//@ options: target=vulkan1.2
//@ has: OpCapability Int8 && OpCapability DeviceGroup && OpExtension "SPV_KHR_device_group"
//@ lacks: OpCapability RayQueryKHR
#include "check.h"

template<uint N> using Word = vk::Literal<vk::integral_constant<uint, N> >;
using byte = vk::SpirvType</* OpTypeInt */ 21, 1, 1, Word<8>, Word<0> >;
using byte4 = vk::SpirvType</* OpTypeVector */ 23, 4, 4, byte, Word<4> >;
template<typename T, uint N>
using Row [[vk::ext_capability(/* DeviceGroup */ 4437), vk::ext_extension("SPV_KHR_device_group")]] =
    vk::SpirvOpaqueType</* OpTypeArray */ 28, T, vk::integral_constant<uint, N> >;
[[vk::ext_capability(/* RayQueryKHR */ 4472)]] typedef vk::SpirvOpaqueType</* OpTypeRayQueryKHR */ 4472> Unused;

[[vk::ext_instruction(/* OpConstant */ 43)]] byte literal([[vk::ext_literal]] uint value);
[[vk::ext_instruction(/* OpUConvert */ 113)]] uint widen(byte value);
[[vk::ext_instruction(/* OpIAdd */ 128)]] byte add(byte a, byte b);
[[vk::ext_instruction(/* OpBitcast */ 124)]] byte4 split(uint word);
[[vk::ext_instruction(/* OpVectorExtractDynamic */ 77)]] byte pick(byte4 whole, uint position);
template<typename T> [[vk::ext_instruction(/* OpCompositeConstruct */ 80)]] Row<T, 2> pair(T first, T second);
[[vk::ext_instruction(/* OpCompositeExtract */ 81)]] float at(Row<float, 2> row, [[vk::ext_literal]] uint position);

struct Packed { byte low, high; uint rest; };
//@ buffer 0: u8 200 100 0 0 u32 7
//@ expect 0: u8 200 44 0 0 u32 7
RWStructuredBuffer<Packed> packed : register(u0);
//@ buffer 1: f32 0
//@ expect 1: f32 2.5
RWStructuredBuffer<float> result : register(u1);
//@ buffer 2: u8 1 2 3 4 5 6 7 8
//@ expect 2: u8 1 2 3 255 1 2 3 4
RWByteAddressBuffer bytes : register(u2);
static const byte MOST = literal(255);
struct Holder { Row<float, 2> row; };

float second(Holder holder) { return at(holder.row, 1); }

[numthreads(1, 1, 1)]
void main() {
    packed[0].high = add(packed[0].low, packed[0].high);
    CHECK(widen(add(MOST, pick(split(opaque(0x04030201u)), 2))) == 2);
    CHECK(widen(bytes.Load<byte>(opaque(6))) == 7 && sizeof(byte4) == 4 && sizeof(Packed) == 8);
    bytes.Store(4, bytes.Load<byte4>(0));
    bytes.Store(opaque(3), MOST);
    Holder holder = { pair<float>(1, opaque(2.5)) };
    result[0] = second(holder);
}
