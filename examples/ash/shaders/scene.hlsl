struct Light {
    float3 direction;
    float3 color;
};

/// What is the same for every object.
cbuffer Frame : register(b0) {
    float4x4 viewProjection;
    float3 eye;
    Light lights[2];
};

struct Object {
    float4x4 model;
    float3 color;
    float shininess;
};

[[vk::push_constant]] Object object;
Texture2D pattern : register(t1);
SamplerState smooth : register(s2);

struct Vertex {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD;
};

struct Surface {
    float4 clipPosition : SV_Position;
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD;
};

Surface VSMain(Vertex vertex) {
    Surface surface;
    surface.position = mul(object.model, float4(vertex.position, 1.0)).xyz;
    surface.normal = mul((float3x3)object.model, vertex.normal);
    surface.uv = vertex.uv;
    surface.clipPosition = mul(viewProjection, float4(surface.position, 1.0));
    return surface;
}

static const float3 HAZE = float3(0.02, 0.025, 0.04);

float3 shade(Light light, float3 albedo, float3 normal, float3 toEye) {
    float3 toLight = normalize(light.direction);
    float highlight = pow(saturate(dot(normal, normalize(toLight + toEye))), 60.0);
    return light.color * saturate(dot(normal, toLight)) * (albedo + object.shininess * highlight);
}

float4 PSMain(Surface surface) : SV_Target {
    float3 albedo = object.color * pattern.Sample(smooth, surface.uv).rgb;
    float3 normal = normalize(surface.normal), toEye = normalize(eye - surface.position);
    float3 sum = 0.06 * albedo;
    for (int i = 0; i < 2; i++) {
        sum += shade(lights[i], albedo, normal, toEye);
    }
    return float4(lerp(sum, HAZE, smoothstep(1.5, 5.0, length(surface.position.xz))), 1.0);
}
