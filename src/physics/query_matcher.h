// What all queries share: which bodies and shapes a filter lets through.
#pragma once

#include "physics/data.h"
#include "physics/soft_shapes.h"

#include <Jolt/Physics/Collision/TransformedShape.h>

namespace sunder {

class QueryMatcher {
public:
    /// With a `mover`, what counts is whether that body would be blocked, and the filter's channel does not.
    QueryMatcher(const Physics::Data& data, const QueryFilter& filter, BodyId mover = {})
        : data_(data), filter_(filter), mover_(mover) {}

    const Physics::Data& data() const { return data_; }
    const QueryFilter& filter() const { return filter_; }

    /// How much wider than Jolt's bounds of a body its shapes may be.
    float margin() const { return filter_.complex ? data_.forms.overhang() : 0; }

    /// `ignore` for a body that is filtered out.
    Response response_of(const JPH::Body& body) const;

    /// The form that the filter asks for, where the body is.
    JPH::TransformedShape shape_of(const JPH::Body& body) const;

    /// Nothing for a shape whose mode keeps it out.
    std::optional<BodyShape> describe(const JPH::Body& body, const JPH::SubShapeID& shape) const;

private:
    bool takes_part(CollisionMode mode) const { return filter_.simulated ? simulates(mode) : answers_queries(mode); }
    bool uses_complex_form(const BodyRecord* record) const;

    const Physics::Data& data_;
    const QueryFilter& filter_;
    BodyId mover_;
};

/// Reports a begin and an end for each overlap that a body went right through in the last step.
void report_crossings(Physics::Data& data, BodyId id, const BodyRecord& record);

}  // namespace sunder
