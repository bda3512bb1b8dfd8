// A shooting range. Click to shoot, and press Escape to quit.
#include "level.h"
#include "renderer.h"

#include <iostream>

namespace game {

constexpr int width = 960;
constexpr int height = 540;
constexpr Vec3 eye{0, 1.6F, 5.5F};   // The camera looks along -Z,
constexpr Vec2 view{0.72F, 0.405F};  // and sees this far to the side and up at a distance of 1 m.

void start_frame() {
    glClearColor(0.13F, 0.18F, 0.27F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-view.x, view.x, -view.y, view.y, 1, 100);
    glTranslatef(-eye.x, -eye.y, -eye.z);
}

void shoot_at_cursor(World& world, GLFWwindow* window) {
    DVec2 cursor;
    glfwGetCursorPos(window, &cursor.x, &cursor.y);
    const Vec3 direction(view.x * (2 * cursor.x / width - 1), view.y * (1 - 2 * cursor.y / height), -1);
    must(world.shoot({.from = eye, .direction = direction, .speed = 100, .mass = 4}));
}

void report(const Event& event) {
    if (event.type == EventType::warning) std::cerr << event.message << '\n';
    if (event.type != EventType::broke) return;
    if (event.object.kind == ObjectKind::pane) std::cout << "Glass broke\n";
    if (event.object.kind == ObjectKind::destructible) std::cout << "The wall broke\n";
    if (event.object.kind == ObjectKind::cable) std::cout << "The rope broke\n";
}

void play(GLFWwindow* window) {
    World world = must(World::create());
    build_level(world);
    Renderer renderer;

    bool was_pressed = false;
    double last_time = glfwGetTime();
    while (!glfwWindowShouldClose(window) && glfwGetKey(window, GLFW_KEY_ESCAPE) != GLFW_PRESS) {
        const bool pressed = glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS;
        if (pressed && !was_pressed) shoot_at_cursor(world, window);
        was_pressed = pressed;

        const double time = glfwGetTime();
        must(world.advance(time - last_time));
        last_time = time;
        for (const Event& event : world.events()) report(event);
        renderer.update(world.changes());

        start_frame();
        renderer.draw();
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

}  // namespace game

int main() try {
    std::cout << std::unitbuf;
    glfwSetErrorCallback([](int /*code*/, const char* message) { std::cerr << message << '\n'; });
    if (!glfwInit()) return 1;
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
    glfwWindowHint(GLFW_SAMPLES, 4);
    GLFWwindow* window = glfwCreateWindow(game::width, game::height, "Range", nullptr, nullptr);
    if (!window) return 1;
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);  // So that a slow frame misses no press.
    glfwSetInputMode(window, GLFW_STICKY_MOUSE_BUTTONS, GLFW_TRUE);
    game::play(window);
    glfwTerminate();
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
