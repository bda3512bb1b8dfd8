#include "physics/impulse_system.h"

#include <algorithm>
#include <utility>

namespace sunder {

double ImpulseSystem::give(const ConstraintRow& freedom) const {
    const auto& [a, b] = freedom.gauges;
    return a.dot(bodies[freedom.bodies[0]].response(a)) + b.dot(bodies[freedom.bodies[1]].response(b));
}

double ImpulseSystem::excess(const ConstraintRow& freedom) const {
    return freedom.gauges[0].dot(bodies[freedom.bodies[0]].velocity) +
           freedom.gauges[1].dot(bodies[freedom.bodies[1]].velocity) - freedom.speed -
           freedom.softness * freedom.impulse;
}

void ImpulseSystem::pull(ConstraintRow& freedom, double impulse) {
    freedom.impulse += impulse;
    for (const int side : {0, 1}) {
        MovingMass& body = bodies[freedom.bodies[side]];
        if (body.dynamic) body.velocity.add(body.response(freedom.gauges[side]), -impulse);
    }
}

void ImpulseSystem::list_terms() {
    terms_.clear();
    last_terms_.assign(bodies.size(), no_index);
    rows_.clear();
    std::size_t size = 0;
    for (std::uint32_t row = 0; row < runs.size(); ++row) {
        std::uint32_t first = row;
        for (const ConstraintRow& freedom : freedoms_of(runs[row])) {
            for (const int side : {0, 1}) {
                const MovingMass& body = bodies[freedom.bodies[side]];
                if (!body.dynamic) continue;
                std::uint32_t& last = last_terms_[freedom.bodies[side]];
                if (last == no_index || terms_[last].row != row) {
                    for (std::uint32_t t = last; t != no_index; t = terms_[t].earlier)
                        first = std::min(first, terms_[t].row);
                    terms_.push_back({row, std::exchange(last, static_cast<std::uint32_t>(terms_.size()))});
                }
                terms_[last].gauge.add(freedom.gauges[side], 1);
                terms_[last].response.add(body.response(freedom.gauges[side]), freedom.share);
            }
        }
        rows_.push_back({first, size});
        size += row - first;
    }
    lower_.assign(size, 0);
    upper_.assign(size, 0);
}

void ImpulseSystem::assemble() {
    for (const Term& term : terms_) {
        Row& row = rows_[term.row];
        row.pivot += term.gauge.dot(term.response);
        for (std::uint32_t t = term.earlier; t != no_index; t = terms_[t].earlier) {
            const std::size_t at = row.start + terms_[t].row - row.first;
            lower_[at] += term.gauge.dot(terms_[t].response);
            upper_[at] += terms_[t].gauge.dot(term.response);
        }
    }
    // For a condition that no body can answer, such as that of a leg between two walls.
    double least_give = 1e-12;
    for (const MovingMass& body : bodies) least_give = std::max(least_give, 1e-3 * glm::length(body.inverse_mass));
    for (std::size_t i = 0; i < runs.size(); ++i) {
        double& pivot = rows_[i].pivot;
        pivot += freedoms[runs[i].first].caution * std::max(std::abs(pivot), least_give);
        for (const ConstraintRow& freedom : freedoms_of(runs[i])) pivot += freedom.softness * freedom.share;
    }
}

/// Crout's method. Friction makes the matrix unsymmetric, but its envelope is symmetric.
void ImpulseSystem::factor() {
    list_terms();
    assemble();
    for (std::uint32_t i = 0; i < rows_.size(); ++i) {
        Row& row = rows_[i];
        const double whole = row.pivot;
        for (std::uint32_t j = row.first; j < i; ++j) {
            const Row& above = rows_[j];
            const std::size_t at = row.start + j - row.first;
            double lower = lower_[at];
            double upper = upper_[at];
            for (std::uint32_t k = std::max(row.first, above.first); k < j; ++k) {
                lower -= lower_[row.start + k - row.first] * upper_[above.start + k - above.first];
                upper -= lower_[above.start + k - above.first] * upper_[row.start + k - row.first];
            }
            lower_[at] = lower * above.pivot;
            upper_[at] = upper;
            row.pivot -= lower_[at] * upper;
        }
        // Friction can make a pull lengthen its own rope (Painlevé's paradox). Such a run is left as it is.
        row.pivot = row.pivot > 1e-13 * std::abs(whole) ? 1 / row.pivot : 0;
    }
}

void ImpulseSystem::solve() {
    changes_.assign(runs.size(), 0);
    for (std::uint32_t i = 0; i < rows_.size(); ++i) {
        const Row& row = rows_[i];
        for (const ConstraintRow& freedom : freedoms_of(runs[i])) changes_[i] += excess(freedom);
        for (std::uint32_t k = row.first; k < i; ++k) changes_[i] -= lower_[row.start + k - row.first] * changes_[k];
    }
    for (std::size_t i = rows_.size(); i-- > 0;) {
        const Row& row = rows_[i];
        const double change = changes_[i] * row.pivot;
        for (std::uint32_t k = row.first; k < i; ++k) changes_[k] -= upper_[row.start + k - row.first] * change;
        for (ConstraintRow& freedom : freedoms_of(runs[i])) pull(freedom, change * freedom.share);
    }
}

}  // namespace sunder
