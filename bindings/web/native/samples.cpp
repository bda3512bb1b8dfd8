// Prints the project's figure and monster as JSON, for the demo. demo/samples.ts reads it.
#include "rig/samples.h"

#include <cstdio>
#include <cstring>

namespace {

using namespace sunder;

/// Prints all the numbers in a list of vectors, triangles or the like.
template <class Number, class List>
void print_numbers(const char* key, const List& list) {
    std::vector<Number> numbers(std::size(list) * sizeof(list[0]) / sizeof(Number));
    if (!numbers.empty()) std::memcpy(numbers.data(), std::data(list), numbers.size() * sizeof(Number));
    std::printf(R"(,"%s":[)", key);
    for (std::size_t i = 0; i < numbers.size(); ++i) std::printf(i == 0 ? "%.5g" : ",%.5g", double(numbers[i]));
    std::printf("]");
}

template <class List, class PrintFields>
void print_objects(const char* key, const List& list, PrintFields print_fields) {
    std::printf(R"(,"%s":[)", key);
    for (const auto& item : list) {
        std::printf(&item == list.data() ? "{" : ",{");
        print_fields(item);
        std::printf("}");
    }
    std::printf("]");
}

void print_clip(const AnimationClip& clip) {
    std::printf(R"("name":"%s","duration":%g)", clip.name.c_str(), clip.duration);
    print_objects("tracks", clip.tracks, [](const BoneTrack& track) {
        std::printf(R"("bone":%u)", track.bone);
        print_numbers<float>("positionTimes", track.position.times);
        print_numbers<float>("positions", track.position.values);
        print_numbers<float>("rotationTimes", track.rotation.times);
        print_numbers<float>("rotations", track.rotation.values);
    });
}

/// Its bones rest unturned, so their positions are all there is to say.
void print_rig(const char* name, const Rig& rig) {
    std::printf(R"({"name":"%s")", name);
    print_objects("bones", rig.skeleton.bones, [](const Bone& bone) {
        std::printf(R"("name":"%s","parent":%d)", bone.name.c_str(), static_cast<int>(bone.parent));
        print_numbers<float>("position", std::array{bone.rest.position});
    });
    print_objects("palette", *rig.palette, [](const RenderMaterial& material) {
        std::printf(R"("roughness":%g)", material.roughness);
        print_numbers<float>("color", std::array{material.base_color});
    });
    print_objects("clips", rig.animations, print_clip);

    std::vector<std::array<std::uint16_t, 4>> bones;
    std::vector<Vec4> weights;
    for (const BoneWeights& vertex : rig.skin.weights) {
        bones.push_back(vertex.bones);
        weights.push_back(vertex.weights);
    }
    print_numbers<std::uint16_t>("skinIndices", bones);
    print_numbers<float>("skinWeights", weights);
    print_numbers<float>("positions", rig.skin.mesh.positions);
    print_numbers<float>("normals", rig.skin.mesh.normals);
    print_numbers<std::uint32_t>("indices", rig.skin.mesh.triangles);
    print_numbers<std::uint16_t>("materials", rig.skin.mesh.materials);
    std::printf("}");
}

}  // namespace

int main() {
    std::printf("[");
    print_rig("figure", sample_figure());
    std::printf(",");
    print_rig("monster", sample_monster());
    std::printf("]\n");
}
