// What scripts and the inspector see of a destructible.
#include "bridge/simulation.h"
#include "core/errors.h"
#include "nodes/destructible.h"
#include "nodes/nodes.h"
#include "sunder/asset/cooked.h"

namespace sunder::godot {

void DestructibleNode::damage(const Vec3& position, float energy, const Vec3& impulse, float radius) {
    const DamageDef def{
        .point = position, .amount = energy, .radius = radius > 0 ? radius : infinity, .impulse = impulse};
    if (World* world = live("damage")) check(world->destructibles().damage(own_id(), def));
}

void DestructibleNode::slice(const Vec3& position, const Vec3& normal, float speed) {
    if (World* world = live("slice")) check(world->destructibles().slice(own_id(), {position, normal}, speed));
}

void DestructibleNode::shatter(float speed) {
    World* world = live("shatter");
    if (world == nullptr) return;
    Destructibles& all = world->destructibles();
    const Vec3 middle = placement().pose().apply(asset_->bounds().center());
    for (std::uint32_t bond = all.wreck(own_id())->structure().graph().bond_count(); bond-- > 0;) {
        if (!check(all.break_bond(own_id(), bond))) return;
    }
    // This gives the pieces their bodies. What then still stands is what the ground holds.
    if (!check(all.activate(own_id()))) return;
    for (const LumpInfo& lump : *all.lumps(own_id())) {
        for (const std::uint32_t piece : lump.standing ? lump.pieces : std::vector<std::uint32_t>()) {
            if (!check(all.activate(own_id(), piece))) return;
        }
    }
    for (const LumpInfo& lump : *all.lumps(own_id())) {
        const BodyState state = *world->physics().state(lump.body);
        const Vec3 outward = normalize_or(state.center - middle, Vec3(0));
        if (!lump.standing && !check(world->physics().set_velocity(lump.body, state.velocity + speed * outward)))
            return;
    }
}

void DestructibleNode::collapse(float duration) {
    if (World* world = live("collapse"))
        check(world->destructibles().collapse(own_id(), CollapseDef{.duration = duration}));
}

void DestructibleNode::loosen_piece(int piece) {
    if (World* world = live("loosen_piece")) check(world->destructibles().activate(own_id(), piece));
}

void DestructibleNode::remove_piece(int piece) {
    if (World* world = live("remove_piece")) check(world->destructibles().remove_piece(own_id(), piece));
}

void DestructibleNode::apply_impulse(const Vec3& impulse, const Vec3& position) {
    World* world = live("apply_impulse");
    if (world == nullptr) return;
    const int count = piece_count();
    BodyId nearest;
    float least = infinity;
    for (int piece = 0; piece < count; ++piece) {
        const BodyId body = world->destructibles().body_of(own_id(), piece);
        const float distance = body ? glm::distance(piece_position(piece), position) : infinity;
        if (distance < least) std::tie(nearest, least) = std::pair(body, distance);
    }
    if (nearest) check(world->physics().add_impulse(nearest, impulse, position));
}

bool DestructibleNode::is_broken() {
    const World* world = live();
    return world != nullptr && is_damaged(*world);
}

float DestructibleNode::integrity() {
    const World* world = live();
    return world != nullptr ? *world->destructibles().integrity(own_id()) / 100 : 1;
}

int DestructibleNode::piece_count() {
    const World* world = live();
    return world != nullptr ? static_cast<int>(world->destructibles().wreck(own_id())->piece_count()) : 0;
}

int DestructibleNode::piece_of(Rid collider, int shape) {
    return live("get_piece") != nullptr ? static_cast<int>(simulation()->mirrors().part_at(collider, shape)) : -1;
}

Vec3 DestructibleNode::piece_position(int piece) {
    const World* world = live("get_piece_position");
    const BodyId body = world != nullptr ? world->destructibles().body_of(own_id(), piece) : BodyId();
    if (!body) return Vec3(infinity);
    return world->physics().pose(body)->apply(
        world->destructibles().wreck(own_id())->structure().graph().piece(piece).center);
}

Object<"SunderAsset"> DestructibleNode::cook() {
    const Var node = self();
    const auto transform = node.call(node.call("is_inside_tree") ? "get_global_transform" : "get_transform").as<Mat4>();
    const Vec3 scale = steady_scale(to_transform(transform).scale);
    const Model model(node);
    const Result<AssetPtr> asset = model.fracture(fracture_def(scale), nullptr);
    const Result<Bytes> bytes = asset ? sunder::cook(**asset) : asset.error();
    return check(bytes) ? CookedAsset::make(*bytes, scale, model.hash(fracture_def(Vec3(1)))) : Var();
}

void DestructibleNode::declare() {
    using Self = DestructibleNode;
    Class c = Class::declare<Self>(
        "MeshInstance3D", "A mesh that breaks.",
        "It is made of its own [member MeshInstance3D.mesh] and of the meshes and CSG trees under it, or with none of "
        "those is a cube. It needs no collision shape. Rigid bodies, shots and blasts break it, and rays, areas and "
        "characters meet what stands and the large rubble. Positions are global.");
    c.constants("Support", {{"SUPPORT_GROUND", "Its underside is bonded to the ground, so it stays where it is put."},
                            {"SUPPORT_NONE", "It falls and tumbles, and the node follows it until it breaks."}});
    c.constants("Preset", {{"PRESET_NONE", ""},
                           {"PRESET_MASONRY", "Brick, in courses."},
                           {"PRESET_CONCRETE", "Rough lumps with wandering cracks."},
                           {"PRESET_TIMBER", "Each beam or board splinters along its length."},
                           {"PRESET_CRATE", "As timber, and a block is a box of boards."},
                           {"PRESET_POTTERY", "A ceramic wall."},
                           {"PRESET_BOTTLE", "A thin wall of glass, in long shards."},
                           {"PRESET_BUILDING", "Brick walls and floors."}});
    c.constants("Split", {{"SPLIT_AS_PRESET", "With no preset, none."},
                          {"SPLIT_NONE", "Shells that touch or overlap are one solid."},
                          {"SPLIT_PARTS", "Each plank or brick comes away as it was modelled."}});
    c.property<&Self::preset_>(
        "preset", choice("None,Masonry,Concrete,Timber,Crate,Pottery,Bottle,Building"),
        "Chooses the pieces, substance, pattern, split, hollow and floors, wherever those are left at their defaults.");
    c.property<&Self::pieces_>("pieces", range("1,5000,1,or_greater,exp"), "About how many pieces it is cut into.");
    c.property<&Self::substance_>("substance", {Hint::resource}, "What it is made of. With none, plaster.");
    c.property<&Self::pattern_>("pattern", {Hint::resource}, "Where it cracks. With none, evenly.");
    c.property<&Self::inner_material_>("inner_material", {Hint::resource},
                                       "For cut faces, in place of its substance's.");
    c.property<&Self::support_>("support", choice("Ground,None"),
                                "What holds it, unless it has a [SunderAnchor] or [SunderFoundation] as a child.");
    c.property<&Self::stress_>("stress", {}, "Its own weight loads it, so a building falls when it is undermined.");
    c.property<&Self::solidity_>("solidity", range("0.05,20,0.01,or_greater,exp"),
                                 "Multiplies the speed that it takes to harm it. Less is more fragile.");
    c.property<&Self::explode_>("preview_explode", {Hint::range, "0,2,0.01", Hint::shown},
                                "Draws the pieces apart in the editor. It is not saved.");
    c.group("Fracture");
    c.property<&Self::thickness_>(
        "thickness", range("0,1,0.001,or_greater,suffix:m"),
        "Above zero, a flat or open surface becomes a wall this thick. At zero holes are capped.");
    c.property<&Self::hollow_>("hollow", range("0,1,0.001,or_greater,suffix:m"),
                               "Above zero, only a wall this thick is left inside the surface.");
    c.property<&Self::floors_>("floors", range("0,5,0.1,or_greater,suffix:m"),
                               "Above zero, a hollow gets floors this far apart.");
    c.property<&Self::split_>("split", choice("As Preset,None,Parts"), "One of [enum Split].");
    c.property<&Self::rules_>("rules", {},
                              "For walls, beams and windows in one model. The first that fits a surface counts.");
    c.property<&Self::precut_>("precut", {}, "Each mesh under it is one piece, and nothing is cut.");
    c.property<&Self::refracture_depth_>("refracture_depth", range("0,8,1"),
                                         "How many times over a piece shatters again where it is hit.");
    c.property<&Self::refracture_pieces_>("refracture_pieces", range("2,64,1,or_greater"), "Into how many, each time.");
    c.property<&Self::refracture_by_contact_>("refracture_by_contact", {},
                                              "Collisions shatter pieces again too, and not only weapons.");
    c.property<&Self::cooked_>("cooked", {Hint::resource},
                               "A fracture from [method cook], in place of one made on loading.");
    c.group("Debris");
    c.property<&Self::cosmetic_size_>(
        "cosmetic_size", range("0,1,0.01,or_greater,suffix:m"),
        "Smaller lumps are only for show: Godot does not meet them, and no save has them.");
    c.property<&Self::collapse_below_>("collapse_below", range("0,100,1,suffix:%"),
                                       "It collapses by itself once less than this much of it is attached.");
    c.group("Start", "start_");
    c.property<&Self::velocity_>("start_velocity", {.text = "suffix:m/s"}, "For one with no support.");
    c.property<&Self::angular_velocity_>("start_angular_velocity", {.text = "suffix:rad/s"},
                                         "For one with no support.");
    c.group("Collision", "collision_");
    c.property<&Self::layer_>("collision_layer", {Hint::layers}, "The layers that it and its large rubble are on.");
    c.property<&Self::mask_>("collision_mask", {Hint::layers}, "The layers that its large rubble lands on.");
    declare_common(c);
    declare_damage(c);

    c.method<&Self::damage>("damage", {"position", {"energy", 1000.0}, {"impulse", Vec3(0)}, {"radius", 0.0}},
                            "Deals a blow of so many joules. What comes loose shares [param impulse]. A [param radius] "
                            "above zero limits the crater.");
    c.method<&Self::slice>("slice", {"position", "normal", {"speed", 1.0}},
                           "Cuts it along a plane. The two sides part at [param speed].");
    c.method<&Self::shatter>("shatter", {{"speed", 2.0}}, "Parts all its pieces at once, and throws them outward.");
    c.method<&Self::collapse>("collapse", {{"duration", 2.0}}, "Has it crumble over so many seconds.");
    c.method<&Self::loosen_piece>("loosen_piece", {"piece"}, "Breaks one piece out, and lets it fall.");
    c.method<&Self::remove_piece>("remove_piece", {"piece"}, "Deletes one piece.");
    c.method<&Self::apply_impulse>("apply_impulse", {"impulse", "position"},
                                   "Pushes the nearest lump, and breaks nothing.");
    c.method<&Self::is_broken>("is_broken", {}, "Whether it has lost a piece, or come apart.");
    c.method<&Self::integrity>("get_integrity", {}, "The share of its volume that is still attached, from 0 to 1.");
    c.method<&Self::piece_count>("get_piece_count", {},
                                 "Pieces are numbered from zero. It counts those that are gone.");
    c.method<&Self::piece_of>(
        "get_piece", {"rid", "shape"},
        "The piece that a ray, a shape cast or a character has met, or -1. For the result of "
        "[code]intersect_ray[/code], that is [code]hit.collider.get_piece(hit.rid, hit.shape)[/code].");
    c.method<&Self::piece_position>("get_piece_position", {"piece"},
                                    "Its centre of mass, or [constant Vector3.INF] if it is gone.");
    c.method<&Self::cook>("cook", {}, "Its fracture as a resource, for [member cooked].");
    c.signal("broke", "It has lost pieces, or a lump of it has broken further.");
    c.signal("hit", "It, or a lump of it, has struck something or been struck.");
    c.signal("changed", "What stands has another shape within [member SunderEvent.bounds]: for a navigation mesh.");
}

void declare_destructible() {
    DestructibleNode::declare();
}

}  // namespace sunder::godot
