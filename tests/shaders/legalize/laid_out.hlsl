// A buffer in a variable or a parameter keeps the layout of its elements.
//@ options: stage=comp
//@ buffer 0: 1 0 0 0 f32 2 3 4 0 u32 0*8
//@ expect 0: _*8 1 _*3 f32 2 3 5
struct Item { bool is_set; float4 value; };
[[vk::binding(0)]] RWStructuredBuffer<Item> items;
void put(RWStructuredBuffer<Item> to, Item item) {
    to[1] = item;
    if (to[1].is_set) to[1].value.z += 1;
}
[numthreads(1, 1, 1)] void main() {
    RWStructuredBuffer<Item> local = items;
    put(local, local[0]);
}
