#pragma once

#include "command.h"
#include "kit_options.h"
#include "model_options.h"
#include "picture.h"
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
    // Left as they are, these shatter.
    virtual void declare_cut(Options& options);
    /// Refuses options that are at odds, and reads the files that they name.
    virtual Status check_cut() { return pattern_.load_sites(); }
    virtual Result<CutModel> cut(const Model& model, const PreparedModel& prepared, Executor& executor) const;

    // Left as they are, these write a GLB.
    virtual std::string_view extension() const { return ".glb"; }
    virtual bool writes_hulls() const { return collider_format_ != ColliderFormat::none; }
    virtual void adapt(Model& /*model*/, const std::string& /*path*/, const Material& /*material*/) const {}
    virtual Result<std::vector<std::byte>> encode(const Model& model, const Mesh& whole, CutModel& pieces,
                                                  const AssetDef& def) const;

private:
    struct Outcome;

    /// It may add to the model's palette. Gives what add_rules() does.
    Result<std::vector<std::size_t>> make_defs(Model& model, PatternDef& pattern, AssetDef& def) const;
    Status work_once(Stages& stages, Executor& executor, Outcome& outcome) const;
    void print(const Stages& stages, const Outcome& outcome) const;

    std::string output_;
    ColliderFormat collider_format_ = ColliderFormat::none;
    float spread_ = 0.35F;
    ModelOptions model_;
    PatternOptions pattern_;
    KitOptions kit_;
    CutOptions cut_;
    PictureOptions picture_;
    WorkOptions work_;
};

}  // namespace sunder
