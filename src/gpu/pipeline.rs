//! The wgpu set-up that every pass shares.

use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BindGroupDescriptor, BindingResource, RenderPass, TextureFormat};

use super::Gpu;

/// A pipeline that draws strips of four vertices into one target.
pub struct Pipeline(wgpu::RenderPipeline);

pub struct PipelineDescriptor<'a> {
    pub shader: &'a wgpu::ShaderModule,
    pub fragment: &'a str,
    pub instances: &'a [wgpu::VertexBufferLayout<'a>],
    pub format: TextureFormat,
    pub blend: Option<wgpu::BlendState>,
    pub depth: Option<wgpu::DepthStencilState>,
}

impl<'a> PipelineDescriptor<'a> {
    /// With no instances, no blending and no depth test.
    pub fn new(shader: &'a wgpu::ShaderModule, fragment: &'a str, format: TextureFormat) -> Self {
        Self { shader, fragment, instances: &[], format, blend: None, depth: None }
    }

    pub fn build(self, gpu: &Gpu) -> Pipeline {
        let target = wgpu::ColorTargetState { blend: self.blend, ..self.format.into() };
        Pipeline(gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.fragment),
            layout: None,
            vertex: wgpu::VertexState {
                module: self.shader,
                entry_point: Some("corner"),
                compilation_options: Default::default(),
                buffers: self.instances,
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: self.depth,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: self.shader,
                entry_point: Some(self.fragment),
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        }))
    }
}

impl Pipeline {
    /// Makes it current in `pass`, with `resources` bound in order from 0.
    pub fn bind(&self, gpu: &Gpu, pass: &mut RenderPass, resources: &[BindingResource]) {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource: resource.clone() })
            .collect();
        let layout = &self.0.get_bind_group_layout(0);
        let group = BindGroupDescriptor { label: None, layout, entries: &entries };
        pass.set_pipeline(&self.0);
        pass.set_bind_group(0, &gpu.device.create_bind_group(&group), &[]);
    }
}

pub fn buffer<T: bytemuck::Pod>(gpu: &Gpu, usage: wgpu::BufferUsages, items: &[T]) -> wgpu::Buffer {
    let contents = bytemuck::cast_slice(items);
    gpu.device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
}

pub fn uniform<T: bytemuck::Pod>(gpu: &Gpu, value: T) -> wgpu::Buffer {
    buffer(gpu, wgpu::BufferUsages::UNIFORM, &[value])
}

/// Starts a pass that draws into `view`. A `depth` target is cleared first.
pub fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
    depth: Option<&wgpu::TextureView>,
) -> RenderPass<'a> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let depth_ops =
        wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Discard };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(depth_ops),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

/// A shader module of these files of `gpu`, one after another.
macro_rules! shader {
    ($gpu:expr, $($file:literal),+) => {
        $gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(concat!($($file, " "),+)),
            source: wgpu::ShaderSource::Wgsl(concat!($(include_str!($file)),+).into()),
        })
    };
}
pub(super) use shader;
