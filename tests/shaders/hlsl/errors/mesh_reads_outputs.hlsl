//@ options: stage=mesh target=vulkan1.2
struct Vertex { float4 position : SV_Position; };

[outputtopology("point"), numthreads(1, 1, 1)]
void main(out vertices Vertex vertices[1], out indices uint points[1]) {
    vertices[0].position.x += 1;    //~ error: a mesh shader cannot read its outputs
}
