//@ variant comp: stage=comp
//@ variant frag: stage=frag
#version 450
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer Data { uint count; };
const int BUFFERS = gl_StorageSemanticsBuffer, SHADER_CALL = 6;

void never_called() { controlBarrier(gl_ScopeDevice, gl_ScopeDevice, 0, 0); }

void main() {
    controlBarrier(gl_ScopeSubgroup, gl_ScopeDevice, 0, 0);
    controlBarrier(gl_ScopeDevice, gl_ScopeDevice, 0, 0); //~ error: only for a workgroup or a subgroup
    controlBarrier(gl_ScopeWorkgroup, gl_ScopeDevice, 0, 0); //~[frag] error: this stage has no workgroups
    atomicAdd(count, 1u, gl_ScopeWorkgroup, 0, 0); //~[frag] error: no memory scope of a workgroup
    atomicAdd(count, 1u, SHADER_CALL, 0, 0); //~ error: only ray tracing stages
    atomicAdd(count, 1u, gl_ScopeInvocation, 0, 0);
    memoryBarrier(gl_ScopeInvocation, BUFFERS, gl_SemanticsAcquire); //~ error: cannot acquire or release
    atomicCompSwap(count, 1u, 2u, gl_ScopeDevice, BUFFERS, gl_SemanticsAcquireRelease, BUFFERS, gl_SemanticsAcquire);
    atomicCompSwap(count, 1u, 2u, gl_ScopeDevice, 0, 0, BUFFERS, gl_SemanticsAcquire); //~ error: cannot order more
}
