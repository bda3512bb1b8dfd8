#include "rig/samples.h"

#include "core/errors.h"
#include "core/portable_math.h"
#include "sunder/mesh/primitives.h"

#include <algorithm>

namespace sunder {
namespace {

enum Paint : std::uint8_t { skin, shirt, trousers, dark, tongue, hide, ivory };

std::shared_ptr<const Palette> paints() {
    return std::make_shared<const Palette>(
        Palette{{.name = "skin", .base_color = {0.72F, 0.45F, 0.3F, 1}},
                {.name = "shirt", .base_color = {0.85F, 0.35F, 0.04F, 1}},
                {.name = "trousers", .base_color = {0.06F, 0.13F, 0.3F, 1}},
                {.name = "dark", .base_color = {0.03F, 0.03F, 0.035F, 1}},
                {.name = "tongue", .base_color = {0.7F, 0.1F, 0.16F, 1}, .roughness = 0.3F},
                {.name = "hide", .base_color = {0.2F, 0.3F, 0.1F, 1}, .roughness = 0.5F},
                {.name = "ivory", .base_color = {0.85F, 0.8F, 0.62F, 1}}});
}

/// Bones rest unturned, and everything is given in the model's space.
struct RigBuilder {
    Rig rig{.palette = paints()};
    std::vector<Vec3> origins;

    std::uint32_t bone(std::string name, std::uint32_t parent, const Vec3& origin) {
        rig.skeleton.bones.push_back(
            {std::move(name), parent, {origin - (parent == no_index ? Vec3(0) : origins[parent])}});
        rig.skin.inverse_binds.push_back(to_matrix(Pose{-origin}));
        origins.push_back(origin);
        return static_cast<std::uint32_t>(origins.size() - 1);
    }

    /// Puts a part on the newest bone.
    void part(Mesh mesh, const Transform& placed, Paint paint) {
        transform(mesh, to_matrix(placed));
        mesh.materials.assign(mesh.triangles.size(), paint);
        append(rig.skin.mesh, mesh);
        rig.skin.weights.resize(rig.skin.mesh.positions.size(), {{static_cast<std::uint16_t>(origins.size() - 1)}});
    }

    void blob(const Vec3& center, const Vec3& radii, Paint paint) {
        part(sphere_mesh(1, 16), {center, no_rotation, radii}, paint);
    }

    std::uint32_t limb(std::string name, std::uint32_t parent, const Vec3& from, const Vec3& to, float radius,
                       Paint paint) {
        const std::uint32_t added = bone(std::move(name), parent, from);
        part(capsule_mesh(radius, glm::distance(from, to) - radius, 12),
             {(from + to) / 2.0F, rotation_between({0, -1, 0}, to - from)}, paint);
        return added;
    }

    /// Swings a bone about `middle`, in degrees about X, Y and Z. `phase` is in cycles.
    void swing(std::string_view name, const Vec3& middle, const Vec3& reach, float phase = 0) {
        constexpr int keys = 24;
        AnimationClip& clip = rig.animations.back();
        BoneTrack& track = clip.tracks.emplace_back(BoneTrack{*find_bone(rig.skeleton, name)});
        for (int key = 0; key <= keys; ++key) {
            const float share = static_cast<float>(key) / keys;
            const Vec3 angles = middle + reach * portable::sin(radians(360 * (share + phase)));
            track.rotation.times.push_back(clip.duration * share);
            track.rotation.values.push_back(from_euler(angles * radians(1.0F)));
        }
    }

