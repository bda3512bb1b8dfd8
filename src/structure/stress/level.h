// A network of rigid bodies and springs: Kawai's rigid-body-spring model (1978). A bond is a bed of springs that are
// equally stiff in every direction. Any number of those act as one spring at their centre and one rotational spring,
// so the coarse levels of the multigrid, and each body's own stiffness, have the same small form as a bond.
#pragma once

#include "sunder/core/math.h"

#include <cstdint>
#include <vector>

namespace sunder::stress {

/// A displacement and a small rotation, or a force and a moment. The fourth numbers are zero.
struct alignas(32) Six {
    Vec4 linear{0};
    Vec4 angular{0};
};

/// The same, where sums must not lose the small differences between neighbours.
struct PreciseSix {
    DVec3 linear{0};
    DVec3 angular{0};
};

/// A symmetric 3 by 3 matrix.
template <class T>
struct Symmetric {
    glm::vec<3, T> diagonal{0};
    glm::vec<3, T> off{0};  ///< xy, yz, zx.

    DVec3 operator*(const DVec3& v) const {
        return {diagonal.x * v.x + off.x * v.y + off.z * v.z, off.x * v.x + diagonal.y * v.y + off.y * v.z,
                off.z * v.x + off.y * v.y + diagonal.z * v.z};
    }

    DMat3 matrix() const { return {diagonal.x, off.x, off.z, off.x, diagonal.y, off.y, off.z, off.y, diagonal.z}; }
};

/// A spring from the body of its row to a later one. Each line is loaded as one vector.
struct alignas(64) Link {
    Vec3 arm{0};  ///< From the row's centre to the spring's.
    float stiffness = 0;
    Vec3 other_arm{0};
    float length = 0;  ///< Of the material that it stands for.
    Vec3 bending_diagonal{0};
    float unused = 0;
    Vec3 bending_off{0};
    float also_unused = 0;

    Symmetric<float> bending() const { return {bending_diagonal, bending_off}; }

    /// How far the other body has moved from the row's, at the spring.
    PreciseSix stretch(const PreciseSix& own, const PreciseSix& other) const {
        return {other.linear - own.linear + glm::cross(other.angular, DVec3(other_arm)) -
                    glm::cross(own.angular, DVec3(arm)),
                other.angular - own.angular};
    }

    /// On the row's body, about the spring's centre.
    PreciseSix load(const PreciseSix& stretch) const {
        return {double{stiffness} * stretch.linear, bending() * stretch.angular};
    }
};

/// How a body gives way when all its neighbours are held still: the inverse of the sum of its links.
struct alignas(16) Compliance {
    Vec3 arm{0};
    float linear = 0;
    Vec4 bending_diagonal{0};
    Vec4 bending_off{0};
};

struct Rows {
    std::uint32_t begin;
    std::uint32_t end;
};

/// Bodies are called rows, as in a matrix. They are in order of distance from the ground, which is row size().
struct Level {
    std::vector<std::uint32_t> starts{0};  ///< Of each row's links, and the end of the last.
    std::vector<Link> links;
    std::vector<std::uint32_t> others;  ///< For each link.
    std::vector<Compliance> compliances;

    std::vector<std::uint32_t> parents;  ///< Each row's aggregate. Empty on the last level.
    std::vector<Vec4> offsets;           ///< From that aggregate's centre to the row's.

    std::uint32_t size() const { return static_cast<std::uint32_t>(starts.size() - 1); }
    void add_link(const Link& link, std::uint32_t other) {
        links.push_back(link);
        others.push_back(other);
    }
    void end_row() { starts.push_back(static_cast<std::uint32_t>(links.size())); }
};

/// Adds up springs about one point, by the parallel axis theorem.
struct SpringSum {
    double stiffness = 0;
    DVec3 first_moment{0};
    Symmetric<double> bending_about_origin;

    void add(const Link& link, const DVec3& arm) {
        const DVec3 weighted = double{link.stiffness} * arm;
        const Symmetric<double> lever = lever_term(weighted, arm);
        stiffness += link.stiffness;
        first_moment += weighted;
        bending_about_origin.diagonal += DVec3(link.bending_diagonal) + lever.diagonal;
        bending_about_origin.off += DVec3(link.bending_off) + lever.off;
    }

    DVec3 center() const { return first_moment / stiffness; }

    /// About center().
    Symmetric<double> bending() const {
        const Symmetric<double> lever = lever_term(first_moment, center());
        return {bending_about_origin.diagonal - lever.diagonal, bending_about_origin.off - lever.off};
    }

private:
    static Symmetric<double> lever_term(const DVec3& weighted, const DVec3& arm) {
        const DVec3 squares = weighted * arm;
        return {{squares.y + squares.z, squares.z + squares.x, squares.x + squares.y},
                -weighted * DVec3(arm.y, arm.z, arm.x)};
    }
};

}  // namespace sunder::stress
