// Draws meshes with OpenGL 3.3, to a picture with no display or into a window.
//
//     auto renderer = Renderer::offscreen();
//     RenderList list{.drawables = {{mesh, palette}}};
//     ViewDef view{.camera = frame_bounds(bounds(list.drawables), 1.5F), .width = 900, .height = 600};
//     Result<Image> image = renderer->picture(list, view);
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/mesh/drawable.h"
#include "sunder/render/camera.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sunder {

/// A soft, round puff of dust that faces the camera.
struct Puff {
    Vec3 position{0};
    float radius = 0.1F;
    Vec4 color{0.6F, 0.6F, 0.6F, 0.5F};  ///< Linear RGBA.
};

/// All that is in one frame. A mesh must not change once it has been drawn: make a new one.
///
/// A material with transmission, or a blended one with a roughness under 0.25, is drawn as glass: it mirrors the
/// sky, and its faces in `cut_group` shine as cracks do.
struct RenderList {
    std::vector<Drawable> drawables;
    std::vector<Line> lines;  ///< Faint where something hides them.
    std::vector<Puff> puffs;
};

struct Lighting {
    Vec3 sun_direction{-0.45F, 0.8F, 0.55F};  ///< Towards the sun.
    Vec3 sun{2.8F, 2.52F, 2.1F};              ///< Linear RGB, as are the rest.
    Vec3 zenith{0.17F, 0.33F, 0.66F};
    Vec3 horizon{0.58F, 0.68F, 0.82F};
    Vec3 ground{0.27F, 0.265F, 0.26F};
    float exposure = 1;
};

struct ViewDef {
    Camera camera;
    std::uint32_t width = 960;  ///< In pixels, up to 8,192.
    std::uint32_t height = 640;
    std::optional<float> ground;  ///< The height of an endless floor that takes shadows.
    Lighting lighting;
    bool shadows = true;
    bool antialiasing = true;
};

/// What the last frame took.
struct RenderStats {
    std::uint32_t draw_calls = 0;
    std::uint32_t uploads = 0;  ///< Meshes that were new to the renderer.
    std::uint64_t triangles = 0;
};

/// Keeps meshes and textures on the graphics card for as long as they are drawn. Use it from one thread.
class Renderer {
public:
    using GlFunction = void (*)();
    using GlLoader = GlFunction (*)(const char* name);

    /// With a context of its own, which needs no display: on a graphics card, or else in software.
    /// Fails with ErrorCode::system if there is neither. OpenGL is not loaded before this call.
    static Result<Renderer> offscreen();

    /// In the caller's OpenGL 3.3 core context, which must be current whenever the renderer is used or destroyed.
    /// `loader` is the like of glfwGetProcAddress.
    static Result<Renderer> in_current_context(GlLoader loader);

    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    /// Opaque sRGB pixels.
    Result<Image> picture(const RenderList& list, const ViewDef& view);

    /// Fills the window's back buffer from its bottom left corner, and leaves it bound.
    Status draw(const RenderList& list, const ViewDef& view);

    /// What is now in the window's back buffer.
    Result<Image> read_window(std::uint32_t width, std::uint32_t height);

    RenderStats stats() const;

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

/// Call it before opening a window from a program that ships a software Mesa, so that the system's own driver wins.
void prefer_system_driver();

/// The box round all of them, in world space.
Aabb bounds(std::span<const Drawable> drawables);

}  // namespace sunder
