// Copies each field of a struct to another buffer and to a list of numbers. UNIFORM makes the first a constant buffer.

struct Inner { float weight; float3 direction; uint16_t tag; };

// Each subscript of these matrices gives a vector that lies in one piece, as in GLSL.
#define FIELDS \
    uint16_t small; float3 color; float after_color; bool flag; float16_t half_size; double2 wide; float weights[3]; \
    row_major float3x3 turn; row_major float2x3 tall; Inner inner[2]; int2 grid[2][2]; int64_t large; bool2 flags;

struct Source { FIELDS };
struct Copy { FIELDS };

#if UNIFORM
ConstantBuffer<Source> source : register(b0);
#define SOURCE source
#else
StructuredBuffer<Source> source : register(t0);
#define SOURCE source[0]
#endif
RWStructuredBuffer<Copy> copy : register(u1);
RWStructuredBuffer<float> numbers : register(u2);

static int count = 0;

void list(float x) { numbers[count++] = x; }
void list(float2 v) { list(v.x); list(v.y); }
void list(float3 v) { list(v.xy); list(v.z); }

#define TAKE(field, type) copy[0].field = SOURCE.field; list((type)SOURCE.field);

[numthreads(1, 1, 1)]
void main() {
    TAKE(small, float) TAKE(color, float3) TAKE(after_color, float) TAKE(flag, float) TAKE(half_size, float) TAKE(wide, float2)
    copy[0].weights = SOURCE.weights;
    for (int w = 0; w < 3; w++) list(SOURCE.weights[w]);
    copy[0].turn = SOURCE.turn;
    for (int t = 0; t < 3; t++) list(SOURCE.turn[t]);
    TAKE(tall[0], float3) TAKE(tall[1], float3)
    for (int i = 0; i < 2; i++) {
        Inner inner = SOURCE.inner[i];
        copy[0].inner[i] = inner;
        list(inner.weight); list(inner.direction); list((float)inner.tag);
    }
    for (int g = 0; g < 4; g++) { TAKE(grid[g / 2][g % 2], float2) }
    TAKE(large, float) TAKE(flags, float2)
}
