use adapter_wgpu::raster::DrawError;
use adapter_wgpu::{ClipDepth, Vec3, View};
use glam::{Mat4, Vec3Swizzles};

/// In metres.
const NEAR: f32 = 0.1;

/// A 3D camera as most engines now have it: with reversed depth and no far plane.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// Where it stands.
    pub eye: Vec3,
    /// The point in the middle of the picture.
    pub target: Vec3,
    /// The vertical field of view, in radians.
    pub fov_y: f32,
}

impl Camera {
    /// The view that its matrix gives.
    pub fn view(self, size: [u32; 2]) -> Result<View, DrawError> {
        let up = if self.eye.xz() == self.target.xz() { Vec3::NEG_Z } else { Vec3::Y };
        let lens = Mat4::perspective_infinite_reverse_rh(self.fov_y, size[0] as f32 / size[1] as f32, NEAR);
        let matrix = lens * Mat4::look_at_rh(self.eye, self.target, up);
        View::from_matrix_3d_with_depth(size, matrix.to_cols_array(), ClipDepth::OneToZero)
    }

    /// What its depth buffer holds for a depth in metres.
    pub fn encode_depth(depth: f32) -> f32 {
        NEAR / depth
    }
}
