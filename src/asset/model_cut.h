// The stages of Asset::shatter(), for callers that time them, or that want pieces and no asset.
#pragma once

#include "fracture/kit.h"
#include "sunder/asset/asset.h"

#include <optional>
#include <vector>

namespace sunder {

struct PreparedModel {
    Kit kit;
    std::vector<AssetPane> panes;  ///< Not yet set in pieces.
    std::optional<Mesh> unglazed;  ///< The model less its panes, if it has any.
    /// For each PartRule: whether any of the model breaks in the way that it says.
    std::vector<bool> rules_used;
};

Result<PreparedModel> prepare_model(const Mesh& mesh, const PatternDef& pattern, const AssetDef& def,
                                    Executor* executor);

/// All but `fragments` are as in AssetData.
struct CutModel {
    Fragments fragments;
    std::vector<AssetPane> panes;
    std::vector<std::uint32_t> unbreakable;
    float gap = 0;
};

Result<CutModel> cut_model(const PreparedModel& model, Executor* executor);

Result<AssetPtr> assemble_asset(Mesh whole, CutModel cut, const AssetDef& def, Executor* executor);

/// Cuts and assembles. `model` is what prepare_model() made of `mesh` and `def`.
Result<AssetPtr> shatter_prepared(const Mesh& mesh, const PreparedModel& model, AssetDef def, Executor* executor);

}  // namespace sunder