    /// The left and right bones, mirrored and half a cycle apart.
    void swing_pair(std::string_view name, const Vec3& middle, const Vec3& reach, float phase = 0) {
        const Vec3 mirror(1, -1, -1);
        swing(text(name, "_l"), middle, reach, phase);
        swing(text(name, "_r"), middle * mirror, reach * mirror, phase + 0.5F);
    }
};

void add_tongue(RigBuilder& builder, std::uint32_t parent, const Vec3& root, float length, std::uint32_t links,
                float radius) {
    const auto first = static_cast<std::uint32_t>(builder.origins.size());
    const float link = length / static_cast<float>(links);
    for (std::uint32_t i = 0; i <= links; ++i) {
        parent = builder.bone(text("tongue_", i), parent, root - Vec3(0, link * static_cast<float>(i), 0));
    }
    std::vector<Vec2> outline{{0, 0}};
    for (std::uint32_t ring = 0; ring <= 2 * links; ++ring)
        outline.emplace_back(radius, -link * static_cast<float>(ring) / 2);
    for (const Vec2& round : {Vec2(0.87F, 0.5F), Vec2(0.5F, 0.87F), Vec2(0, 1)}) {
        outline.emplace_back(radius * round.x, -length - radius * round.y);
    }
    Skin& flesh = builder.rig.skin;
    const std::size_t first_vertex = flesh.weights.size();
    builder.part(lathe_mesh(outline, 12), {root}, tongue);
    for (std::size_t v = first_vertex; v < flesh.weights.size(); ++v) {
        // The middle of a link is all its own bone's, and a ring at a joint is shared with the bone before.
        const float along = (root.y - flesh.mesh.positions[v].y) / link - 0.5F;
        const float place = std::clamp(along, 0.0F, static_cast<float>(links) - 0.5F);
        const auto bone = static_cast<std::uint16_t>(first + static_cast<std::uint32_t>(place));
        const float share = place - std::floor(place);
        flesh.weights[v] = {{bone, static_cast<std::uint16_t>(bone + 1)}, {1 - share, share, 0, 0}};
    }
}

void animate_figure(RigBuilder& figure) {
    figure.rig.animations.push_back({"idle", 3});
    figure.swing("chest", {}, {2, 3, 0});
    figure.swing("head", {}, {0, 15, 0}, 0.25F);
    figure.swing_pair("forearm", {-12, 0, 0}, {4, 0, 0});

    figure.rig.animations.push_back({"walk", 1.1F});
    figure.swing("chest", {3, 0, 0}, {0, -6, 0});
    figure.swing_pair("thigh", {-8, 0, 0}, {24, 0, 0});
    figure.swing_pair("shin", {26, 0, 0}, {24, 0, 0}, -0.2F);
    figure.swing_pair("upper_arm", {0, 0, -6}, {-22, 0, 0});
    figure.swing_pair("forearm", {-28, 0, 0}, {-14, 0, 0});

    figure.rig.animations.push_back({"struggle", 0.9F});
    figure.swing("head", {-18, 0, 0}, {0, 14, 0});
    figure.swing_pair("upper_arm", {-75, 0, 12}, {22, 0, 6});
    figure.swing_pair("forearm", {-75, 0, 0}, {25, 0, 0}, 0.2F);
}

}  // namespace

Rig sample_figure() {
    RigBuilder figure;
    const std::uint32_t hips = figure.bone("hips", no_index, {0, 0.98F, 0});
    figure.blob({0, 0.97F, 0}, {0.17F, 0.12F, 0.12F}, trousers);
    const std::uint32_t spine = figure.bone("spine", hips, {0, 1.06F, 0});
    figure.blob({0, 1.14F, 0}, {0.15F, 0.14F, 0.11F}, shirt);
    const std::uint32_t chest = figure.bone("chest", spine, {0, 1.23F, 0});
    figure.blob({0, 1.34F, 0}, {0.19F, 0.17F, 0.125F}, shirt);
    figure.limb("head", chest, {0, 1.49F, 0}, {0, 1.6F, 0}, 0.045F, skin);
    figure.blob({0, 1.635F, 0.01F}, {0.092F, 0.115F, 0.105F}, skin);
    figure.blob({0, 1.65F, 0.075F}, {0.075F, 0.025F, 0.05F}, dark);
    for (const float x : {1.0F, -1.0F}) {
        const std::string side = x > 0 ? "_l" : "_r";
        const Vec3 elbow(0.28F * x, 1.16F, 0);
        const Vec3 wrist(0.34F * x, 0.9F, 0.02F);
        std::uint32_t bone = figure.limb("upper_arm" + side, chest, {0.2F * x, 1.44F, 0}, elbow, 0.055F, shirt);
        bone = figure.limb("forearm" + side, bone, elbow, wrist, 0.043F, skin);
        figure.limb("hand" + side, bone, wrist, {0.37F * x, 0.76F, 0.03F}, 0.042F, skin);

        const Vec3 knee(0.1F * x, 0.51F, 0.01F);
        const Vec3 ankle(0.1F * x, 0.09F, 0);
        bone = figure.limb("thigh" + side, hips, {0.09F * x, 0.93F, 0}, knee, 0.078F, trousers);
        bone = figure.limb("shin" + side, bone, knee, ankle, 0.058F, trousers);
        figure.bone("foot" + side, bone, ankle);
        figure.blob({0.1F * x, 0.045F, 0.055F}, {0.055F, 0.045F, 0.13F}, dark);
    }
    animate_figure(figure);
    return std::move(figure.rig);
}

Rig sample_monster() {
    RigBuilder monster;
    const std::uint32_t base = monster.bone("base", no_index, {});
    monster.blob({}, {0.6F, 0.3F, 0.6F}, hide);
    const std::uint32_t head = monster.bone("head", base, {0, -0.15F, 0});
    monster.blob({0, -0.38F, 0}, {0.4F, 0.4F, 0.4F}, hide);
    const Vec3 mouth(0, -0.78F, 0);
    monster.part(torus_mesh(0.19F, 0.07F, 20, 8), {mouth + Vec3(0, 0.04F, 0)}, tongue);
    const std::vector<Vec2> tooth{{0, 0}, {0.035F, 0}, {0, -0.17F}};
    for (int k = 0; k < 10; ++k) {
        const Quat round = axis_angle({0, 1, 0}, radians(36.0F * static_cast<float>(k)));
        monster.part(lathe_mesh(tooth, 6), {mouth + round * Vec3(0.2F, 0, 0)}, ivory);
        if (k % 2 != 0) continue;
        monster.blob(round * Vec3(0.34F, -0.48F, 0), Vec3(0.08F), ivory);
        monster.blob(round * Vec3(0.395F, -0.505F, 0), Vec3(0.035F), dark);
    }
    monster.bone("mouth", head, mouth);
    const auto root = static_cast<std::uint32_t>(monster.origins.size());
    add_tongue(monster, head, mouth, 3.2F, 20, 0.04F);

    monster.rig.animations.push_back({"sway", 4});
    monster.swing("head", {}, {5, 20, 14});
    const Vec3 rest = monster.rig.skeleton.bones[root].rest.position;
    monster.rig.animations.push_back({"swallow", 2, {{root, {{0, 2}, {rest, rest + Vec3(0, 2, 0)}}}}});
    return std::move(monster.rig);
}

Rig sample_tongue(float length, std::uint32_t links, float radius) {
    RigBuilder builder;
    add_tongue(builder, no_index, {}, length, links, radius);
    return std::move(builder.rig);
}

Rig chain_skin(float length, std::uint32_t links, float radius) {
    RigBuilder builder;
    add_tongue(builder, no_index, {}, length, links, radius);
    Rig& rig = builder.rig;
    for (std::uint32_t i = 0; i <= links; ++i)
        rig.skeleton.bones[i] = {text("bone_", i), no_index, {builder.origins[i]}};
    rig.palette = std::make_shared<const Palette>(1, (*rig.palette)[tongue]);
    rig.skin.mesh.materials.clear();
    if (radius == 0) rig.skin = {.inverse_binds = rig.skin.inverse_binds};
    return std::move(rig);
}

}  // namespace sunder
