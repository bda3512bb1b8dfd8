// Follows a feed, and keeps each change as a key of some node.
#include "sunder/scene/baker.h"

#include "core/errors.h"
#include "scene/bake_writer.h"
#include "scene/player_state.h"

#include <map>

namespace sunder {

struct Baker::State {
    /// The node that stands for an instance.
    struct Track {
        std::uint32_t object = 0;
        std::uint32_t node = 0;
    };

    std::vector<BakedObject> objects;
    FeedId feed;
    std::map<MeshId, FeedMesh> meshes;
    std::map<InstanceId, Track> tracks;
    std::uint32_t run = 0;
    std::uint32_t frame = 0;  ///< The last that was recorded.
    float rate = 60;

    void record(Performance& performance, const Changes& changes) {
        for (const FeedMesh& mesh : changes.meshes) meshes[mesh.id] = mesh;
        std::vector<Track> ended;
        Track last;
        for (const FeedInstance& instance : changes.instances) {
            const std::uint32_t object = performance.number_of(instance.owner.object);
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
            track->second = last = {object, objects[object].add(performance.world(), instance, mesh)};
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

Baker::Baker() : state_(std::make_unique<State>()) {}
Baker::Baker(Baker&&) noexcept = default;
Baker& Baker::operator=(Baker&&) noexcept = default;
Baker::~Baker() = default;

Status Baker::record(Player& player) {
    if (player.state().def.server) return invalid("a server has no meshes to bake; turn PlayerDef::server off");
    State& state = *state_;
    Performance& performance = *player.state().performance;
    World& world = player.world();
    if (!state.feed) {
        state.feed = *world.feeds().open({.colliders = 0});
        state.rate = world.def().rate;
        state.run = player.state().runs;
    } else if (world.step_count() <= state.frame || state.run != player.state().runs) {
        return invalid("the player has not gone on since it was last recorded; after a restart, use a new baker");
    }
    const Result<Changes> changes = world.feeds().read(state.feed);
    SUNDER_TRY(changes);
    state.frame = static_cast<std::uint32_t>(world.step_count());
    for (const PlayedObject& object : performance.played().subspan(state.objects.size())) {
        state.objects.emplace_back(object.name);
    }
    state.record(performance, *changes);
    return {};
}

Result<std::vector<std::byte>> Baker::finish() {
    const std::unique_ptr<State> state = std::exchange(state_, std::make_unique<State>());
    state->mark_end();
    return write_bake(state->objects, state->rate);
}

}  // namespace sunder
