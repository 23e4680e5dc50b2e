//@ options: stage=frag
//@ has: OpCapability SampleRateShading && OpDecorate %gl_FragCoord Sample
float4 main(float4 plain : SV_Position, sample float4 position : SV_Position) : SV_Target { return frac(position); }
