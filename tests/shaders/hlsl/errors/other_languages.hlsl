//@ options: stage=frag hlsl_version=2018
template<typename T> T twice(T x) { return x + x; } //~ error: templates need HLSL 2021 //~ help: -HV 2021
constexpr float SCALE = 2; //~ error: no `constexpr` //~ help: static const
class Light {
public: //~ error: no access specifiers
    float power;
};
float4 main() : SV_Target { return 0; }
