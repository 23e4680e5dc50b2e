//! The parts of GLSL that not every version has.

use super::Version;

/// Stands for the version of a feature that only an extension brings.
const NEVER: u16 = u16::MAX;

macro_rules! features {
    (core { $($(#[$core_meta:meta])* $core:ident $desktop:tt $es:tt,)* } extended { $($(#[$meta:meta])* $extended:ident,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Feature {
            $($(#[$core_meta])* $core,)*
            $($(#[$meta])* $extended,)*
        }

        /// The first desktop and ES version with each feature that some version has.
        const CORE_SINCE: &[[u16; 2]] = &[$([$desktop, $es],)*];
    };
}

features! {
    core {
        Always 0 0,
        /// What ES leaves out altogether, such as 1D textures.
        Desktop 0 NEVER,
        ImplicitConversions 0 NEVER,
        ComputedGlobals 0 NEVER,
        ClipDistance 0 NEVER,
        NoPerspective 0 NEVER,
        TextureBuffer 0 320,
        Multisample 150 0,
        MultisampleArray 150 320,
        Geometry 150 320,
        IoBlocks 150 320,
        /// `gl_PointSize` in tessellation and geometry shaders.
        LatePointSize 150 NEVER,
        BitEncoding 330 0,
        Double 400 NEVER,
        IntToUint 400 NEVER,
        /// `fma`, `precise` and the rest of what ES took from `gpu_shader5`.
        Shader5 400 320,
        IntegerFunctions 400 0,
        Packing 400 0,
        TextureGather 400 0,
        TextureQueryLod 400 NEVER,
        CubeArray 400 320,
        Tessellation 400 320,
        SampleVariables 400 320,
        SampleInterpolation 400 320,
        DoubleAttributes 410 NEVER,
        Viewports 410 NEVER,
        /// Initializer lists, swizzles of scalars, and `const` locals with values from run time.
        Pack420 420 NEVER,
        Images 420 0,
        ImageAtomics 420 320,
        AtomicCounters 420 0,
        ArraysOfArrays 430 0,
        Compute 430 0,
        StorageBuffers 430 0,
        TextureQueryLevels 430 NEVER,
        EnhancedLayouts 440 NEVER,
        CullDistance 450 NEVER,
        DerivativeControl 450 NEVER,
        IntegerMix 450 0,
        TextureSamples 450 NEVER,
        /// Draw parameters, group votes and atomic counter operations without a suffix.
        Glsl460 460 NEVER,
        AdvancedBlending NEVER 320,
        BoundingBox NEVER 320,
    }
    extended {
        AmdBallot,
        ArbAtomicCounterOps,
        ArbBallot,
        ArbDrawParameters,
        ArbGroupVote,
        AtomicFloat,
        AtomicFloat2,
        AtomicInt64,
        Barycentric,
        BarycentricNv,
        BFloat16,
        BufferReference,
        BufferReferenceArithmetic,
        BufferReferenceUvec2,
        ComputeDerivatives,
        ComputeDerivativesNv,
        CooperativeMatrix,
        CoreBuiltIns,
        DebugPrintf,
        Demote,
        DescriptorHeap,
        DeviceGroup,
        EarlyAndLateTests,
        ExpectAssume,
        /// The conversions and the `pack` functions that come with any explicit arithmetic type.
        ExplicitTypes,
        ExplicitVertex,
        /// What the two kinds of 8-bit float share.
        Float8,
        Float16,
        /// The name `float16_t` and its vectors, for storage if not for arithmetic.
        Float16Name,
        Float32Name,
        Float64Name,
        FloatE4M3,
        FloatE5M2,
        FragmentDensity,
        FragmentMask,
        FullyCovered,
        GatherBiasLod,
        Gcn,
        ImageInt64,
        ImageLoadFormatted,
        ImageLod,
        /// `post_depth_coverage` turns on early fragment tests by itself.
        ImpliedEarlyTests,
        Int8,
        Int8Name,
        Int16,
        Int16Name,
        Int32Name,
        Int64,
        IntegerDot,
        Interlock,
        LayerFromVertex,
        MemoryScopes,
        Mesh,
        MotionBlur,
        Multiview,
        MultiviewOvr,
        NonConstantOffset,
        NonTemporal,
        NonUniform,
        NullInitializer,
        OpacityMicromap,
        OptionalAttachmentIndex,
        OverrideCoverage,
        PositionFetch,
        PostDepthCoverage,
        PrimitiveCulling,
        QuadControl,
        RayCullMask,
        RayQuery,
        RayTracing,
        RayTracingNv,
        /// Acceleration structures and ray flags, which ray queries and ray tracing share.
        Rays,
        RealtimeClock,
        Reorder,
        SamplerlessTextures,
        ScalarLayout,
        ShaderClock,
        ShadingRate,
        ShadingRateImage,
        ShadowLod,
        SharedBlocks,
        SmBuiltIns,
        Sparse,
        SparseClamp,
        SpirvIntrinsics,
        StatementAttributes,
        StencilExport,
        SubgroupArithmetic,
        SubgroupBallot,
        SubgroupBasic,
        SubgroupClustered,
        SubgroupFloat16,
        SubgroupInt8,
        SubgroupInt16,
        SubgroupInt64,
        SubgroupPartitioned,
        SubgroupQuad,
        SubgroupRotate,
        SubgroupShuffle,
        SubgroupShuffleRelative,
        SubgroupVote,
        Terminate,
        TrinaryMinMax,
        UnsizedUniformArrays,
        ViewportMask,
    }
}

impl Feature {
    pub(super) fn core_since(self, es: bool) -> Option<u16> {
        CORE_SINCE.get(self as usize).map(|since| since[usize::from(es)]).filter(|&number| number != NEVER)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Features([u64; 3]);

impl Features {
    pub(super) const fn of(mut features: &[Feature]) -> Self {
        let mut bits = [0; 3];
        while let [feature, rest @ ..] = features {
            bits[*feature as usize >> 6] |= 1 << (*feature as u8 & 63);
            features = rest;
        }
        Self(bits)
    }

    pub(super) fn of_version(version: Version) -> Self {
        let (mut bits, mut feature) = (0u64, 0);
        while feature < CORE_SINCE.len() {
            bits |= ((CORE_SINCE[feature][version.es as usize] <= version.number) as u64) << feature;
            feature += 1;
        }
        Self([bits, 0, 0])
    }

    #[inline(always)]
    pub(crate) const fn has(self, feature: Feature) -> bool {
        self.0[feature as usize >> 6] >> (feature as u8 & 63) & 1 != 0
    }

    pub(super) const fn with(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1], self.0[2] | other.0[2]])
    }
}
