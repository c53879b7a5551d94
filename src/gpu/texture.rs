//! Textures, made and filled in one way.

use glam::{IVec2, UVec2, UVec3};
use wgpu::{TextureFormat, TextureUsages};

use super::Gpu;
use crate::render::backend::Bounds;

#[derive(Clone)]
pub struct Texture {
    pub view: wgpu::TextureView,
}

impl Texture {
    /// One to copy pixels into. With more than one layer, it is an array.
    pub fn layered(gpu: &Gpu, format: TextureFormat, size: UVec3) -> Self {
        Self::new(gpu, format, size, TextureUsages::COPY_DST)
    }

    pub fn colours(gpu: &Gpu, size: UVec2) -> Self {
        Self::layered(gpu, TextureFormat::Rgba8Unorm, size.extend(1))
    }

    /// One to draw into.
    pub fn target(gpu: &Gpu, format: TextureFormat, size: UVec2) -> Self {
        let copies = TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let usage = TextureUsages::RENDER_ATTACHMENT | copies;
        Self::new(gpu, format, size.extend(1), usage)
    }

    fn new(gpu: &Gpu, format: TextureFormat, size: UVec3, usage: TextureUsages) -> Self {
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        Self { view: texture.create_view(&Default::default()) }
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.view.texture().width(), self.view.texture().height())
    }

    /// Its size, and how many layers it has.
    pub fn extent(&self) -> UVec3 {
        self.size().extend(self.view.texture().depth_or_array_layers())
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::TextureView(&self.view)
    }

    /// Records a copy of its `pixels` to `other`, moved by `shift`.
    pub fn copy(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        pixels: Bounds,
        other: &Self,
        shift: IVec2,
    ) {
        let [from, to] = [pixels.min, pixels.min + shift].map(|at| at.as_uvec2().extend(0));
        let UVec2 { x: width, y: height } = pixels.size().as_uvec2();
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        encoder.copy_texture_to_texture(self.part_from(from), other.part_from(to), size);
    }

    fn part_from(&self, UVec3 { x, y, z }: UVec3) -> wgpu::TexelCopyTextureInfo<'_> {
        let origin = wgpu::Origin3d { x, y, z };
        wgpu::TexelCopyTextureInfo { origin, ..self.view.texture().as_image_copy() }
    }

    /// Copies rows of `width` pixels to the column, row and layer `at`.
    pub fn write<T: bytemuck::Pod>(&self, gpu: &Gpu, at: UVec3, width: u32, pixels: &[T]) {
        if pixels.is_empty() {
            return;
        }
        let bytes_per_row = Some(width * size_of::<T>() as u32);
        gpu.queue.write_texture(
            self.part_from(at),
            bytemuck::cast_slice(pixels),
            wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() },
            wgpu::Extent3d { width, height: pixels.len() as u32 / width, depth_or_array_layers: 1 },
        );
    }
}
