//! Sets of stages, for the tables of what is allowed where.

use crate::Stage;
use crate::flags::flags;

flags! {
    Stages: u16 {
        VERT = Stage::Vertex as u16,
        TESC = Stage::TessControl as u16,
        TESE = Stage::TessEvaluation as u16,
        GEOM = Stage::Geometry as u16,
        TASK = Stage::Task as u16,
        MESH = Stage::Mesh as u16,
        FRAG = Stage::Fragment as u16,
        COMP = Stage::Compute as u16,
        RGEN = Stage::RayGeneration as u16,
        RINT = Stage::Intersection as u16,
        RAHIT = Stage::AnyHit as u16,
        RCHIT = Stage::ClosestHit as u16,
        RMISS = Stage::Miss as u16,
        RCALL = Stage::Callable as u16,
    }
}

impl Stages {
    pub(super) const ALL: Self = Self(u16::MAX);
    pub(super) const WORKGROUP: Self = Self::COMP.with(Self::TASK).with(Self::MESH);
    /// The stages that may come last before rasterisation, mesh shaders aside.
    pub(super) const LAST_VERTEX: Self = Self::VERT.with(Self::TESE).with(Self::GEOM);
    pub(super) const VERTEX_PROCESSING: Self = Self::LAST_VERTEX.with(Self::TESC);
    pub(super) const GRAPHICS: Self = Self::VERTEX_PROCESSING.with(Self::MESH).with(Self::FRAG);
    /// The stages that know of an intersection with some geometry.
    pub(super) const HIT: Self = Self::RINT.with(Self::RAHIT).with(Self::RCHIT);
    /// The stages that run for a ray.
    pub(super) const RAY: Self = Self::HIT.with(Self::RMISS);
    /// The stages that may trace rays.
    pub(super) const TRACING: Self = Self::RGEN.with(Self::RCHIT).with(Self::RMISS);
    pub(super) const RAY_TRACING: Self = Self::RAY.with(Self::RGEN).with(Self::RCALL);

    #[inline(always)]
    pub(super) const fn contains(self, stage: Stage) -> bool {
        self.0 >> stage as u16 & 1 != 0
    }

    /// As in "vertex and mesh".
    pub(super) fn spelled(self) -> String {
        let mut names: Vec<String> = Vec::new();
        for stage in Stage::all().filter(|&stage| self.contains(stage)) {
            names.push(stage.to_string());
        }
        let last = names.pop().unwrap_or_default();
        if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
    }
}
