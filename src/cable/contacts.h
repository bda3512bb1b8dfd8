// The contacts of one lane of a batch. They are stiff springs in the same equations as the segments, found again for
// each step of Newton's method. Segments collide as well as nodes, so no corner slips between two nodes.
#pragma once

#include "cable/batch.h"
#include "cable/obstacles.h"

#include <vector>

namespace sunder {

class LaneContacts {
public:
    /// Begins a step.
    void begin(const Cable& cable, CableSpan& span, SpanBatch& batch, std::size_t lane, const CableStep& step);
    const std::vector<Obstacle>& obstacles() const { return obstacles_; }
    bool idle() const { return obstacles_.empty() && span_->touches.empty(); }

    /// Begins a substep that ends `early` seconds before the step does.
    void advance(double early);
    /// Finds the contacts for where the nodes are now. False if there are none, and were none before.
    bool find();
    /// Adds them, and the friction of the last substep's touches, to the batch's contact rows.
    void add_to_batch() const;
    /// After the batch has been improved: finds how hard each presses. False if one should not have been there.
    bool weigh();
    /// For a substep that did not converge: moves what is too deep back to the surface, and gives it no speed.
    void push_out();
    /// Ends a substep: the contacts become the span's touches.
    void keep_touches();

private:
    /// The place `along` a segment must stay `level` or more along `normal`.
    struct Plane {
        std::uint64_t key = 0;  ///< Rises through the list.
        const Obstacle* obstacle = nullptr;
        std::uint32_t segment = 0;
        double along = 0;
        DVec3 normal{0};
        double level = 0;
        double skin = 0;         ///< The level of a cable that just touches.
        double first_depth = 0;  ///< At the start of the substep.
        double stiffness = 0;
        double pressure = 0;
        double most_drag = 0;
    };

    void find_against(std::uint32_t obstacle_index);
    void consider(std::uint32_t obstacle_index, std::uint32_t feature, const Segment& before, const Segment& after);
    void choose_stiffness();
    void add_spring(std::uint32_t segment, double along, const DVec3& force, double every, double outer,
                    const DVec3& normal) const;
    DVec3 position(std::uint32_t node) const { return batch_->position(node, lane_); }
    DVec3 first_position(std::uint32_t node) const;
    DVec3 place(std::uint32_t segment, double along) const;
    double depth(const Plane& plane) const;

    CableSpan* span_ = nullptr;
    SpanBatch* batch_ = nullptr;
    std::size_t lane_ = 0;
    double radius_ = 0;
    double friction_ = 0;
    double step_seconds_ = 0;
    bool first_pass_ = true;
    double tension_ = 0;  ///< The most of this substep.
    std::vector<Obstacle> obstacles_;
    std::vector<Plane> planes_;
    std::vector<Plane> earlier_planes_;
};

}  // namespace sunder
