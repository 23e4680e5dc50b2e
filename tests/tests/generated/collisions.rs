//! The one descriptor for resources of several types at a binding.

use headless::vk;
use shader_embed::DescriptorKind::{CombinedImageSampler, Mutable, SampledImage, Sampler, StorageImage, UniformBuffer};
use shader_embed::ash_0_38::LayoutExt;
use shader_embed::{BindingFlags, Stages};

shader_embed::shader! {
    target: "vulkan1.2",

    mod pairs {
        bindings: { idle: { count: 7 } },
        vert: hlsl! {
            Texture2D loaded : register(t0);
            SamplerState idle : register(s0);
            float4 main() : SV_Position { return 0; }
        },
        frag: hlsl! {
            Texture2D loaded : register(t0);
            SamplerState idle : register(s0);
            Texture2D sampled : register(t1);
            SamplerState busy : register(s1);
            Texture2D spare : register(t2);
            SamplerState spareSampler : register(s2);
            cbuffer First : register(b3) { float4 first; }
            Texture2D second : register(t3);
            float4 main() : SV_Target { return loaded.Load(int3(0, 0, 0)) + sampled.Sample(busy, float2(0, 0)); }
        },
    }

    mod heap {
        bindings: { textures: { count: 64 }, images: { partially_bound } },
        comp: glsl! {
            #version 460
            #extension GL_EXT_nonuniform_qualifier : require
            layout(binding = 0) uniform sampler nearest;
            layout(binding = 1) uniform texture2D textures[];
            layout(binding = 1, rgba8) uniform image2D images[];
            void main() {
                uint own = gl_LocalInvocationIndex;
                imageStore(images[own], ivec2(0), textureLod(sampler2D(textures[own], nearest), vec2(0), 0));
            }
        },
    }

    mod client {
        bindings: { set 0: { from: heap } },
        comp: { source: "#version 450\nlayout(binding = 1, rgba8) uniform image2D images[2];\nvoid main() {}" },
    }

    mod subpass {
        bindings: { set 0: { stages: [all] } },
        frag: glsl! {
            #version 450
            layout(binding = 0, input_attachment_index = 0) uniform subpassInput albedo;
            layout(binding = 1) uniform sampler2D shadow;
            void main() {}
        },
    }
}

#[test]
fn an_unused_resource_never_changes_the_type_of_a_used_one() {
    let rows = Vec::from_iter(pairs::LAYOUT.bindings().map(|binding| (binding.kind, binding.count)));
    assert_eq!(rows, [(SampledImage, 1), (CombinedImageSampler, 1), (CombinedImageSampler, 1), (UniformBuffer, 1)]);
    assert_eq!((pairs::bindings::LOADED.kind, pairs::bindings::IDLE.kind), (SampledImage, Sampler));
    assert_eq!(pairs::bindings::LOADED.stages, Stages::VERTEX | Stages::FRAGMENT);
}

#[test]
fn used_resources_of_several_types_make_a_mutable_descriptor() {
    let slot = heap::LAYOUT.set(0).binding(1).unwrap();
    assert_eq!((slot.kind, slot.mutable_kinds), (Mutable, &[SampledImage, StorageImage][..]));
    assert_eq!((slot.count, slot.flags), (64, BindingFlags::PARTIALLY_BOUND));
    let written = [heap::bindings::TEXTURES, heap::bindings::IMAGES, client::bindings::IMAGES];
    assert_eq!(written.map(|it| (it.kind, it.count)), [(SampledImage, 64), (StorageImage, 64), (StorageImage, 64)]);
}

#[test]
fn the_set_layout_lists_the_mutable_types() {
    let mut set = heap::LAYOUT.set_layout_infos().remove(0);
    assert_eq!(set.bindings[1].descriptor_type, vk::DescriptorType::MUTABLE_EXT);
    assert_eq!(set.mutable_types, [&[][..], &[vk::DescriptorType::SAMPLED_IMAGE, vk::DescriptorType::STORAGE_IMAGE]]);
    set.binding_flags.clear();
    assert!(!set.create_info().p_next.is_null());
    set.mutable_types.clear();
    assert!(set.create_info().p_next.is_null());
}

#[test]
fn the_stages_of_a_set_pass_over_an_input_attachment() {
    assert_eq!((subpass::bindings::ALBEDO.stages, subpass::bindings::SHADOW.stages), (Stages::FRAGMENT, Stages::ALL));
}
