// Files of sites, which then shatter a cube.
#include "io/sites_file.h"
#include "soundness.h"
#include "sunder/mesh/primitives.h"

namespace sunder::fuzz {
namespace {

std::vector<Bytes> sites_seeds() {
    return {bytes_of("0 0 0\n0.25 0.25 0.25\n-0.25 0.1 0.3\n0.1 -0.4 0\n"),
            bytes_of("\xEF\xBB\xBFx,y,z\r\n# A comment\r\n1e-1,\t+2;-.3 // Another\r\n\r\n0.5, 0.5, 0.5")};
}

Verdict run_sites(Input input) {
    static const Solid cube = *Solid::prepare(box_mesh(Vec3(1)));
    Result<std::vector<DVec3>> points = parse_sites(text_of(input));
    if (!points) return refused(points.error());
    if (points->size() > 16) points->resize(16);
    return judge(shatter(cube, {.sites = *std::move(points)}), cube);
}

}  // namespace

const Target sites{"sites", true, sites_seeds, run_sites};

}  // namespace sunder::fuzz
