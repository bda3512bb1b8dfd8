#include "rig/skin_samples.h"

#include "core/random.h"
#include "rig/shape_fit.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr double surface_samples = 12000;

std::uint16_t heaviest_bone(const Skin& skin, const Triangle& triangle, const Vec3& shares) {
    std::uint16_t heaviest = 0;
    float most = -1;
    for (const std::uint32_t candidate_vertex : triangle) {
        for (const std::uint16_t bone : skin.weights[candidate_vertex].bones) {
            float weight = 0;
            for (int corner = 0; corner < 3; ++corner) {
                const BoneWeights& vertex = skin.weights[triangle[corner]];
                for (int k = 0; k < 4; ++k) weight += vertex.bones[k] == bone ? vertex.weights[k] * shares[corner] : 0;
            }
            if (weight > most) heaviest = bone;
            most = std::max(most, weight);
        }
    }
    return heaviest;
}

/// `counts(is_rigid, bone)` says which triangles to take. The bone matters only for rigid ones.
template <class Counts>
std::vector<Cloud> sample_skin(const Skin& skin, Counts counts) {
    const Mesh& mesh = skin.mesh;
    const auto corners = [&](std::size_t t) {
        const auto [a, b, c] = mesh.triangles[t];
        return Mat3(mesh.positions[a], mesh.positions[b], mesh.positions[c]);
    };
    const auto area = [&](std::size_t t) {
        const DMat3 p(corners(t));
        const bool is_taken = counts(mesh.group_of(t) == carried_group, skin.weights[mesh.triangles[t][0]].bones[0]);
        return is_taken ? glm::length(glm::cross(p[1] - p[0], p[2] - p[0])) : 0;
    };
    double total = 0;
    for (std::size_t t = 0; t < mesh.triangles.size(); ++t) total += area(t);

    std::vector<Cloud> clouds(skin.inverse_binds.size());
    Random random(1);
    double owed = 0;
    for (std::size_t t = 0; t < mesh.triangles.size() && total > 0; ++t) {
        owed += surface_samples * area(t) / total;
        const auto count = static_cast<int>(owed);
        owed -= count;
        for (int k = 0; k < count; ++k) {
            Vec2 uv{random.between(0.0F, 1.0F), random.between(0.0F, 1.0F)};
            if (uv.x + uv.y > 1) uv = 1.0F - uv;
            const Vec3 shares(1 - uv.x - uv.y, uv);
            clouds[heaviest_bone(skin, mesh.triangles[t], shares)].push_back(corners(t) * shares);
        }
    }
    return clouds;
}

/// As a head is, and a sword, a shield or an eye is not.
bool is_large_and_stout(const Cloud& cloud) {
    if (static_cast<double>(cloud.size()) < 0.03 * surface_samples) return false;
    const Vec3 sides = fit_box(cloud, {0, 1, 0}, 0).size;
    return sides.y < 2 * std::min(sides.x, sides.z);
}

/// For each bone, whether the rigid meshes on it are part of the body.
std::vector<bool> find_rigid_parts(const Rig& rig, std::span<const Cloud> skinned) {
    const std::vector<Bone>& bones = rig.skeleton.bones;
    const std::vector<Cloud> all = sample_skin(rig.skin, [](bool, std::size_t) { return true; });
    std::vector<bool> leads_on(bones.size());
    for (std::size_t bone = bones.size(); bone-- > 0;) {
        if (bones[bone].parent != no_index && (leads_on[bone] || !all[bone].empty()))
            leads_on[bones[bone].parent] = true;
    }
    std::vector<bool> is_part(bones.size());
    std::size_t points = 0;
    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        if (!skinned[bone].empty() || all[bone].empty()) continue;
        const bool ends_rigid_limb = bones[bone].parent != no_index && is_part[bones[bone].parent];
        is_part[bone] = leads_on[bone] || ends_rigid_limb || is_large_and_stout(all[bone]);
        points += is_part[bone] ? all[bone].size() : 0;
    }
    // On a robot, a bone with a little skin has its casing too.
    const bool has_skin = std::ranges::any_of(skinned, [](const Cloud& cloud) { return !cloud.empty(); });
    if (!has_skin || static_cast<double>(points) > 0.5 * surface_samples) is_part.assign(bones.size(), true);
    return is_part;
}

}  // namespace

std::vector<Cloud> sample_body(const Rig& rig, bool with_rigid_parts) {
    std::vector<Cloud> skinned = sample_skin(rig.skin, [](bool is_rigid, std::size_t) { return !is_rigid; });
    if (!with_rigid_parts || std::ranges::count(rig.skin.mesh.groups, carried_group) == 0) return skinned;
    const std::vector<bool> is_part = find_rigid_parts(rig, skinned);
    return sample_skin(rig.skin, [&](bool is_rigid, std::size_t bone) { return !is_rigid || is_part[bone]; });
}

}  // namespace sunder
