#include "bridge/meshes.h"
#include "bridge/simulation.h"
#include "core/errors.h"
#include "mesh/mesh_edits.h"
#include "nodes/model.h"
#include "nodes/nodes.h"
#include "sunder/glass/appearance.h"
#include "sunder/world/panes.h"

#include <algorithm>

namespace sunder::godot {
namespace {

class PaneNode final : public Member {
public:
    static constexpr const char* class_name = "SunderPane";
    static void declare();

    PaneNode() : Member(Rank::pane) {}

    Appearance appearance() const override {
        Appearance look = Appearance::of(self());
        const Var face = self().call("get_material_override");
        const int count = mesh_ ? mesh_.call("get_surface_count").as<int>() : 0;
        for (int surface = 0; surface < std::max(count, 1); ++surface) {
            const Var own = !face && surface < count ? mesh_.call("surface_get_material", surface) : face;
            look.materials.push_back(own ? own : own_material("glass"));
        }
        look.materials.insert(look.materials.begin() + glass_edge_material,
                              edge_material_ ? Var(edge_material_) : own_material("glass_edge"));
        return look;
    }
    Spray spray() const override { return {{0.7F, 0.9F, 0.85F}, 0, 3, true}; }
    std::uint32_t mirror_layer() const override { return layer_; }

private:
    using Outline = Typed<GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY>;

    PaneId own_id() const { return id().as<PaneId>(); }

    GlassDef glass_def() const {
        GlassDef def{.kind = kind_, .size = size_, .thickness = thickness_, .framed = framed_};
        for (const Vec2& point : outline_.unpacked<Vec2>()) def.shape.outline.emplace_back(point);
        def.web = {static_cast<std::uint32_t>(std::max(rays_, 0)), static_cast<std::uint32_t>(std::max(rings_, 0)),
                   jitter_, jitter_};
        def.phases.crack_speed = crack_speed_;
        if (mesh_) def.surface = std::make_shared<const Mesh>(chosen_surfaces());
        def.modelled_thickness = modelled_thickness_;
        return def;
    }

    Mesh chosen_surfaces() const {
        Mesh all = read_mesh(mesh_);
        if (mesh_surface_ < 0 || !validate(all)) return all;
        std::vector<std::uint32_t> kept;
        for (std::uint32_t t = 0; t < all.triangles.size(); ++t) {
            if (all.material_of(t) == mesh_surface_) kept.push_back(t);
        }
        return submesh(std::move(all), kept);
    }

    void add_recipe(Hasher& recipe) const override {
        recipe.add(current_revision(mesh_), mesh_surface_, modelled_thickness_);
        recipe.add_bytes(outline_.as<Bytes>());
        recipe.add(size_, thickness_, kind_, framed_, solidity_, rays_, rings_, jitter_, crack_speed_, lifetime_,
                   layer_, mask_);
    }

    /// The nearest thing above it that can move or break.
    ObjectId find_mount(Simulation& simulation) const {
        for (Var node = self().call("get_parent"); node.is("Node3D"); node = node.call("get_parent")) {
            if (node.is("SunderDestructible")) return Member::of(node)->id();
            if (node.is("RigidBody3D") || node.is("AnimatableBody3D")) return simulation.proxies().body_of(node);
        }
        return {};
    }

    Result<ObjectId> create(Simulation& simulation, std::uint64_t key) override {
        SUNDER_TRY(check_scale(placement().scale));
        PaneDef def{.glass = glass_def(),
                    .pose = placement().pose(),
                    .scale = placement().scale,
                    .material = *built_in_material("glass"),
                    .collision = simulation.breakable_profile(layer_, mask_),
                    .shards = {.lifetime = lifetime_ > 0 ? lifetime_ : infinity},
                    .mount = mount_ = find_mount(simulation),
                    .key = key};
        def.material->solidity *= solidity_;
        def.material->tension *= solidity_ * solidity_;
        if (mount_) depend_on(mount_);
        in_mount_ = mount_ ? pose_in(simulation.node_of(mount_)) : Pose();
        const Result<PaneId> added = simulation.world().add(def);
        SUNDER_TRY(added);
        return ObjectId(*added);
    }

