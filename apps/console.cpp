#include "console.h"

#include "core/errors.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <thread>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace sunder {
namespace {

/// The progress line is drawn by a thread of its own.
std::mutex terminal;
std::size_t progress_width = 0;

bool has_terminal() {
#ifdef _WIN32
    return _isatty(_fileno(stderr)) != 0;
#else
    return isatty(fileno(stderr)) != 0;
#endif
}

/// Needs the lock. An empty line wipes the last one.
void draw_progress(std::string line) {
    if (line.empty() && progress_width == 0) return;
    const std::size_t width = line.size();
    line.resize(std::max(width, std::exchange(progress_width, width)), ' ');
    std::fprintf(stderr, "%s\r", line.c_str());
}

void print_line(std::FILE* stream, std::string_view line) {
    std::string safe(line);
    std::ranges::replace_if(safe, [](unsigned char c) { return c < ' ' && c != '\n'; }, '?');
    const std::lock_guard lock(terminal);
    draw_progress("");
    std::fprintf(stream, "%s\n", safe.c_str());
    std::fflush(stream);
}

}  // namespace

void print_result(std::string_view line) {
    print_line(stdout, line);
}

void print_note(std::string_view line) {
    print_line(stderr, line);
}

void print_warnings(std::span<const std::string> warnings) {
    for (const std::string& warning : warnings) print_note("sunder: warning: " + warning);
}

std::string counted(std::size_t count, std::string_view noun) {
    return text(count, ' ', noun, count == 1 ? "" : "s");
}

struct Progress::State {
    std::string stage;
    double share = -1;
    bool done = false;
    std::condition_variable finished;
    std::thread painter;

    void paint() {
        using namespace std::chrono;
        constexpr std::size_t bar_width = 24;
        const auto start = steady_clock::now();
        std::unique_lock lock(terminal);
        while (!finished.wait_for(lock, milliseconds(250), [&] { return done; })) {
            std::string line = stage;
            if (share >= 0) {
                std::string bar(static_cast<std::size_t>(share * bar_width), '#');
                bar.resize(bar_width, '.');
                line += text(" [", bar, "] ", static_cast<int>(100 * share), '%');
            }
            const auto tenths = duration_cast<milliseconds>(steady_clock::now() - start).count() / 100;
            draw_progress(text(line, "  ", tenths / 10, '.', tenths % 10, " s"));
        }
        draw_progress("");
    }
};

Progress::Progress() {
    if (!has_terminal()) return;
    state_ = std::make_unique<State>();
    state_->painter = std::thread(&State::paint, state_.get());
}

Progress::~Progress() {
    if (!state_) return;
    {
        const std::lock_guard lock(terminal);
        state_->done = true;
    }
    state_->finished.notify_one();
    state_->painter.join();
}

void Progress::show(std::string_view stage, double share) {
    if (!state_) return;
    const std::lock_guard lock(terminal);
    state_->stage = stage;
    state_->share = share;
}

}  // namespace sunder
