#pragma once

#include "command.h"
#include "model_options.h"
#include "picture.h"
#include "sunder/io/export.h"
#include "work.h"

namespace sunder {

/// All that `shatter` and `slice` share: from a model file to a GLB of its pieces.
class CuttingCommand : public Command {
public:
    void declare(Options& options) final;
    Status run() final;

protected:
    virtual void declare_cut(Options& options) = 0;

    /// Refuses options that are at odds, and reads the files that they name.
    virtual Status check_cut() = 0;
    virtual Result<Fragments> cut(const Model& model, const Solid& solid, const CutDef& def,
                                  Executor& executor) const = 0;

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
