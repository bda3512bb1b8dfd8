// Draws a world from its feed, with OpenGL 1.1.
#pragma once

#include "must.h"

#include <sunder/world/feed.h>

#include <GLFW/glfw3.h>

#include <map>

namespace game {
using namespace sunder;

class Renderer {
public:
    void update(const Changes& changes) {
        for (const FeedMesh& mesh : changes.meshes) meshes_[mesh.id] = mesh;
        for (const FeedInstance& instance : changes.instances) nodes_[instance.id].mesh = instance.mesh;
        for (const InstanceMove& move : changes.moves) {
            nodes_[move.id].matrix = to_matrix(move.transform);
            nodes_[move.id].joints.assign(move.joints.begin(), move.joints.end());
        }
        for (const InstanceId id : changes.removed_instances) nodes_.erase(id);
        for (const MeshId id : changes.removed_meshes) meshes_.erase(id);
    }

    void draw() const {
        for (const GLenum feature : {GL_DEPTH_TEST, GL_CULL_FACE, GL_BLEND}) glEnable(feature);
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        for (const bool transparent : {false, true}) {  // Glass goes last, so that the rest shows through it.
            glDepthMask(transparent ? GL_FALSE : GL_TRUE);
            for (const auto& [id, node] : nodes_) {
                const FeedMesh& source = meshes_.at(node.mesh);
                const Rig* rig = source.rig.get();
                const Mesh posed = rig ? must(skinned_mesh(rig->skeleton, rig->skin, node.joints)) : Mesh();
                draw_mesh(rig ? posed : *source.mesh, node.matrix, source.palette.get(), transparent);
            }
        }
        glDepthMask(GL_TRUE);
    }

private:
    struct Node {
        MeshId mesh;
        Mat4 matrix{1};
        std::vector<Transform> joints;
    };

    static void draw_mesh(const Mesh& mesh, const Mat4& matrix, const Palette* palette, bool transparent) {
        const Vec3 sun = glm::normalize(Vec3(0.4F, 0.8F, 0.6F));
        glBegin(GL_TRIANGLES);
        for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
            const Vec4 color = palette ? palette->at(mesh.material_of(t)).base_color : Vec4(0.5F, 0.5F, 0.5F, 1);
            if ((color.a < 1) != transparent) continue;
            for (const std::uint32_t v : mesh.triangles[t]) {
                const Vec3 normal = mesh.normals.empty() ? sun : Mat3(matrix) * mesh.normals[v];
                const Vec3 lit = glm::sqrt(Vec3(color) * (0.55F + 0.45F * glm::dot(normalize_or(normal, sun), sun)));
                const Vec4 position = matrix * Vec4(mesh.positions[v], 1);
                glColor4f(lit.r, lit.g, lit.b, color.a);
                glVertex3f(position.x, position.y, position.z);
            }
        }
        glEnd();
    }

    std::map<MeshId, FeedMesh> meshes_;
    std::map<InstanceId, Node> nodes_;
};

}  // namespace game