    Pose pose_in(ObjectNumber node) const {
        return inverse(to_transform(global_transform(Var::find(node))).pose()) * placement().pose();
    }

    /// Sunder carries a mounted pane itself, so only a move against the mount counts.
    Status move(World& world, const Pose& /*before*/) override {
        if (const ObjectNumber node = simulation()->node_of(mount_); node_in_tree(node)) {
            const Pose before = in_mount_;
            const Pose change = inverse(before) * pose_in(node);
            if (glm::length(change.position) + glm::length(to_rotation_vector(change.rotation)) < 1e-3F) return {};
            in_mount_ = before * change;
            return world.panes().move(own_id(), *world.panes().pose(own_id()) * change);
        }
        return world.panes().move(own_id(), placement().pose());
    }

    bool is_damaged(const World& world) const override { return !world.panes().glass(own_id())->is_whole(); }

    void add_preview_recipe(Hasher& recipe) const override { recipe.add(preview_cracks_); }

    Result<Mesh> preview() override {
        Result<Glass> glass = Glass::create(glass_def());
        SUNDER_TRY(glass);
        Mesh mesh = glass->remainder().mesh;
        if (!preview_cracks_) return mesh;
        const Aabb box = glass->bounds();
        GlassHit hit;
        hit.aim_at(box.center() + Vec3(0.15F, 0.15F, 0.5F) * box.size());
        SUNDER_TRY(glass->crack(hit));
        append(mesh, crack_ribbons(glass->cracks(), 0.003F));
        return mesh;
    }

    void hit(const Vec3& position, const Vec3& direction, float speed, float mass) {
        if (World* world = live("hit")) check(world->panes().hit(own_id(), {position, direction, speed, mass}));
    }
    void shatter() {
        if (World* world = live("shatter")) check(world->panes().shatter(own_id()));
    }
    void let_go() {
        if (World* world = live("let_go")) check(world->panes().let_go(own_id()));
    }
    bool is_broken() {
        const World* world = live();
        return world != nullptr && is_damaged(*world);
    }
    float integrity() {
        const World* world = live();
        if (world == nullptr) return 1;
        const Glass& glass = *world->panes().glass(own_id());
        return static_cast<float>(glass.held_area() / glass.area());
    }
    int piece_of(Rid collider, int shape) {
        return live("get_piece") != nullptr ? static_cast<int>(simulation()->mirrors().part_at(collider, shape)) : -1;
    }

    Vec2 size_{1, 1};
    float thickness_ = 0.004F;
    GlassKind kind_ = GlassKind::web;
    bool framed_ = true;
    float solidity_ = 1;
    Outline outline_;
    Object<"Mesh"> mesh_;
    int mesh_surface_ = -1;
    bool modelled_thickness_ = true;
    Object<"Material"> edge_material_;
    bool preview_cracks_ = false;
    int rays_ = 18;
    int rings_ = 5;
    float jitter_ = 0.12F;
    float crack_speed_ = 1500;
    float lifetime_ = 0;
    std::uint32_t layer_ = 1;
    std::uint32_t mask_ = 1;

