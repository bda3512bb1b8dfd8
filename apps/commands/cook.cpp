#include "core/errors.h"
#include "cutting_command.h"
#include "scene/geometry.h"
#include "sunder/asset/cooked.h"

namespace sunder {
namespace {

/// It makes the asset that a scene's destructible would make of the same model and settings.
class CookCommand final : public CuttingCommand {
public:
    CookCommand() : CuttingCommand(AssetDef{}.colliders) {}

private:
    std::string_view extension() const override { return ".sunder"; }
    bool writes_hulls() const override { return true; }

    void adapt(Model& model, const std::string& path, const Material& material) const override {
        adopt_model(model, path, {.material = material});
    }

    Result<std::vector<std::byte>> encode(const Model& /*model*/, const Mesh& whole, CutModel& pieces,
                                          const AssetDef& def) const override {
        const Result<AssetPtr> asset = assemble_asset(whole, pieces, def, nullptr);
        SUNDER_TRY(asset);
        return cook(**asset);
    }
};

}  // namespace

std::unique_ptr<Command> make_cook_command() {
    return std::make_unique<CookCommand>();
}

}  // namespace sunder
