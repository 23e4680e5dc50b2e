shader_embed::shader! {
    mod example {
        frag: glsl! {
            #version 450
            float shade(vec3 normal) { return normal.z; }
            float shade(vec3 normal, float gain) { return normal.z * gain; }
            void main() { gl_FragDepth = shade(vec2(1)); }
        },
    }
}

fn main() {}
