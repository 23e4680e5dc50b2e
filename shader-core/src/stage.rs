//! Pipeline stages.

/// A programmable stage of a pipeline. Graphics stages are ordered as data flows through them.
///
/// ```
/// use shader_core::Stage;
///
/// assert_eq!(Stage::from_file_name("sky.frag.hlsl"), Some(Stage::Fragment));
/// assert_eq!(Stage::from_name("compute").map(Stage::key), Some("comp"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// `vert`
    Vertex,
    /// `tesc`, HLSL's hull shader
    TessControl,
    /// `tese`, HLSL's domain shader
    TessEvaluation,
    /// `geom`
    Geometry,
    /// `task`, HLSL's amplification shader
    Task,
    /// `mesh`
    Mesh,
    /// `frag`, HLSL's pixel shader
    Fragment,
    /// `comp`
    Compute,
    /// `rgen`
    RayGeneration,
    /// `rint`
    Intersection,
    /// `rahit`
    AnyHit,
    /// `rchit`
    ClosestHit,
    /// `rmiss`
    Miss,
    /// `rcall`
    Callable,
}

/// Each stage with its key, its long name in `#pragma shader_stage`, and its name in prose.
const STAGES: [(Stage, &str, &str, &str); 14] = [
    (Stage::Vertex, "vert", "vertex", "vertex"),
    (Stage::TessControl, "tesc", "tesscontrol", "tessellation control"),
    (Stage::TessEvaluation, "tese", "tesseval", "tessellation evaluation"),
    (Stage::Geometry, "geom", "geometry", "geometry"),
    (Stage::Task, "task", "task", "task"),
    (Stage::Mesh, "mesh", "mesh", "mesh"),
    (Stage::Fragment, "frag", "fragment", "fragment"),
    (Stage::Compute, "comp", "compute", "compute"),
    (Stage::RayGeneration, "rgen", "raygen", "ray generation"),
    (Stage::Intersection, "rint", "intersect", "intersection"),
    (Stage::AnyHit, "rahit", "anyhit", "any-hit"),
    (Stage::ClosestHit, "rchit", "closest", "closest-hit"),
    (Stage::Miss, "rmiss", "miss", "miss"),
    (Stage::Callable, "rcall", "callable", "callable"),
];

impl Stage {
    /// Every stage, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        STAGES.iter().map(|row| row.0)
    }

    /// The short name that is also the stage's file extension, such as `frag`.
    pub fn key(self) -> &'static str {
        STAGES[self as usize].1
    }

    /// The stage with this key or long name: `frag` or `fragment`.
    pub fn from_name(name: &str) -> Option<Self> {
        STAGES.iter().find(|row| row.1 == name || row.2 == name).map(|row| row.0)
    }

    /// The stage that a file's name gives: `a.frag`, `a.frag.glsl` or `a.frag.hlsl`, in either letter case.
    pub fn from_file_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let stem = name.strip_suffix(".glsl").or_else(|| name.strip_suffix(".hlsl")).unwrap_or(&name);
        let (_, key) = stem.rsplit_once('.')?;
        STAGES.iter().find(|row| row.1 == key).map(|row| row.0)
    }

    pub(crate) fn has_workgroups(self) -> bool {
        matches!(self, Self::Compute | Self::Task | Self::Mesh)
    }

    pub(crate) fn is_ray_tracing(self) -> bool {
        self >= Self::RayGeneration
    }
}

impl std::fmt::Display for Stage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(STAGES[*self as usize].3)
    }
}
