#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_clustered : require
shared uint x;
void main() {
    atomicStore(x, 1u, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquire); //~ error: cannot acquire
    atomicLoad(x, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsRelease); //~ error: cannot release
    atomicAdd(x, 1u, gl_ScopeWorkgroup, 0, gl_SemanticsRelease); //~ error: need some storage
    atomicAdd(x, 1u, int(x), 0, 0); //~ error: must be a constant expression
    memoryBarrier(gl_ScopeDevice, gl_StorageSemanticsBuffer, 0); //~ error: must acquire or release
    subgroupClusteredAdd(x, 3u); //~ error: power of two
}
