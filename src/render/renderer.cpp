#include "sunder/render/renderer.h"

#include "core/errors.h"
#include "render/offscreen_context.h"
#include "render/pipeline.h"

#include <algorithm>

namespace sunder {
namespace {

Status validate_size(std::uint32_t width, std::uint32_t height) {
    constexpr double largest = 8192;
    SUNDER_TRY(require_between("a picture's width", width, 1, largest));
    return require_between("a picture's height", height, 1, largest);
}

Status validate(const ViewDef& view) {
    SUNDER_TRY(validate_size(view.width, view.height));
    const Camera& camera = view.camera;
    SUNDER_TRY(require_positive("the distance from a camera to its target", glm::distance(camera.eye, camera.target)));
    SUNDER_TRY(require_between("a camera's field of view in degrees", degrees(camera.field_of_view), 0.1, 170));
    if (view.ground && !std::isfinite(*view.ground)) return invalid("the height of the ground is not finite");
    return require_positive("the exposure", view.lighting.exposure);
}

Image read_pixels(std::uint32_t width, std::uint32_t height) {
    const std::size_t row = std::size_t{4} * width;
    Image image{.width = width, .height = height, .pixels = std::vector<std::uint8_t>(row * height)};
    std::uint8_t* pixels = image.pixels.data();
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (std::size_t y = 0; y < height / 2; ++y) {
        std::swap_ranges(pixels + y * row, pixels + (y + 1) * row, pixels + (height - 1 - y) * row);
    }
    for (std::size_t i = 3; i < image.pixels.size(); i += 4) pixels[i] = 255;
    return image;
}

}  // namespace

struct Renderer::State {
    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { enter(); }

    void enter() const {
        if (context) context->make_current();
    }

    Status require_window() const {
        return context ? invalid("an offscreen renderer has no window: use picture()") : Status();
    }

    std::unique_ptr<OffscreenContext> context;  ///< Null in the host's context.
    Pipeline pipeline;
};

Result<Renderer> Renderer::offscreen() {
    auto context = OffscreenContext::create();
    SUNDER_TRY(context);
    auto state = std::make_unique<State>();
    state->context = std::move(*context);
    return Renderer(std::move(state));
}

Result<Renderer> Renderer::in_current_context(GlLoader loader) {
    if (loader == nullptr) return invalid("a renderer needs a function that finds OpenGL's functions");
    // Epoxy aborts where there is no context, so the host's own loader is asked first.
    const auto get_string = reinterpret_cast<PFNGLGETSTRINGPROC>(loader("glGetString"));
    if (get_string == nullptr || get_string(GL_VERSION) == nullptr || epoxy_gl_version() < 33) {
        return fail(ErrorCode::system, "no OpenGL 3.3 context is current");
    }
    return Renderer(std::make_unique<State>());
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Result<Image> Renderer::picture(const RenderList& list, const ViewDef& view) {
    SUNDER_TRY(validate(view));
    state_->enter();
    SUNDER_TRY(state_->pipeline.render(list, view, false));
    Image image = read_pixels(view.width, view.height);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return image;
}

Status Renderer::draw(const RenderList& list, const ViewDef& view) {
    SUNDER_TRY(state_->require_window());
    SUNDER_TRY(validate(view));
    return state_->pipeline.render(list, view, true);
}

Result<Image> Renderer::read_window(std::uint32_t width, std::uint32_t height) {
    SUNDER_TRY(state_->require_window());
    SUNDER_TRY(validate_size(width, height));
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return read_pixels(width, height);
}

RenderStats Renderer::stats() const {
    return state_->pipeline.stats();
}

}  // namespace sunder
