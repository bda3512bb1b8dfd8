#include "window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <cstdlib>
#include <utility>

namespace sunder::viewer {
namespace {

Error give_up(const std::string& problem) {
    const char* detail = nullptr;
    glfwGetError(&detail);
    Error error{ErrorCode::system,
                problem + " (" + (detail != nullptr ? detail : "no reason given") +
                    "); to draw a scene with no window, use `sunder run --picture OUT.png SCENE.json`"};
    glfwTerminate();
    return error;
}

void set_style(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 8;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.WindowBorderSize = 0;
    style.WindowPadding = {10, 10};
    style.ItemSpacing = {6, 5};
    style.ScrollbarSize = 10;
    style.SeparatorTextBorderSize = 1;
    style.ScaleAllSizes(scale);
    style.FontSizeBase = 13;
    style.FontScaleDpi = scale;

    const auto paint = [&](const ImVec4& color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = color;
    };
    paint({0.09F, 0.1F, 0.12F, 0.93F}, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    paint({0.19F, 0.21F, 0.25F, 1}, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_CheckboxSelectedBg});
    paint({0.14F, 0.15F, 0.18F, 1}, {ImGuiCol_Header});
    paint({0.62F, 0.65F, 0.7F, 1}, {ImGuiCol_TextDisabled});
    paint({0.28F, 0.31F, 0.37F, 1},
          {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
    paint({0.78F, 0.38F, 0.12F, 1}, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab});
    paint({1, 0.6F, 0.25F, 1}, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotLines});
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open(const glm::uvec2& size) {
    prefer_system_driver();
    // Left to itself GLFW tries Wayland first, whose library complains aloud where there is none.
    if (std::getenv("WAYLAND_DISPLAY") == nullptr && glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE) {
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    }
    if (glfwInit() != GLFW_TRUE) return give_up("there is no display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow* handle =
        glfwCreateWindow(static_cast<int>(size.x), static_cast<int>(size.y), "Sunder", nullptr, nullptr);
    if (handle == nullptr) return give_up("the display gives no window with OpenGL 3.3");
    return std::make_unique<Window>(handle);
}

Window::Window(GLFWwindow* handle) : handle_(handle) {
    glfwMakeContextCurrent(handle_);
    glfwSwapInterval(1);
    glfwSetWindowUserPointer(handle_, this);
    glfwSetDropCallback(handle_, [](GLFWwindow* window, int count, const char** paths) {
        if (count > 0) static_cast<Window*>(glfwGetWindowUserPointer(window))->dropped_ = paths[0];
    });
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigDragClickToInputText = true;
    ImGui::GetIO().Fonts->AddFontDefaultVector();
    ImGui_ImplGlfw_InitForOpenGL(handle_, true);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    set_style(ImGui_ImplGlfw_GetContentScaleForWindow(handle_));
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}

Renderer::GlLoader Window::loader() {
    return glfwGetProcAddress;
}

bool Window::begin_frame(bool idle) {
    constexpr double longest_wait = 0.05;
    idle ? glfwWaitEventsTimeout(longest_wait) : glfwPollEvents();
    begin_layout();
    return glfwWindowShouldClose(handle_) == GLFW_FALSE;
}

void Window::begin_layout() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
}

void Window::draw_panels() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Window::present() {
    glfwSwapBuffers(handle_);
}

void Window::close() {
    glfwSetWindowShouldClose(handle_, GLFW_TRUE);
}

void Window::stay_open() {
    glfwSetWindowShouldClose(handle_, GLFW_FALSE);
}

glm::uvec2 Window::pixels() const {
    glm::ivec2 size(0);
    glfwGetFramebufferSize(handle_, &size.x, &size.y);
    return glm::clamp(size, 1, 8192);
}

void Window::set_title(const std::string& title) {
    glfwSetWindowTitle(handle_, title.c_str());
}

std::optional<std::string> Window::take_dropped_file() {
    return std::exchange(dropped_, std::nullopt);
}

}  // namespace sunder::viewer
