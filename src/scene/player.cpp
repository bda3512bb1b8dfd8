#include "sunder/scene/player.h"

#include "core/errors.h"
#include "scene/player_state.h"
#include "sunder/io/files.h"

namespace sunder {

Status Player::State::open(Json scene) {
    Result<Script> read = read_script(scene, path, &script);
    SUNDER_TRY(read);
    Result<std::unique_ptr<SceneRun>> started = SceneRun::start(*read, def);
    if (!started) return within(path, started.error());

    scene_run = *std::move(started);
    ++runs;
    ++revision;
    script = *std::move(read);
    document = std::move(scene);
    next_event = 0;
    for (const ScriptEvent& event : script.events) {
        if (event.step >= script.steps) scene_run->warn(text(path, ": ", event.place, ": the scene ends before it"));
    }
    return {};
}

Player::Player(std::unique_ptr<State> state) : state_(std::move(state)) {}
Player::Player(Player&&) noexcept = default;
Player& Player::operator=(Player&&) noexcept = default;
Player::~Player() = default;

Result<Player> Player::load(const std::string& path, const PlayerDef& def) {
    const Result<std::string> json = read_text_file(path);
    SUNDER_TRY(json);
    return parse(*json, path, def);
}

Result<Player> Player::parse(std::string_view json, const std::string& path, const PlayerDef& def) {
    Result<Json> scene = parse_json(json);
    if (!scene) return within(path, scene.error());
    if (def.seed && scene->is_object()) (*scene)["seed"] = *def.seed;
    auto state = std::make_unique<State>(State{def, path});
    SUNDER_TRY(state->open(*std::move(scene)));
    state->own_events = state->script.events.size();
    return Player(std::move(state));
}

Status Player::step() {
    std::vector<ScriptEvent>& events = state_->script.events;
    std::size_t& next = state_->next_event;
    while (next < events.size() && events[next].step <= world().step_count()) {
        const Status done = events[next++].action(*state_->scene_run);
        if (done) continue;
        const Error error = within(text(state_->path, ": ", events[next - 1].place), done.error());
        // What was added by hand and went wrong must not stop the saved scene too.
        if (!events[next - 1].added.is_null()) events.erase(events.begin() + static_cast<std::ptrdiff_t>(--next));
        return error;
    }
    const Status stepped = state_->scene_run->step();
    return stepped ? stepped : within(state_->path, stepped.error());
}

std::uint32_t Player::total_steps() const {
    return state_->script.steps;
}

bool Player::finished() const {
    return world().step_count() >= total_steps();
}

Status Player::restart() {
    Result<std::unique_ptr<SceneRun>> started = SceneRun::start(state_->script, state_->def);
    if (!started) return within(state_->path, started.error());
    state_->scene_run = *std::move(started);
    ++state_->runs;
    state_->next_event = 0;
    return {};
}

World& Player::world() {
    return state_->scene_run->world();
}

const World& Player::world() const {
    return state_->scene_run->world();
}

std::span<const PlayedObject> Player::objects() const {
    return state_->scene_run->played();
}

std::string_view Player::name_of(ObjectId object) const {
    return state_->scene_run->name_of(object);
}

std::optional<SceneCamera> Player::camera() const {
    return state_->script.camera;
}

std::vector<std::string> Player::take_warnings() {
    return state_->scene_run->take_warnings();
}

void Player::draw(std::vector<Drawable>& drawables) {
    for (std::size_t object = 0; object < objects().size(); ++object) draw(object, drawables);
}

void Player::draw(std::size_t object, std::vector<Drawable>& drawables) {
    state_->scene_run->draw(object, drawables);
}

}  // namespace sunder
