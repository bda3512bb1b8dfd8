#include "render/pipeline.h"

#include "core/errors.h"
#include "render/frame_uniforms.h"

#include <algorithm>

namespace sunder {
namespace {

/// Rings that halve in size towards the middle: one huge triangle would be too coarse in depth near the eye.
Mesh ground_mesh() {
    constexpr std::uint32_t rings = 8;
    Mesh mesh;
    for (std::uint32_t ring = 0; ring < rings; ++ring) {
        const float size = 1.0F / static_cast<float>(1U << ring);
        for (const Vec3& way : {Vec3(-1, 0, -1), Vec3(-1, 0, 1), Vec3(1, 0, 1), Vec3(1, 0, -1)}) {
            mesh.positions.push_back(size * way);
        }
        for (std::uint32_t side = 0; side < 4 && ring > 0; ++side) {
            const std::uint32_t a = 4 * ring + side;
            const std::uint32_t b = 4 * ring + (side + 1) % 4;
            mesh.triangles.insert(mesh.triangles.end(), {{a - 4, b - 4, b}, {a - 4, b, a}});
        }
    }
    constexpr std::uint32_t last = 4 * (rings - 1);
    mesh.triangles.insert(mesh.triangles.end(), {{last, last + 1, last + 2}, {last, last + 2, last + 3}});
    mesh.normals.assign(mesh.positions.size(), Vec3(0, 1, 0));
    return mesh;
}

}  // namespace

Pipeline::Pipeline()
    : painter_(programs_, stats_),
      no_vertices_(GlObject::Kind::vertex_array),
      record_buffer_(GlObject::Kind::buffer),
      record_texture_(GlObject::Kind::texture),
      ground_{.mesh = std::make_shared<Mesh>(ground_mesh())} {}

Status Pipeline::render(const RenderList& list, const ViewDef& view, bool to_window) {
    glGetError();  // Whatever the host left behind is not this frame's.
    if (!targets_ || !targets_->suits(view)) targets_.emplace(view);
    if (!targets_->complete) {
        return fail(ErrorCode::system, "the graphics driver cannot make a picture of ", view.width, " by ",
                    view.height);
    }
    std::vector<Drawable> drawables = list.drawables;
    if (view.ground) drawables.push_back(ground_);
    std::vector<const StoredMesh*> stored;
    SUNDER_TRY(arena_.store(drawables, stored));
    stats_ = {.uploads = arena_.uploads()};

    const Projection projection(view.camera, static_cast<float>(view.width) / static_cast<float>(view.height));
    DrawPlan plan = plan_draws(list.drawables, stored, arena_.slot_count(), view.camera.eye, projection);
    const FrameUniforms frame = frame_uniforms(view, projection, plan.bounds, targets_->shadow_size);
    std::optional<Draw> ground;
    if (view.ground) ground = ground_draw(plan, *stored.back(), view, frame.screen.z + projection.distance);

    programs_.begin_frame(frame);
    painter_.begin_frame();
    targets_->bind_textures();
    set_records(std::as_bytes(std::span(plan.instances)));
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);

    const std::uint32_t shadows = view.shadows ? feature::shadows : 0;
    if (view.shadows) draw_shadows(plan, frame);
    if (ground) plan.opaque.push_back(*ground);
    draw_meshes(plan, {.features = shadows, .to_clip = frame.eye_to_clip});
    draw_puffs(list.puffs, view.camera.eye);
    draw_lines(list.lines, view.camera.eye);
    resolve(shadows | (view.antialiasing ? feature::multisample : 0), to_window ? 0 : GLuint{targets_->picture_buffer});

    if (!programs_.log().empty())
        return fail(ErrorCode::system, "the graphics driver refused a shader: ", programs_.log());
    if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
        if (error == GL_OUT_OF_MEMORY)
            return fail(ErrorCode::system, "the graphics driver is out of memory: there is too much to draw");
        return fail(ErrorCode::system, "the graphics driver failed with OpenGL error ", error);
    }
    return {};
}

Draw Pipeline::ground_draw(DrawPlan& plan, const StoredMesh& mesh, const ViewDef& view, float reach) {
    // A hair low, so that what lies flat on it wins.
    const float height = *view.ground - view.camera.eye.y - 2e-5F * reach;
    const Transform place{.position = {0, height, 0}, .scale = Vec3(reach)};
    plan.instances.push_back(make_instance(to_matrix(place), Vec4(view.lighting.ground, 1)));
    return {.material = &ground_material_,
            .mesh = &mesh,
            .range = mesh.ranges.front(),
            .first_instance = static_cast<std::uint32_t>(plan.instances.size() - 1)};
}

