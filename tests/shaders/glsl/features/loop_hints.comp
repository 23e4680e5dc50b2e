#version 450
//@ options: target=vulkan1.2
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_debug_printf : require
//@ has: OpLoopMerge * DontUnroll|DependencyLength|MaxIterations 4 8
//@ has: OpSelectionMerge * Flatten
//@ has: OpString "A%d"
layout(binding = 0) buffer B { int n; };
void main() {
    [[max_iterations(8), unroll, dont_unroll, dependency_length(4)]] for (int i = 0; i < n; i++) n--;
    [[flatten]] if (n > 0) debugPrintfEXT("\x41" "%d", n);
    [[unroll]] if (n > 1) n = 0; //~ warning: means nothing on an `if`
}
