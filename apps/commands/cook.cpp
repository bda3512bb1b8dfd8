#include "core/errors.h"
#include "cutting_command.h"
#include "scene/form.h"
#include "sunder/asset/cooked.h"

namespace sunder {
namespace {

/// It makes the asset that a scene's destructible would make of the same model and settings.
class CookCommand final : public CuttingCommand {
public:
    CookCommand() : CuttingCommand(AssetDef{}.colliders) {}

private:
    std::string_view extension() const override { return ".sunder"; }
    void declare_cut(Options& options) override { pattern_.declare(options); }
    Status check_cut() override { return pattern_.load_sites(); }
    bool writes_hulls() const override { return true; }

    void adapt(Model& model, const std::string& path, const Material& material) const override {
        adopt_model(model, path, {.material = material});
    }

    Result<Fragments> cut(const Model& model, const Solid& solid, const CutDef& def,
                          Executor& executor) const override {
        return shatter(solid, pattern_.def_for(model, def.seed), def, &executor);
    }

    Result<std::vector<std::byte>> encode(const Model& model, const Fragments& fragments,
                                          const AssetDef& def) const override {
        const Result<AssetPtr> asset = Asset::from_fragments(merge_nodes(model), fragments, def);
        SUNDER_TRY(asset);
        return cook(**asset);
    }

    PatternOptions pattern_;
};

}  // namespace

std::unique_ptr<Command> make_cook_command() {
    return std::make_unique<CookCommand>();
}

}  // namespace sunder