    ObjectId mount_;
    Pose in_mount_;
};

void PaneNode::declare() {
    using Self = PaneNode;
    Class c = Class::declare<Self>(
        "GeometryInstance3D", "A pane of glass.",
        "It lies in the node's XY plane or follows [member mesh], and cracks from wherever it is struck. It needs no "
        "collision shape. "
        "Under a [SunderDestructible], [RigidBody3D] or [AnimatableBody3D] it is set in that, and shatters when that "
        "is jolted or gone. [member GeometryInstance3D.material_override] replaces the glass of its faces. Positions "
        "are global.");
    c.constants("Kind", {{"KIND_WEB", "Rays and rings, whatever the hit."},
                         {"KIND_ANNEALED", "Window glass: a hole, cracks by the speed of the hit, and long daggers."},
                         {"KIND_TEMPERED", "The whole pane dices, and comes down in clumps."},
                         {"KIND_LAMINATED", "It cracks and holds, until it has taken enough damage."}});
    c.property<&Self::size_>("size", {.text = "suffix:m"}, "Its width and height.");
    c.property<&Self::thickness_>("thickness", range("0.001,0.05,0.001,or_greater,suffix:m"),
                                  "Thicker takes more to break.");
    c.property<&Self::kind_>("kind", choice("Web,Annealed,Tempered,Laminated"), "One of [enum Kind].");
    c.property<&Self::framed_>("framed", {}, "Its edge is held, so shards that reach the edge can stay.");
    c.property<&Self::solidity_>("solidity", range("0.05,20,0.01,or_greater,exp"),
                                 "Multiplies the speed that it takes to break it. Raise it if characters should not.");
    c.property<&Self::outline_>("outline", {}, "Any other shape, in place of [member size].");
    c.property<&Self::mesh_>("mesh", {Hint::resource},
                             "The glass as it was modelled, flat or curved, in place of [member size].");
    c.property<&Self::mesh_surface_>("mesh_surface", range("-1,255,1"),
                                     "The one surface of the mesh that is glass, or -1 for all.");
    c.property<&Self::modelled_thickness_>("modelled_thickness", {},
                                           "A mesh with a front and a back keeps its own thickness.");
    c.property<&Self::edge_material_>("edge_material", {Hint::resource}, "For its edges and cracks.");
    c.property<&Self::preview_cracks_>("preview_cracks", {.usage = Hint::shown},
                                       "Shows a hit in the editor. It is not saved.");
    c.group("Cracks");
    c.property<&Self::rays_>("rays", range("3,96,1"), "Of a web.");
    c.property<&Self::rings_>("rings", range("1,32,1"), "Of a web.");
    c.property<&Self::jitter_>("jitter", range("0,1,0.01"), "How uneven a web is.");
    c.property<&Self::crack_speed_>("crack_speed", range("0.5,1500,0.1,exp,suffix:m/s"),
                                    "Lower it to have the shards let go one after another.");
    c.property<&Self::lifetime_>("shard_lifetime", range("0,60,0.1,or_greater,suffix:s"),
                                 "Until a shard fades. Zero is never.");
    c.group("Collision", "collision_");
    c.property<&Self::layer_>("collision_layer", {Hint::layers}, "The layers that the glass in its frame is on.");
    c.property<&Self::mask_>("collision_mask", {Hint::layers}, "The layers whose bodies strike it.");
    declare_common(c);
    declare_damage(c);

    c.method<&Self::hit>("strike", {"position", {"direction", Vec3(0)}, {"speed", 150.0}, {"mass", 0.008}},
                         "A blow at a place on it, as from a projectile. A direction of zero is straight through.");
    c.method<&Self::shatter>("shatter", {}, "Cracks what is left, and brings all of it down.");
    c.method<&Self::let_go>("let_go", {}, "Takes the frame away, so that the glass falls as it is.");
    c.method<&Self::is_broken>("is_broken", {}, "Whether it has cracked or fallen.");
    c.method<&Self::integrity>("get_integrity", {}, "The share of the glass that is still in the frame, from 0 to 1.");
    c.method<&Self::piece_of>("get_piece", {"rid", "shape"}, "As [method SunderDestructible.get_piece].");
    c.signal("broke", "It has cracked, or a shard has broken again.");
    c.signal("hit", "It, or a shard of it, has struck something or been struck.");
}

}  // namespace

void declare_pane() {
    PaneNode::declare();
}

}  // namespace sunder::godot
