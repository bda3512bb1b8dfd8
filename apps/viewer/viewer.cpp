#include "viewer.h"

#include "console.h"
#include "sunder/io/export.h"
#include "sunder/io/files.h"
#include "sunder/io/images.h"
#include "widgets.h"

#include <algorithm>

namespace sunder::viewer {
namespace {

/// The first object of the most telling kind.
std::string first_of_interest(const Player& player) {
    for (const char* type : {"chain", "character", "glass", "cable", "destructible"}) {
        const auto found = std::ranges::find(player.objects(), type, &PlayedObject::type);
        // The panes that come with a destructible have no keys of their own.
        if (found != player.objects().end() && player.keys_of(found->name)) return found->name;
    }
    return {};
}

Status save_pieces(Player& player, const std::string& name, const std::string& path) {
    const auto found = std::ranges::find(player.objects(), name, &PlayedObject::name);
    const Wreck* wreck = found != player.objects().end()
                             ? player.world().destructibles().wreck(found->id.as<DestructibleId>())
                             : nullptr;
    if (wreck == nullptr) return Error{ErrorCode::invalid_argument, "select a destructible, to export its pieces"};
    const AssetData& asset = wreck->asset()->data();
    const Result<std::vector<std::byte>> bytes =
        export_glb({asset.pieces, asset.graph.bonds}, asset.palette ? *asset.palette : Palette());
    return bytes ? write_file(path, *bytes) : bytes.error();
}

}  // namespace

Viewer::Viewer(const ViewOptions& options, std::unique_ptr<Window> window, Renderer renderer)
    : options_(options),
      window_(std::move(window)),
      renderer_(std::move(renderer)),
      pool_(options.threads),
      orbit_{.window = options.size},
      display_{.shadows = !options.plain, .antialiasing = !options.plain},
      panels_(!options.bare) {
    for (std::size_t i = 0; i < overlay_names.size(); ++i) {
        display_.overlays.on[i] = std::ranges::count(options.shown, overlay_names[i]) > 0;
    }
}

void Viewer::tell(std::string text, bool is_error) {
    print_note(text);
    notice_ = {std::move(text), is_error, ImGui::GetTime()};
}

bool Viewer::check(const Status& status) {
    if (!status) tell(status.error().message, true);
    return static_cast<bool>(status);
}

Status Viewer::open(const Source& source, bool keep_view) {
    const std::uint64_t stamp = source.stamp();
    Result<Player> player = source.load({.executor = &pool_, .seed = options_.seed});
    if (player || !opened_) {
        source_ = source;
        stamp_ = stamp;
    }
    if (!player) return player.error();

    auto next = std::make_unique<Opened>(Playback(*std::move(player)));
    next->surroundings = survey(next->playback.player());
    keep_view = keep_view && opened_;
    next->playback.playing = keep_view ? opened_->playback.playing : !options_.paused;
    if (keep_view) next->playback.speed = opened_->playback.speed;
    opened_ = std::move(next);
    notice_.reset();
    if (keep_view) return {};
    window_->set_title("Sunder: " + source_.stem());
    export_stem_ = source_.stem() + "_saved";
    display_.selected = first_of_interest(opened_->playback.player());
    display_.explode = 0;
    frame_scene();
    return {};
}

void Viewer::ask_before(std::string what, std::function<void()> go_on) {
    if (opened_) opened_->playback.end_gesture();
    if (!opened_ || !opened_->playback.history().has_unsaved_work()) return go_on();
    print_note("Save your changes before " + what + '?');
    question_ = {std::move(what), std::move(go_on)};
}

void Viewer::ask_to_open(const Source& source) {
    ask_before("opening " + source.name, [this, source] { check(open(source)); });
}

void Viewer::ask_to_quit() {
    window_->stay_open();
    quitting_ = !options_.save.empty();  // Nothing is then lost.
    if (!quitting_) ask_before("quitting", [this] { quitting_ = true; });
}

void Viewer::watch_file() {
    constexpr double seconds_between_looks = 0.25;
    if (const std::optional<std::string> dropped = window_->take_dropped_file()) ask_to_open({*dropped});
    if (question_ || ImGui::GetTime() < next_look_) return;
    next_look_ = ImGui::GetTime() + seconds_between_looks;
    // An editor may take the file away for a moment as it saves.
    const std::uint64_t stamp = source_.stamp();
    if (stamp == 0 || std::exchange(stamp_, stamp) == stamp) return;
    ask_before("reloading " + source_.name + ", which has changed", [this] {
        if (check(open(source_, true))) tell("Reloaded " + source_.name);
    });
}

void Viewer::frame_scene() {
    constexpr float aspect = 1.33F;
    const Aabb& subject = opened_->surroundings.subject;
    const std::optional<SceneCamera> given = opened_->playback.player().camera();
    Camera& camera = orbit_.camera;
    camera = given ? Camera{.eye = given->eye, .target = given->target}
                   : frame_bounds(subject.grown(0.06F * glm::length(subject.size())), aspect, {0.45F, 0.3F, 1});
    // Far enough back for what a picture would show to fit between the panels.
    const float room = orbit_.window.x - (panels_ ? (controls_width + inspector_width) * line_height() : 0);
    camera.eye =
        glm::mix(camera.target, camera.eye, std::clamp(aspect * orbit_.window.y / std::max(room, 1.0F), 1.0F, 1.5F));
}

void Viewer::take_keys() {
    if (shortcut(ImGuiKey_Tab)) panels_ = !panels_;
    if (shortcut(ImGuiMod_Ctrl | ImGuiKey_Q)) window_->close();
    if (shortcut(ImGuiKey_Escape)) notice_.reset();
    if (!opened_) return;
    Playback& playback = opened_->playback;
    if (shortcut(ImGuiKey_Space)) playback.playing = !playback.playing;
    if (shortcut(ImGuiKey_Period)) check(playback.step_and_pause());
    if (shortcut(ImGuiKey_Comma) && playback.now() > 0) check(playback.seek(playback.now() - 1));
    if (shortcut(ImGuiKey_Home)) check(playback.seek(0));
    if (shortcut(ImGuiKey_End)) check(playback.seek(playback.end()));
    if (shortcut(ImGuiMod_Ctrl | ImGuiKey_Z)) check(playback.undo());
    if (shortcut(ImGuiMod_Ctrl | ImGuiKey_Y) || shortcut(ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_Z))
        check(playback.redo());
    if (shortcut(ImGuiKey_S)) playback.speed = playback.speed < 1 ? 1 : 0.1F;
    if (shortcut(ImGuiKey_R)) check(playback.reset());
    if (shortcut(ImGuiMod_Shift | ImGuiKey_R)) check(playback.replay());
    if (shortcut(ImGuiKey_F)) frame_scene();
    if (shortcut(ImGuiMod_Ctrl | ImGuiKey_S)) export_file(Export::scene);
    if (shortcut(ImGuiMod_Ctrl | ImGuiKey_E)) export_file(Export::bake);
    if (shortcut(ImGuiMod_Ctrl | ImGuiKey_P)) export_file(Export::picture);
}

void Viewer::play() {
    Playback& playback = opened_->playback;
    check(tools_.use(playback, orbit_, display_.selected));
    if (!ImGui::IsAnyMouseDown()) playback.end_gesture();
    display_.marks = tools_.chosen() == Tool::anchor || tools_.chosen() == Tool::impact;
    display_.seams = tools_.chosen() == Tool::impact;
    if (options_.frames == 0 || playback.catching_up()) {
        check(playback.advance(ImGui::GetIO().DeltaTime));
    } else if (playback.playing) {
        check(playback.step());
    }
    for (std::string& warning : playback.player().take_warnings()) tell(std::move(warning));
}

Status Viewer::draw_scene() {
    const glm::uvec2 pixels = window_->pixels();
    ViewDef view{.camera = orbit_.camera,
                 .width = pixels.x,
                 .height = pixels.y,
                 .shadows = display_.shadows,
                 .antialiasing = display_.antialiasing};
    if (!opened_) return renderer_.draw({}, view);
    view.ground = opened_->surroundings.ground;
    view.lighting = opened_->surroundings.lighting;
    return renderer_.draw(opened_->drawer.compose(opened_->playback, display_), view);
}

Status Viewer::save_picture(const std::string& path) {
    const Result<Image> image = renderer_.read_window(window_->pixels().x, window_->pixels().y);
    if (!image) return image.error();
    const Result<std::vector<std::byte>> bytes = encode_png(*image);
    return bytes ? write_file(path, *bytes) : bytes.error();
}

Status Viewer::save(Export what, const std::string& path) {
    if (what == Export::picture) return save_picture(path);
    if (!opened_) return Error{ErrorCode::invalid_argument, path + ": no scene is open, so there is nothing to save"};
    if (what == Export::pieces) return save_pieces(opened_->playback.player(), display_.selected, path);
    if (what == Export::bake) return opened_->playback.save_bake(path);
    Status saved = opened_->playback.save_scene(path);
    stamp_ = source_.stamp();  // It may be the file that is watched.
    return saved;
}

Status Viewer::frame() {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    orbit_.window = glm::max(Vec2(size.x, size.y), 1.0F);
    watch_file();
    take_keys();
    show_panels();
    if (opened_) play();
    if (Status drawn = draw_scene(); !drawn) return drawn;
    const std::string picture = std::exchange(wanted_picture_, {});
    if (!picture.empty() && check(save(Export::picture, picture))) tell("Saved " + picture);
    Window::draw_panels();
    return {};
}

Status Viewer::start() {
    const bool offers = options_.source.empty();
    Status opened =
        open(offers ? Source{examples().front().name, &examples().front()} : Source::named(options_.source));
    if (!opened) return opened;
    Playback& playback = opened_->playback;
    display_.explode = options_.explode;
    if (!options_.selected.empty()) {
        if (const auto known = playback.player().keys_of(options_.selected); !known) return known.error();
        display_.selected = options_.selected;
    }
    return playback.play_to(static_cast<std::uint64_t>(std::round(options_.at * playback.world().def().rate)));
}

Status Viewer::finish() {
    Status saved;
    if (!options_.picture.empty()) saved = save(Export::picture, options_.picture);
    if (saved && !options_.save.empty()) saved = save(Export::scene, options_.save);
    if (saved && !options_.report.empty() && opened_) saved = opened_->playback.save_report(options_.report);
    if (saved && !options_.bake.empty()) saved = save(Export::bake, options_.bake);
    return saved;
}

// Dear ImGui needs a few frames to find the sizes of its panels, and the first that is shown may be saved.
void Viewer::lay_out_panels() {
    for (int i = 0; i < 3; ++i) {
        Window::begin_layout();
        show_panels();
        ImGui::EndFrame();
    }
}

Status Viewer::run() {
    const Status started = start();
    if (!started) notice_ = {started.error().message, true};
    if (options_.frames == 0) check(started);
    lay_out_panels();
    for (std::uint32_t count = 1;; ++count) {
        const bool is_still = !opened_ || (!opened_->playback.playing && !opened_->playback.catching_up());
        const bool is_open = window_->begin_frame(is_still && options_.frames == 0);
        if (Status drawn = frame(); !drawn) return drawn;
        if (!is_open) ask_to_quit();
        if (quitting_ || count == options_.frames) break;
        window_->present();
    }
    const Status finished = finish();
    return started || options_.frames == 0 ? finished : started;
}

Status run(const ViewOptions& options) {
    Result<std::unique_ptr<Window>> window = Window::open(options.size);
    if (!window) return window.error();
    Result<Renderer> renderer = Renderer::in_current_context(Window::loader());
    if (!renderer) return renderer.error();
    return Viewer(options, *std::move(window), *std::move(renderer)).run();
}

}  // namespace sunder::viewer
