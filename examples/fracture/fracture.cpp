// Shatters a leaning pyramid, and prints each piece. fracture.c and csharp/Fracture.cs print the same.
#include <sunder/fracture/fracture.h>

#include <bit>
#include <cstdio>

namespace {

/// Changes with any bit of any position, and with any index.
std::uint32_t checksum(const sunder::Mesh& mesh) {
    std::uint32_t sum = 0;
    for (const sunder::Vec3& position : mesh.positions) {
        for (int axis = 0; axis < 3; ++axis) sum = 31 * sum + std::bit_cast<std::uint32_t>(position[axis]);
    }
    for (const sunder::Triangle& triangle : mesh.triangles) {
        for (const std::uint32_t index : triangle) sum = 31 * sum + index;
    }
    return sum;
}

int report(const sunder::Error& error) {
    std::fprintf(stderr, "%s\n", error.message.c_str());
    return 1;
}

}  // namespace

int main() {
    const sunder::Mesh pyramid{.positions = {{0, 0, 0}, {2, 0, 0}, {2, 0, 1}, {0, 0, 1}, {0.5F, 3, 0.25F}},
                               .triangles = {{0, 1, 2}, {0, 2, 3}, {1, 0, 4}, {2, 1, 4}, {3, 2, 4}, {0, 3, 4}}};
    const auto solid = sunder::Solid::prepare(pyramid);
    if (!solid) return report(solid.error());

    const auto fragments = sunder::shatter(*solid, {.pieces = 12, .seed = 7});
    if (!fragments) return report(fragments.error());

    for (const sunder::Piece& piece : fragments->pieces) {
        std::printf("%10.6f kg at %.6f %.6f %.6f, mesh %08x\n", piece.mass, piece.center.x, piece.center.y,
                    piece.center.z, checksum(piece.mesh));
    }
}
