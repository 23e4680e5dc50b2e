//@ options: target=vulkan1.0
[numthreads(1, 1, 1)]
void main() {
    WaveIsFirstLane();  //~ error: needs SPIR-V 1.3 //~ help: vulkan1.1
    ddx(1.0);           //~ error: `ddx` needs derivatives //~ note: quads
}
