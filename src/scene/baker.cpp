#include "sunder/scene/baker.h"

#include "core/errors.h"
#include "scene/player_state.h"
#include "scene/timeline.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

namespace sunder {
namespace {

struct BakedNode {
    NodeKey key = 0;
    NodeInfo info;
    Timeline timeline;
    std::uint32_t last_frame = 0;    ///< At which it was listed.
    std::uint32_t index = no_index;  ///< In the file.
};

struct BakedObject {
    std::string name;
    std::vector<BakedNode> nodes;  ///< Parents before children.
    std::unordered_map<NodeKey, std::size_t> numbers;

    BakedNode& node(NodeKey key) { return nodes[numbers.find(key)->second]; }

    NodeKey root_of(NodeKey key) {
        while (node(key).info.parent) key = *node(key).info.parent;
        return key;
    }
};

class BakeWriter {
public:
    explicit BakeWriter(float rate) : rate_(rate) {}

    void add(BakedObject& object) {
        const std::map<NodeKey, std::uint32_t> new_parents = gather_joints(object);
        for (BakedNode& node : object.nodes) {
            if (node.info.skin) continue;
            const auto adopted = new_parents.find(node.key);
            const std::uint32_t top = adopted != new_parents.end() ? adopted->second : no_index;
            add_node(node, node.info.parent ? object.node(*node.info.parent).index : top, no_index);
        }
        for (BakedNode& node : object.nodes) {
            if (node.info.skin) add_node(node, no_index, add_skin(object, node));
        }
    }

    Result<std::vector<std::byte>> finish() { return writer_.finish(); }

private:
    /// glTF wants the joints of a skin under one root. Gives the parent of each node that needs one for that.
    std::map<NodeKey, std::uint32_t> gather_joints(BakedObject& object) {
        std::map<NodeKey, std::uint32_t> parents;
        std::uint32_t group = no_index;
        for (const BakedNode& node : object.nodes) {
            if (!node.info.skin) continue;
            std::vector<NodeKey> roots;
            for (const NodeKey joint : node.info.skin->joints) roots.push_back(object.root_of(joint));
            if (std::ranges::adjacent_find(roots, std::not_equal_to()) == roots.end()) continue;
            if (group == no_index) group = writer_.add_node({.name = object.name + "_joints"});
            for (const NodeKey root : roots) parents[root] = group;
        }
        return parents;
    }

    /// Only its joints can hide a skinned mesh. One that is shown without the mesh gets a child that stands in for it.
    std::uint32_t add_skin(BakedObject& object, const BakedNode& mesh) {
        std::vector<std::uint32_t> joints;
        for (const NodeKey key : mesh.info.skin->joints) {
            const BakedNode& joint = object.node(key);
            const GlbNode stand_in{.name = text(mesh.info.name, "_joint_", joints.size()), .parent = joint.index};
            joints.push_back(joint.timeline.outlives(mesh.timeline) ? mesh.timeline.write(writer_, stand_in, rate_)
                                                                    : joint.index);
        }
        return writer_.add_skin(joints, mesh.info.skin->inverse_binds);
    }

    std::uint32_t add_mesh(const std::string& name, const Mesh* mesh, const Palette* palette, const NodeSkin* skin) {
        if (mesh == nullptr) return no_index;
        const auto [entry, is_new] = meshes_.try_emplace({mesh, palette, skin});
        if (is_new) {
            entry->second = skin != nullptr ? writer_.add_mesh(name, *mesh, palette, skin->weights)
                                            : writer_.add_mesh(name, *mesh, palette);
        }
        return entry->second;
    }

    void add_node(BakedNode& node, std::uint32_t parent, std::uint32_t skin) {
        const NodeInfo& info = node.info;
        const std::uint32_t mesh = add_mesh(info.name, info.mesh.get(), info.palette.get(), info.skin.get());
        const GlbNode written{.name = info.name,
                              .parent = parent,
                              .mesh = mesh,
                              .skin = mesh != no_index ? skin : no_index,
                              .extras = info.extras};
        node.index = node.timeline.write(writer_, written, rate_);
        node.timeline.positions = {};
        node.timeline.rotations = {};

        const std::string name = info.name + "_detail";
        const std::uint32_t detail = add_mesh(name, info.detail.get(), info.palette.get(), nullptr);
        if (detail != no_index) writer_.add_node({.name = name, .parent = node.index, .mesh = detail});
    }

    float rate_;
    GlbWriter writer_;
    std::map<std::tuple<const Mesh*, const Palette*, const NodeSkin*>, std::uint32_t> meshes_;
};

Status check_links(const BakedObject& object) {
    const auto is_known = [&](NodeKey key) { return object.numbers.contains(key); };
    for (const BakedNode& node : object.nodes) {
        if ((node.info.parent && !is_known(*node.info.parent)) ||
            (node.info.skin && !std::ranges::all_of(node.info.skin->joints, is_known))) {
            return fail(ErrorCode::system, "the node ", node.info.name, " depends on one that was never listed");
        }
    }
    return {};
}

}  // namespace

struct Baker::State {
    std::vector<BakedObject> objects;
    std::vector<PlacedNode> placed;
    std::optional<std::uint32_t> frame;  ///< The last that was recorded.
    float rate = 60;

    void record(Stage& stage, SceneObject& live, BakedObject& object) {
        placed.clear();
        live.list_nodes(stage, placed);
        for (const PlacedNode& place : placed) {
            const auto [entry, is_new] = object.numbers.try_emplace(place.key, object.nodes.size());
            if (is_new) object.nodes.push_back({place.key, live.describe_node(stage, place.key)});
            BakedNode& node = object.nodes[entry->second];
            node.timeline.show(*frame, node.info.skin ? Transform{} : place.transform);
            node.last_frame = *frame;
        }
        for (BakedNode& node : object.nodes) {
            if (node.last_frame != *frame) node.timeline.hide(*frame);
        }
    }

    /// One key at the last frame makes the animation as long as the scene, however early all comes to rest.
    void mark_end() {
        for (BakedObject& object : objects) {
            for (BakedNode& node : object.nodes) {
                if (!node.info.skin) return node.timeline.positions.hold_until(*frame);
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
    Performance& performance = *player.state().performance;
    const auto frame = static_cast<std::uint32_t>(player.world().step_count());
    if (!state_->frame) {
        state_->rate = player.world().def().rate;
    } else if (frame <= *state_->frame || state_->objects.size() > performance.objects().size()) {
        return invalid("the player has not gone on since it was last recorded; after a restart, use a new baker");
    }
    state_->frame = frame;
    for (const PlayedObject& object : performance.played().subspan(state_->objects.size())) {
        state_->objects.push_back({object.name});
    }
    for (std::size_t i = 0; i < state_->objects.size(); ++i) {
        state_->record(performance, *performance.objects()[i], state_->objects[i]);
    }
    return {};
}

Result<std::vector<std::byte>> Baker::finish() {
    const std::unique_ptr<State> state = std::exchange(state_, std::make_unique<State>());
    state->mark_end();
    BakeWriter writer(state->rate);
    for (BakedObject& object : state->objects) {
        SUNDER_TRY(check_links(object));
        writer.add(object);
    }
    return writer.finish();
}

}  // namespace sunder
