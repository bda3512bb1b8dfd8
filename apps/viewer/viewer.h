#pragma once

#include "inspector.h"
#include "sources.h"
#include "sunder/core/tasks.h"
#include "tools.h"
#include "view_options.h"
#include "window.h"

#include <functional>

namespace sunder::viewer {

enum class Export : std::uint8_t { scene, bake, pieces, picture };

class Viewer {
public:
    Viewer(const ViewOptions& options, std::unique_ptr<Window> window, Renderer renderer);

    /// Until the window is closed or the frames are done. A run with `--frames` fails if its file cannot be opened.
    Status run();

private:
    /// All that belongs to one opening of a file.
    struct Opened {
        Playback playback;
        Surroundings surroundings;
        SceneDrawer drawer;
        Inspector inspector;
    };
    struct Notice {
        std::string text;
        bool is_error = false;
        double time = 0;
    };

    /// Something that would lose the user's work, and waits for their leave.
    struct Question {
        std::string what;  ///< Completes "Save your changes before ...?".
        std::function<void()> go_on;
    };

    Status start();
    void lay_out_panels();
    Status frame();
    Status finish();

    /// A failure leaves the current scene as it is.
    Status open(const Source& source, bool keep_view = false);
    /// Calls `go_on` at once if there is nothing to lose.
    void ask_before(std::string what, std::function<void()> go_on);
    void ask_to_open(const Source& source);
    void ask_to_quit();
    void watch_file();
    void frame_scene();
    void take_keys();
    void play();
    Status draw_scene();
    Status save(Export what, const std::string& path);
    Status save_picture(const std::string& path);
    /// Shows an error in the window, and gives whether there was none.
    bool check(const Status& status);
    void tell(std::string text, bool is_error = false);

    // In panels.cpp.
    void show_panels();
    void show_examples();
    void show_undo();
    void show_time();
    void show_timeline();
    void show_question();
    void show_overlays();
    void show_files();
    void show_notice();
    bool export_file(Export what);

    const ViewOptions& options_;
    std::unique_ptr<Window> window_;
    Renderer renderer_;
    ThreadPool pool_;
    std::unique_ptr<Opened> opened_;
    Orbit orbit_;
    DisplayOptions display_;
    Tools tools_;
    bool panels_ = true;
    std::optional<Notice> notice_;
    std::optional<Question> question_;
    bool quitting_ = false;
    std::string export_stem_;
    std::string wanted_picture_;
    std::string typed_path_;
    Source source_;  ///< What is open; or if nothing is, what could not be opened.
    std::uint64_t stamp_ = 0;
    double next_look_ = 0;  ///< When the file is next looked at.
};

Status run(const ViewOptions& options);

}  // namespace sunder::viewer
