#include "cutting_command.h"

namespace sunder {
namespace {

class ShatterCommand final : public CuttingCommand {
    void declare_cut(Options& options) override { pattern_.declare(options); }
    Status check_cut() override { return pattern_.load_sites(); }

    Result<Fragments> cut(const Model& model, const Solid& solid, const CutDef& def,
                          Executor& executor) const override {
        return shatter(solid, pattern_.def_for(model, def.seed), def, &executor);
    }

    PatternOptions pattern_;
};

}  // namespace

std::unique_ptr<Command> make_shatter_command() {
    return std::make_unique<ShatterCommand>();
}

}  // namespace sunder
