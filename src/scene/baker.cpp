// Follows a feed, and keeps each change as a key of some node.
#include "sunder/scene/baker.h"

#include "core/errors.h"
#include "scene/bake_writer.h"
#include "scene/player_state.h"

#include <algorithm>
#include <map>

namespace sunder {

struct Baker::State {
    /// The node that stands for an instance.
    struct Track {
        std::uint32_t object = 0;
        std::uint32_t node = 0;
    };

    BakeDef def;
    std::vector<BakedObject> objects;
    FeedId feed;
    std::map<MeshId, FeedMesh> meshes;
    std::map<InstanceId, Track> tracks;
    std::uint32_t run = 0;
    std::uint32_t frame = 0;  ///< The last that was recorded.
    std::uint64_t step = 0;   ///< The world's, at that frame.
    std::uint32_t last_busy_frame = 0;
    float rate = 60;

    void go_to(std::uint64_t next_step, const Changes& changes) {
        constexpr float longest_pause = 0.5F;  // Seconds.
        frame += static_cast<std::uint32_t>(next_step - std::exchange(step, next_step));
        if (!changes.instances.empty() || !changes.moves.empty() || !changes.removed_instances.empty()) {
            last_busy_frame = frame;
        } else if (def.skip_idle) {
            frame = std::min(frame, last_busy_frame + static_cast<std::uint32_t>(longest_pause * rate));
        }
    }

    void record(SceneRun& scene_run, const Changes& changes) {
        for (const FeedMesh& mesh : changes.meshes) meshes[mesh.id] = mesh;
        std::vector<Track> ended;
        Track last;
        for (const FeedInstance& instance : changes.instances) {
            const std::uint32_t object = scene_run.number_of(instance.owner.object);
            if (object == no_index) continue;
            const FeedMesh& mesh = meshes[instance.mesh];
            if (instance.detail) {
                objects[last.object].nodes()[last.node].detail = mesh.mesh;
                continue;
            }
            // A node keeps its mesh for good. A tube that is reeled gets a new one only for its texture's sake.
            const auto [track, is_new] = tracks.try_emplace(instance.id);
            last = track->second;
            if (!is_new && (mesh.rig || objects[object].nodes()[last.node].mesh.id == mesh.id)) continue;
            if (!is_new) ended.push_back(last);
            track->second = last = {object, objects[object].add(scene_run.world(), instance, mesh)};
        }
        for (const InstanceMove& move : changes.moves) {
            if (const auto track = tracks.find(move.id); track != tracks.end()) {
                objects[track->second.object].place(track->second.node, frame, move);
            }
        }
        for (const InstanceId id : changes.removed_instances) {
            if (const auto track = tracks.extract(id)) ended.push_back(track.mapped());
        }
        for (const Track& track : ended) objects[track.object].hide(track.node, frame);
        for (const MeshId id : changes.removed_meshes) meshes.erase(id);
    }

    /// One key at the last frame makes the animation as long as the scene, however early all comes to rest.
    void mark_end() {
        for (BakedObject& object : objects) {
            for (BakedNode& node : object.nodes()) {
                if (!node.mesh.rig) return node.timeline.positions.hold_until(frame);
            }
        }
    }
};

Baker::Baker() : Baker(BakeDef()) {}
Baker::Baker(const BakeDef& def) : state_(std::make_unique<State>(State{def})) {}
Baker::Baker(Baker&&) noexcept = default;
Baker& Baker::operator=(Baker&&) noexcept = default;
Baker::~Baker() = default;

Status Baker::record(Player& player) {
    if (player.state().def.server) return invalid("a server has no meshes to bake; turn PlayerDef::server off");
    State& state = *state_;
    SceneRun& scene_run = *player.state().scene_run;
    World& world = player.world();
    if (!state.feed) {
        state.feed = *world.feeds().open({.colliders = 0});
        state.rate = world.def().rate;
        state.run = player.state().runs;
    } else if (world.step_count() <= state.step || state.run != player.state().runs) {
        return invalid("the player has not gone on since it was last recorded; after a restart, use a new baker");
    }
    const Result<Changes> changes = world.feeds().read(state.feed);
    SUNDER_TRY(changes);
    state.go_to(world.step_count(), *changes);
    for (const PlayedObject& object : scene_run.played().subspan(state.objects.size())) {
        state.objects.emplace_back(object.name);
    }
    state.record(scene_run, *changes);
    return {};
}

Result<std::vector<std::byte>> Baker::finish() {
    const std::unique_ptr<State> state = std::exchange(state_, std::make_unique<State>(State{state_->def}));
    state->mark_end();
    return write_bake(state->objects, state->rate, state->def.skinned);
}

}  // namespace sunder
