// A cable as bakes and pictures show it.
#pragma once

#include "scene/kind.h"
#include "sunder/cable/tube.h"
#include "sunder/world/cables.h"

namespace sunder {

SceneKind cable_kind();

class CableObject final : public SceneObject {
public:
    CableObject(CableId cable, std::string name, const TubeDef& tube, std::shared_ptr<const Palette> palette)
        : cable_(cable), name_(std::move(name)), tube_(tube), palette_(std::move(palette)) {}

    ObjectId id() const override { return cable_; }
    void list_nodes(Stage& stage, std::vector<PlacedNode>& nodes) override;
    NodeInfo describe_node(Stage& stage, NodeKey key) override;
    bool draw(Stage& stage, std::vector<Drawable>& drawables) override;

private:
    /// One strand, from one cut to the next.
    struct Shown {
        std::optional<CableTube> tube;
        float length = 0;           ///< When the tube was made.
        std::uint32_t version = 0;  ///< How many tubes it had before.
        std::vector<Vec3> framed_points;
        std::vector<Quat> frames;
        std::vector<Vec3> drawn_points;
        std::shared_ptr<const Mesh> drawn;
    };

    void follow_cuts(const Cables& cables);
    std::string name_of(std::uint32_t strand) const;

    CableId cable_;
    std::string name_;
    TubeDef tube_;
    std::shared_ptr<const Palette> palette_;
    std::vector<Shown> strands_;
    std::vector<Vec3> points_;
};

}  // namespace sunder
