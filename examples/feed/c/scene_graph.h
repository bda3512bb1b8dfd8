// A scene graph that is kept from the feed, for every kind of object alike.
#pragma once

#include <stdlib.h>
#include <string.h>
#include <sunder/sunder.h>

struct GraphNode {
    const uint32_t* mesh;  // Null in a vacant node.
    SunderTransform transform;
    SunderTransform* joints;  // Of a skinned mesh.
};

/// Once a frame, with what sunder_world_changes() gave. The arrays start as zeros, and go by the indices of the ids.
/// A game would grow them, and keep vertex buffers where this keeps a count of triangles.
static inline void follow(uint32_t* meshes, struct GraphNode* nodes, const SunderChanges* c) {
    for (uint32_t i = 0; i < c->meshes_count; ++i) meshes[c->meshes[i].id.index] = c->meshes[i].mesh->triangle_count;
    for (uint32_t i = 0; i < c->instances_count; ++i) {
        nodes[c->instances[i].id.index].mesh = &meshes[c->instances[i].mesh.index];
    }
    for (uint32_t i = 0; i < c->moves_count; ++i) {
        struct GraphNode* node = &nodes[c->moves[i].id.index];
        const size_t bytes = c->moves[i].joints_count * sizeof(SunderTransform);
        node->transform = c->moves[i].transform;
        free(node->joints);
        node->joints = (SunderTransform*)(bytes > 0 ? malloc(bytes) : NULL);  // NOLINT(modernize-use-nullptr): C.
        if (node->joints) memcpy(node->joints, c->moves[i].joints, bytes);
    }
    for (uint32_t i = 0; i < c->removed_instances_count; ++i) {
        free(nodes[c->removed_instances[i].index].joints);
        memset(&nodes[c->removed_instances[i].index], 0, sizeof(struct GraphNode));
    }
    for (uint32_t i = 0; i < c->removed_meshes_count; ++i) meshes[c->removed_meshes[i].index] = 0;
}
