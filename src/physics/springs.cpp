// The body's small displacement is solved for again and again. Each time the springs that would pull are left out, and
// those that slip are made softer across their normal, until they carry just their friction.
#include "physics/springs.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace sunder {
namespace {

constexpr int most_passes = 60;
constexpr double loose = 1e-7;  ///< The stiffness of a way of moving that nothing resists.
constexpr double rigid = 1e6;   ///< That of a locked axis.

using Six = std::array<double, 6>;
using SixBySix = std::array<Six, 6>;

void add_spring(SixBySix& matrix, const DVec3& arm, const DVec3& axis, double stiffness) {
    const DVec3 lever = glm::cross(arm, axis);
    const Six row{axis.x, axis.y, axis.z, lever.x, lever.y, lever.z};
    for (int i = 0; i < 6; ++i) {
        for (int j = 0; j < 6; ++j) matrix[i][j] += stiffness * row[i] * row[j];
    }
}

/// For a matrix that is positive definite.
Six solve_six(SixBySix matrix, Six right) {
    for (int pivot = 0; pivot < 6; ++pivot) {
        for (int row = 0; row < 6; ++row) {
            if (row == pivot) continue;
            const double factor = matrix[row][pivot] / matrix[pivot][pivot];
            for (int column = pivot; column < 6; ++column) matrix[row][column] -= factor * matrix[pivot][column];
            right[row] -= factor * right[pivot];
        }
    }
    for (int i = 0; i < 6; ++i) right[i] /= matrix[i][i];
    return right;
}

SixBySix stiffness_of(const LockedAxes& locked, std::span<const ContactSpring> springs) {
    SixBySix matrix{};
    double size = 1e-4;
    for (const ContactSpring& spring : springs) {
        size = std::max<double>(size, length_squared(spring.arm));
        if (!spring.pressed) continue;
        add_spring(matrix, spring.arm, spring.normal, spring.stiffness - spring.grip);
        for (int axis = 0; axis < 3; ++axis) add_spring(matrix, spring.arm, DMat3(1)[axis], spring.grip);
    }
    for (int axis = 0; axis < 3; ++axis) {
        matrix[axis][axis] += locked.translation[axis] ? rigid : loose;
        matrix[axis + 3][axis + 3] += size * (locked.rotation[axis] ? rigid : loose);
    }
    return matrix;
}

/// False if the spring is as it was taken to be.
bool follow(ContactSpring& spring, const DVec3& shift) {
    const DVec3 normal = spring.normal;
    const double sunk = -glm::dot(shift, normal);
    const DVec3 slip = shift + sunk * normal;
    const double pressure = spring.stiffness * std::max(sunk, 0.0);
    const double most = spring.friction * pressure;
    const double distance = glm::length(slip);
    const double grip = spring.stiffness * distance > most ? most / distance : spring.stiffness;
    spring.force = grip * slip - pressure * normal;
    const bool changed = spring.pressed != (sunk > 0) || std::abs(grip - spring.grip) > 2e-3 * spring.grip;
    spring.pressed = sunk > 0;
    spring.grip = grip;
    return changed;
}

}  // namespace

Vec3 settle_on_springs(const Wrench& load, const LockedAxes& locked, std::span<ContactSpring> springs) {
    for (ContactSpring& spring : springs) {
        spring.pressed = true;
        spring.grip = spring.friction > 0 ? spring.stiffness : 0;
    }
    const Six right{load.force.x, load.force.y, load.force.z, load.torque.x, load.torque.y, load.torque.z};
    bool changed = true;
    for (int pass = 0; pass < most_passes && changed; ++pass) {
        const Six moved = solve_six(stiffness_of(locked, springs), right);
        const DVec3 shift(moved[0], moved[1], moved[2]);
        const DVec3 turn(moved[3], moved[4], moved[5]);
        changed = false;
        for (ContactSpring& spring : springs) {
            // One that has only now come to press was not in the solution.
            const bool was_pressed = spring.pressed;
            changed = follow(spring, shift + glm::cross(turn, DVec3(spring.arm))) || changed;
            if (!was_pressed) spring.force = Vec3(0);
        }
    }
    Vec3 left = load.force;
    for (const ContactSpring& spring : springs) left -= spring.force;
    return glm::mix(left, Vec3(0), locked.translation);
}

}  // namespace sunder
