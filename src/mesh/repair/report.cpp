#include "core/errors.h"
#include "sunder/mesh/repair.h"

#include <algorithm>

namespace sunder {
namespace {

struct Wording {
    std::uint32_t RepairReport::* count;
    const char* verb;
    const char* one;
    const char* many;
};

constexpr std::array wordings{
    Wording{&RepairReport::vertices_welded, "welded", "near-duplicate vertex", "near-duplicate vertices"},
    Wording{&RepairReport::degenerate_faces, "dropped", "degenerate face", "degenerate faces"},
    Wording{&RepairReport::doubled_faces, "dropped", "doubled face", "doubled faces"},
    Wording{&RepairReport::t_junctions, "closed", "T-junction", "T-junctions"},
    Wording{&RepairReport::faces_flipped, "turned", "inward face", "inward faces"},
    Wording{&RepairReport::holes_capped, "capped", "hole", "holes"},
    Wording{&RepairReport::sheets_thickened, "thickened", "sheet", "sheets"},
    Wording{&RepairReport::flat_details, "carried", "flat detail", "flat details"},
    Wording{&RepairReport::shells_united, "united", "overlapping or touching shell", "overlapping or touching shells"},
    Wording{&RepairReport::shells_overlapping, "could not unite", "tangled shell", "tangled shells"},
};

std::string counted(const RepairReport& report, const Wording& wording) {
    const std::uint32_t count = report.*wording.count;
    return text(count, ' ', count == 1 ? wording.one : wording.many);
}

}  // namespace

bool RepairReport::repaired() const {
    return std::ranges::any_of(wordings, [&](const Wording& wording) { return this->*wording.count > 0; });
}

std::string describe(const RepairReport& report) {
    std::string line;
    for (const Wording& wording : wordings) {
        if (report.*wording.count > 0)
            line += text(line.empty() ? "" : ", ", wording.verb, ' ', counted(report, wording));
    }
    return line.empty() ? "no repairs" : line;
}

std::vector<std::string> list_faults(const RepairReport& report) {
    std::vector<std::string> faults;
    for (const Wording& wording : wordings) {
        if (report.*wording.count > 0) faults.push_back(counted(report, wording));
    }
    return faults;
}

}  // namespace sunder
