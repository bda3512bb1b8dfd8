#pragma once

#include "command.h"
#include "model_options.h"
#include "picture.h"
#include "sunder/asset/asset.h"
#include "sunder/io/export.h"
#include "work.h"

namespace sunder {

/// All that `shatter`, `slice` and `cook` share: from a model file to a file of its pieces.
class CuttingCommand : public Command {
public:
    explicit CuttingCommand(const ColliderDef& colliders = {}) : cut_{.colliders = colliders} {}

    void declare(Options& options) final;
    Status run() final;

protected:
    virtual void declare_cut(Options& options) = 0;

    /// Refuses options that are at odds, and reads the files that they name.
    virtual Status check_cut() = 0;
    virtual Result<Fragments> cut(const Model& model, const Solid& solid, const CutDef& def,
                                  Executor& executor) const = 0;

    // Left as they are, these write a GLB.
    virtual std::string_view extension() const { return ".glb"; }
    virtual bool writes_hulls() const { return collider_format_ != ColliderFormat::none; }
    virtual void adapt(Model& /*model*/, const std::string& /*path*/, const Material& /*material*/) const {}
    virtual Result<std::vector<std::byte>> encode(const Model& model, const Fragments& fragments,
                                                  const AssetDef& def) const;

private:
    struct Outcome;

    Status work_once(Stages& stages, Executor& executor, Outcome& outcome) const;
    void print(const Stages& stages, const Outcome& outcome) const;

    std::string output_;
    ColliderFormat collider_format_ = ColliderFormat::none;
    float spread_ = 0.35F;
    ModelOptions model_;
    CutOptions cut_;
    PictureOptions picture_;
    WorkOptions work_;
};

}  // namespace sunder
