#include "core/errors.h"
#include "sunder/mesh/repair.h"

#include <algorithm>

namespace sunder {
namespace {

struct ReportText {
    std::uint32_t RepairReport::* count;
    const char* verb;
    const char* one;
    const char* many;
};

constexpr std::array wordings{
    ReportText{&RepairReport::vertices_welded, "welded", "near-duplicate vertex", "near-duplicate vertices"},
    ReportText{&RepairReport::degenerate_faces, "dropped", "degenerate face", "degenerate faces"},
    ReportText{&RepairReport::doubled_faces, "dropped", "doubled face", "doubled faces"},
    ReportText{&RepairReport::t_junctions, "closed", "T-junction", "T-junctions"},
    ReportText{&RepairReport::faces_flipped, "turned", "inward face", "inward faces"},
    ReportText{&RepairReport::holes_capped, "capped", "hole", "holes"},
    ReportText{&RepairReport::sheets_thickened, "thickened", "sheet", "sheets"},
    ReportText{&RepairReport::flat_details, "carried", "flat detail", "flat details"},
    ReportText{&RepairReport::shells_united, "united", "overlapping or touching shell",
               "overlapping or touching shells"},
    ReportText{&RepairReport::shells_overlapping, "could not unite", "tangled shell", "tangled shells"},
};

std::string counted(const RepairReport& report, const ReportText& wording) {
    const std::uint32_t count = report.*wording.count;
    return text(count, ' ', count == 1 ? wording.one : wording.many);
}

}  // namespace

bool RepairReport::repaired() const {
    return std::ranges::any_of(wordings, [&](const ReportText& wording) { return this->*wording.count > 0; });
}

std::string describe(const RepairReport& report) {
    std::string line;
    for (const ReportText& wording : wordings) {
        if (report.*wording.count > 0)
            line += text(line.empty() ? "" : ", ", wording.verb, ' ', counted(report, wording));
    }
    return line.empty() ? "no repairs" : line;
}

std::vector<std::string> list_faults(const RepairReport& report) {
    std::vector<std::string> faults;
    for (const ReportText& wording : wordings) {
        if (report.*wording.count > 0) faults.push_back(counted(report, wording));
    }
    return faults;
}

}  // namespace sunder
