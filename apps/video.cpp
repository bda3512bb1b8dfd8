#include "video.h"

#include "child_process.h"
#include "core/errors.h"
#include "io/paths.h"
#include "sunder/render/pictures.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

namespace sunder {
namespace {

constexpr double usual_frame_rate = 30;
constexpr std::array<std::string_view, 5> video_extensions{".mp4", ".webm", ".mov", ".mkv", ".gif"};

/// Where ffmpeg writes, so that it never sees the user's file or its name.
class TemporaryFolder {
public:
    TemporaryFolder() {
        path = std::filesystem::temp_directory_path(problem) / text("sunder-", std::random_device()());
        is_made_ = !problem && std::filesystem::create_directory(path, problem);
        if (!is_made_ && !problem) problem = std::make_error_code(std::errc::file_exists);
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        if (is_made_) std::filesystem::remove_all(path, problem);
    }

    std::filesystem::path path;
    std::error_code problem;

private:
    bool is_made_ = false;
};

Status start_ffmpeg(ChildProcess& ffmpeg, std::vector<std::string> arguments) {
    const Status started = ffmpeg.start(std::move(arguments));
    if (started) return {};
    return fail(ErrorCode::system, "--video needs ffmpeg, which cannot be started: ", started.error().message,
                "; install it and put it on the PATH, or draw a strip with --picture");
}

}  // namespace

void Video::declare(Options& options) {
    options.start_group("Video");
    options.output("--video", ".mp4|.webm|.mov|.mkv|.gif", path_,
                   "Write a clip with ffmpeg. It takes --picture-size, --view-from and --show");
    options.number("--fps", "N", frame_rate_, 1, 240, "Frames a second (default 30)");
    options.number("--video-speed", "S", speed_, 0.001, 1000, "Under 1 is slow motion (default 1)");
}

Status Video::check() const {
    if (!wanted()) return frame_rate_ || speed_ ? invalid("--fps and --video-speed need --video") : Status();
    if (std::ranges::count(video_extensions, extension_of(path_)) == 0) {
        return invalid(path_, ": end its name with .mp4, .webm, .mov, .mkv or .gif, which chooses the format");
    }
    ChildProcess ffmpeg;
    return start_ffmpeg(ffmpeg, {"ffmpeg", "-loglevel", "quiet"});
}

std::vector<std::string> Video::ffmpeg_arguments(const ViewDef& view, const std::string& file) const {
    // Players want half as many colour samples as pixels, and so even sides. A GIF wants a palette of its own.
    const char* filter = extension_of(path_) == ".gif" ? "split[a][b];[a]palettegen[p];[b][p]paletteuse"
                                                       : "pad=ceil(iw/2)*2:ceil(ih/2)*2,format=yuv420p";
    // clang-format off
    return {"ffmpeg", "-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgba",
            "-video_size", text(view.width, 'x', view.height), "-framerate", text(frame_rate_.value_or(usual_frame_rate)),
            "-i", "pipe:0", "-vf", filter, "file:" + file};
    // clang-format on
}

Status Video::add_clip(Player& player, const Strip& strip, Progress& progress, FileBatch& outputs) const {
    Result<Renderer> renderer = Renderer::offscreen();
    SUNDER_TRY(renderer);
    const Result<ViewDef> view = strip.view_of_run(player);
    SUNDER_TRY(view);
    SUNDER_TRY(player.restart());
    const TemporaryFolder folder;
    if (folder.problem) return fail(ErrorCode::system, "cannot make a temporary folder: ", folder.problem.message());
    const std::string file = path_text(folder.path / ("clip" + extension_of(path_)));
    ChildProcess ffmpeg;
    SUNDER_TRY(start_ffmpeg(ffmpeg, ffmpeg_arguments(*view, file)));

    const double steps_a_frame =
        speed_.value_or(1) * player.world().def().rate / frame_rate_.value_or(usual_frame_rate);
    const auto frames = static_cast<std::uint64_t>(std::max(std::round(player.total_steps() / steps_a_frame), 1.0));
    bool is_reading = true;
    for (std::uint64_t frame = 0; frame < frames && is_reading; ++frame) {
        progress.show("video", static_cast<double>(frame) / static_cast<double>(frames));
        const double due = static_cast<double>(frame) * steps_a_frame;
        World& world = player.world();
        while (static_cast<double>(world.step_count()) < due - 1e-6) SUNDER_TRY(player.step());
        SUNDER_TRY(world.set_blend(static_cast<float>(std::clamp(due + 1 - world.step_count(), 0.0, 1.0))));
        RenderList list;
        player.draw(list.drawables);
        if (strip.overlay()) world.overlay_lines(*strip.overlay(), list.lines);
        Result<Image> image = renderer->picture(list, *view);
        SUNDER_TRY(image);
        if (strip.overlay() == Overlay::stress) add_legend(*image);
        is_reading = ffmpeg.write(image->pixels);
    }
    const Result<std::vector<std::byte>> clip = ffmpeg.finish() && is_reading ? read_file(file) : Error{};
    if (!clip) return fail(ErrorCode::system, path_, ": ffmpeg could not encode the clip; try another format");
    return outputs.add(path_, *clip);
}

}  // namespace sunder
