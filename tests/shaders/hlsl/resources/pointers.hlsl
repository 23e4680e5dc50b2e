//@ options: target=vulkan1.2
#include "check.h"

struct Node;
typedef vk::BufferPointer<Node> Link;
struct Node { Link next; uint value; };
struct Tagged : Node { uint tag; };

//@ buffer 0: &1 u32 1 0
//@ buffer 1: &0 u32 2 0
//@ expect 1: _ _ u32 13 99
//@ push: &0 &1
struct Push { Link first; uint64_t second; };
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void main() {
    uint total = 0;
    for (Link link = push.first; total < 5; link = link.Get().next) total += link.Get().value;
    CHECK((uint64_t)push.first.Get().next == push.second);
    CHECK(total == 6 && vk::RawBufferLoad(push.second + 8) == 2);
    Link second = Link(push.second);
    second.Get().value += 10;
    InterlockedAdd(second.Get().value, 1);
    vk::RawBufferStore<uint>(push.second + 12, 99);
    CHECK(vk::reinterpret_pointer_cast<uint4>(second).Get().w == 99);
    CHECK(vk::static_pointer_cast<Node>(vk::BufferPointer<Tagged>(push.second)).Get().value == 13);
}
