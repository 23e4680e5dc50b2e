//@ options: stage=frag
//@ has: OpCapability SampleRateShading && OpDecorate %gl_FragCoord Sample
float4 main(sample float4 position : SV_Position) : SV_Target { return frac(position); }
