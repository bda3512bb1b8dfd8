#include "core/errors.h"
#include "cutting_command.h"

namespace sunder {
namespace {

class SliceCommand final : public CuttingCommand {
    void declare_cut(Options& options) override {
        options.start_group("Plane");
        options.vector("--point", "X,Y,Z", point_, "A point on the plane").required();
        options.vector("--normal", "X,Y,Z", normal_, "Its normal. The pieces behind it come first").required();
    }

    Status check_cut() override {
        return normal_ != DVec3(0) ? Status() : invalid("--normal is zero; give a direction, as 0,1,0");
    }

    Result<CutModel> cut(const Model& model, const PreparedModel& prepared, Executor& executor) const override {
        const Kit& kit = prepared.kit;
        Result<Fragments> sides =
            slice(kit.parts[0].solid, point_ - model.origin, normal_, kit.groups[0].cut, &executor);
        SUNDER_TRY(sides);
        return CutModel{*std::move(sides)};
    }

    DVec3 point_{0};
    DVec3 normal_{0};
};

}  // namespace

std::unique_ptr<Command> make_slice_command() {
    return std::make_unique<SliceCommand>();
}

}  // namespace sunder
