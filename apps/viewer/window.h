#pragma once

#include "sunder/render/renderer.h"

#include <memory>
#include <optional>
#include <string>

struct GLFWwindow;

namespace sunder::viewer {

/// A window with OpenGL and Dear ImGui, which is also where its input is read from. There is one at a time.
class Window {
public:
    static Result<std::unique_ptr<Window>> open(const glm::uvec2& size);
    explicit Window(GLFWwindow* handle);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    static Renderer::GlLoader loader();

    /// Takes in input, or if `idle` waits a moment for some. False once the window has been closed.
    bool begin_frame(bool idle);
    /// Begins a frame with no new input.
    static void begin_layout();
    static void draw_panels();
    void present();
    /// As its close button does. That can be taken back.
    void close();
    void stay_open();

    glm::uvec2 pixels() const;
    void set_title(const std::string& title);
    std::optional<std::string> take_dropped_file();

private:
    GLFWwindow* handle_;
    std::optional<std::string> dropped_;
};

}  // namespace sunder::viewer
