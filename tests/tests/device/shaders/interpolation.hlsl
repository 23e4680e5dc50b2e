// Varyings of each shape, interpolated in each way.

struct Extras { float2x2 turn : TURN; float steps[2] : STEPS; };

struct Varyings {
    float4 position : SV_Position;
    float corrected : CORRECTED;
    float2 beside : BESIDE;
    noperspective float screen : SCREEN;
    nointerpolation int2 numbers : NUMBERS;
    Extras extras;
};

Varyings vert(float4 position : POSITION, float value : VALUE, uint vertex : SV_VertexID, uint instance : SV_InstanceID) {
    Varyings result;
    result.position = float4(position.xyz, 1.0) * position.w;
    result.corrected = result.screen = value;
    result.beside = float2(-value, 7.0);
    result.numbers = int2(vertex, instance);
    result.extras.turn = float2x2(1.0, 2.0, value, 4.0);
    result.extras.steps[0] = 5.0;
    result.extras.steps[1] = 2.0 * value;
    return result;
}

float4 frag(Varyings input, out float4 position : SV_Target2, out float4 shapes : SV_Target1) : SV_Target0 {
    shapes = float4(input.extras.turn[0].y + input.beside.y, input.extras.turn[1].x, input.extras.steps[1], input.beside.x);
    position = input.position;
    return float4(input.corrected, input.screen, input.numbers);
}
