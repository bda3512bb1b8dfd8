// Shoots a window beside a rope and a tongue, and keeps a scene graph of them all.
#include "scene_graph.h"

#include <stdio.h>

enum { room = 4096 };
static uint32_t meshes[room];
static struct GraphNode nodes[room];

static void check(SunderStatus status) {
    if (status == SUNDER_OK) return;
    fprintf(stderr, "%s\n", sunder_last_error());
    exit(1);
}

int main(void) {
    SunderContext context;
    SunderWorld world;
    SunderShotDef shot;
    check(sunder_context_create(NULL, &context));
    check(sunder_world_create(context, NULL, &world));
    check(sunder_world_add_pane(world, NULL, NULL));
    check(sunder_world_add_cable(world, NULL, NULL));
    check(sunder_world_add_chain(world, NULL, NULL));
    check(sunder_shot_def_init(&shot, sizeof shot));
    shot.from = (SunderVec3){0.2F, 0.2F, 5};
    check(sunder_world_shoot(world, &shot, NULL, 0, NULL));

    for (int frame = 0; frame < 100; ++frame) {
        SunderChanges changes;
        check(sunder_world_advance(world, 1.0 / 144, NULL));
        check(sunder_world_changes(world, &changes));
        follow(meshes, nodes, &changes);
    }

    int rigid = 0;
    int skinned = 0;
    for (int i = 0; i < room; ++i) {
        rigid += nodes[i].mesh && !nodes[i].joints;
        skinned += nodes[i].joints != NULL;
    }
    printf("%d rigid and %d skinned meshes to draw\n", rigid, skinned);
    check(sunder_context_destroy(context));
    return rigid > 5 && skinned == 2 ? 0 : 1;
}
