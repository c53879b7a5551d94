//! The wgpu set-up that every pass shares.

use wgpu::util::DeviceExt;

use super::Gpu;

/// A pipeline that draws strips of four vertices into one target.
pub struct Pipeline(wgpu::RenderPipeline);

pub struct PipelineDescriptor<'a> {
    pub shader: &'a wgpu::ShaderModule,
    pub fragment: &'a str,
    pub instances: &'a [wgpu::VertexBufferLayout<'a>],
    pub format: wgpu::TextureFormat,
    pub blend: Option<wgpu::BlendState>,
    pub depth: Option<wgpu::DepthStencilState>,
}

impl Pipeline {
    pub fn new(gpu: &Gpu, descriptor: PipelineDescriptor) -> Self {
        let target = wgpu::ColorTargetState { blend: descriptor.blend, ..descriptor.format.into() };
        Self(gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(descriptor.fragment),
            layout: None,
            vertex: wgpu::VertexState {
                module: descriptor.shader,
                entry_point: Some("corner"),
                compilation_options: Default::default(),
                buffers: descriptor.instances,
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: descriptor.depth,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: descriptor.shader,
                entry_point: Some(descriptor.fragment),
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        }))
    }

    /// Makes it current in `pass`, with `resources` bound in order from 0.
    pub fn bind(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        resources: &[wgpu::BindingResource],
    ) {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource: resource.clone() })
            .collect();
        let layout = &self.0.get_bind_group_layout(0);
        let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        });
        pass.set_pipeline(&self.0);
        pass.set_bind_group(0, &group, &[]);
    }
}

pub fn buffer<T: bytemuck::Pod>(gpu: &Gpu, usage: wgpu::BufferUsages, items: &[T]) -> wgpu::Buffer {
    let contents = bytemuck::cast_slice(items);
    gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: None,
        contents,
        usage,
    })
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
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(0.0),
                store: wgpu::StoreOp::Discard,
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