void Pipeline::draw_shadows(const DrawPlan& plan, const FrameUniforms& frame) {
    glBindFramebuffer(GL_FRAMEBUFFER, targets_->shadow_buffer);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 4);
    arena_.bind();
    const Mat4 cube_to_clip = to_matrix(Transform{.position = Vec3(-1), .scale = Vec3(2)});
    const GLsizei size = targets_->shadow_size;
    for (int map = 0; map < (frame.shadow_texels.w > 0 ? 2 : 1); ++map) {
        glViewport(map * size, 0, size, size);
        painter_.paint(plan.opaque, {.shader = Shader::shadow, .to_clip = cube_to_clip * frame.eye_to_shadow[map]});
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
}

void Pipeline::draw_meshes(const DrawPlan& plan, const MeshPass& pass) {
    glBindFramebuffer(GL_FRAMEBUFFER, targets_->scene_buffer);
    glViewport(0, 0, targets_->width, targets_->height);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glClear(GL_DEPTH_BUFFER_BIT);
    arena_.bind();
    painter_.paint(plan.opaque, pass);

    glDepthMask(GL_FALSE);
    programs_.use(Shader::sky);
    draw_vertices(3);

    // Colours are premultiplied. What lies in front also shields the surface behind from ambient occlusion.
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    arena_.bind();
    painter_.paint(plan.transparent, {.features = pass.features | feature::blend, .to_clip = pass.to_clip});
}

void Pipeline::draw_puffs(std::vector<Puff> puffs, const Vec3& eye) {
    std::erase_if(puffs, [](const Puff& puff) { return !is_finite(puff.position); });
    if (puffs.empty()) return;
    for (Puff& puff : puffs) puff.position -= eye;
    std::ranges::stable_sort(puffs, {}, [](const Puff& puff) { return -length_squared(puff.position); });
    static_assert(sizeof(Puff) == 2 * sizeof(Vec4));
    set_records(std::as_bytes(std::span(puffs)));
    programs_.use(Shader::puffs);
    draw_vertices(6 * puffs.size());
}

void Pipeline::draw_lines(std::span<const Line> lines, const Vec3& eye) {
    if (lines.empty()) return;
    std::vector<Vec4> records;
    for (const Line& line : lines) {
        records.insert(records.end(), {Vec4(line.from - eye, 1), Vec4(line.to - eye, 1), line.color});
    }
    set_records(std::as_bytes(std::span(records)));
    programs_.use(Shader::lines);
    for (const bool hidden : {true, false}) {
        glDepthFunc(hidden ? GL_GREATER : GL_LEQUAL);
        programs_.set("tint", Vec4(hidden ? 0.3F : 1));
        draw_vertices(6 * lines.size());
    }
}

void Pipeline::resolve(std::uint32_t features, GLuint framebuffer) {
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_FRAMEBUFFER_SRGB);
    if ((features & feature::shadows) != 0) {
        glBindFramebuffer(GL_FRAMEBUFFER, targets_->occlusion_buffer);
        programs_.use(Shader::occlusion, features);
        draw_vertices(3);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    programs_.use(Shader::resolve, features);
    draw_vertices(3);

    // As a host expects to find them.
    glDepthMask(GL_TRUE);
    glFrontFace(GL_CCW);
    for (GLuint unit = 0; unit < texture_unit::records; ++unit) glBindSampler(unit, 0);
    glActiveTexture(GL_TEXTURE0);
}

void Pipeline::set_records(std::span<const std::byte> records) {
    if (records.empty()) return;
    glBindBuffer(GL_TEXTURE_BUFFER, record_buffer_);
    glBufferData(GL_TEXTURE_BUFFER, records.size(), records.data(), GL_STREAM_DRAW);
    bind_to_unit(texture_unit::records, GL_TEXTURE_BUFFER, record_texture_);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, record_buffer_);
}

void Pipeline::draw_vertices(std::size_t count) {
    glDisable(GL_CULL_FACE);
    glBindVertexArray(no_vertices_);
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(count));
    ++stats_.draw_calls;
}

}  // namespace sunder
