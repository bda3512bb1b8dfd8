#include "strip.h"

#include "core/errors.h"
#include "io/text_lines.h"
#include "sunder/render/pictures.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr std::uint32_t most_frames = 36;

struct Frame {
    double time = 0;
    RenderList list;
};

std::vector<Aabb> boxes_of(const Frame& frame) {
    std::vector<Aabb> boxes;
    boxes.reserve(frame.list.drawables.size());
    for (const Drawable& drawable : frame.list.drawables) boxes.push_back(bounds({&drawable, 1}));
    return boxes;
}

/// The box that holds all but the farthest strays.
Aabb bulk_of(std::vector<Aabb> boxes) {
    Aabb bulk;
    if (boxes.empty()) return bulk;
    const auto strays = static_cast<std::ptrdiff_t>(boxes.size() / 16);
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::nth_element(boxes, boxes.begin() + strays, {}, [&](const Aabb& box) { return box.min[axis]; });
        bulk.min[axis] = boxes.begin()[strays].min[axis];
        std::ranges::nth_element(boxes, boxes.begin() + strays, {}, [&](const Aabb& box) { return -box.max[axis]; });
        bulk.max[axis] = boxes.begin()[strays].max[axis];
    }
    return bulk;
}

/// Takes out the widest box, if it is flat and under the rest.
std::optional<Aabb> take_floor(std::vector<Aabb>& boxes) {
    if (boxes.size() < 2) return std::nullopt;
    const auto width = [](const Aabb& box) { return std::min(box.size().x, box.size().z); };
    const Aabb floor = std::ranges::max(boxes, {}, width);
    if (width(floor) < 8 * floor.size().y || floor.min.y > bulk_of(boxes).min.y) return std::nullopt;
    std::erase(boxes, floor);
    return floor;
}

/// All that is there at first but the floor, and what comes later unless it has gone far.
Aabb subject_of(const std::vector<Frame>& frames) {
    std::vector<Aabb> boxes = boxes_of(frames.front());
    const std::optional<Aabb> floor = take_floor(boxes);
    Aabb subject;
    for (const Aabb& box : boxes) subject.include(box);
    if (subject.empty()) return {Vec3(-1), Vec3(1)};

    const float drop = floor ? subject.max.y - floor->max.y : 0;
    Aabb reach = subject.grown(0.75F * std::max(glm::length(subject.size()), drop));
    if (floor) reach.min.y = std::min(floor->max.y, subject.min.y);
    for (const Frame& frame : frames) {
        boxes = boxes_of(frame);
        if (floor) std::erase(boxes, *floor);
        if (boxes.empty()) continue;
        const Aabb bulk = bulk_of(boxes);
        subject.include({glm::clamp(bulk.min, reach.min, reach.max), glm::clamp(bulk.max, reach.min, reach.max)});
    }
    return subject;
}

Result<std::vector<Frame>> play_to(Player& player, const std::vector<std::uint64_t>& steps,
                                   std::optional<Overlay> overlay) {
    SUNDER_TRY(player.restart());
    std::vector<Frame> frames;
    for (const std::uint64_t step : steps) {
        while (player.world().step_count() < step) SUNDER_TRY(player.step());
        Frame& frame = frames.emplace_back(player.world().time());
        player.draw(frame.list.drawables);
        if (overlay) player.world().overlay_lines(*overlay, frame.list.lines);
    }
    return frames;
}

}  // namespace

void Strip::declare(Options& options) {
    picture_.declare(options, "a strip of frames");
    options.number("--frames", "N", frames_, 1, most_frames, "How many (default 6)");
    options.add("--times", "T,...", "When, in seconds (default: where most happens)",
                [this](const std::string& value) -> Status {
                    SUNDER_TRY(parse_numbers(value, times_));
                    std::ranges::sort(times_);
                    return require_between("the number of times", static_cast<double>(times_.size()), 1, most_frames);
                });
}

void Strip::watch(const Player& player) {
    const World& world = player.world();
    const auto is_break = [](const Event& event) { return event.type == EventType::broke; };
    if (!first_break_ && std::ranges::any_of(world.events(), is_break)) first_break_ = world.step_count();
    if (world.physics().awake_count() > 0) last_motion_ = world.step_count();
}

Result<std::vector<std::uint64_t>> Strip::choose_steps(const Player& player) const {
    const double rate = player.world().def().rate;
    std::vector<std::uint64_t> steps;
    for (const double time : times_) {
        SUNDER_TRY(require_between("--times: each time", time, 0, player.total_steps() / rate));
        steps.push_back(static_cast<std::uint64_t>(std::round(time * rate)));
    }
    if (!steps.empty()) return steps;

    const std::uint64_t start = first_break_.value_or(0);
    const auto span = static_cast<double>((last_motion_ > start ? last_motion_ : player.total_steps()) - start);
    for (std::uint32_t k = 0; k + 1 < frames_; ++k) {
        // Things move fastest just after a break.
        const double share = k / (frames_ - 1.0);
        const double offset = span * (first_break_ ? 0.6 * share * share : share);
        steps.push_back(k == 0 ? 0 : start + static_cast<std::uint64_t>(offset));
    }
    steps.push_back(player.total_steps());
    return steps;
}

ViewDef Strip::with_camera_of(const Player& player, ViewDef view) const {
    if (const std::optional<SceneCamera> camera = player.camera(); camera && !picture_.from) {
        view.camera = {.eye = camera->eye, .target = camera->target};
    }
    return view;
}

Result<ViewDef> Strip::view_of_run(Player& player) const {
    const Result<std::vector<std::uint64_t>> steps = choose_steps(player);
    SUNDER_TRY(steps);
    const Result<std::vector<Frame>> frames = play_to(player, *steps, {});
    SUNDER_TRY(frames);
    return with_camera_of(player, picture_.view_of(subject_of(*frames)));
}

Status Strip::add_picture(Player& player, FileBatch& outputs) const {
    const Result<std::vector<std::uint64_t>> steps = choose_steps(player);
    SUNDER_TRY(steps);
    Result<Renderer> renderer = Renderer::offscreen();
    SUNDER_TRY(renderer);
    const Result<std::vector<Frame>> frames = play_to(player, *steps, picture_.show);
    SUNDER_TRY(frames);

    const Aabb subject = subject_of(*frames);
    const ViewDef view =
        with_camera_of(player, frames->size() == 1 ? picture_.view_of(subject) : picture_.view_of(subject, 480, 360));
    std::vector<Image> images;
    for (const Frame& frame : *frames) {
        Result<Image> image = renderer->picture(frame.list, view);
        SUNDER_TRY(image);
        add_caption(*image, text(std::round(100 * frame.time) / 100, " s"));
        if (picture_.show == Overlay::stress) add_legend(*image);
        images.push_back(*std::move(image));
    }
    const std::size_t rows = (images.size() + 3) / 4;
    const Result<Image> joined = join_frames(images, static_cast<std::uint32_t>((images.size() + rows - 1) / rows));
    SUNDER_TRY(joined);
    return picture_.add_image(*joined, outputs);
}

}  // namespace sunder
