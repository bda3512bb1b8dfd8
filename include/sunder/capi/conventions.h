// Converts between Sunder's space and a host's. Meshes convert as they pass: see capi/mesh.h.
#ifndef SUNDER_CAPI_CONVENTIONS_H
#define SUNDER_CAPI_CONVENTIONS_H

#include "sunder/capi/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t SunderSignedAxis;
enum {
    SUNDER_AXIS_PLUS_X,
    SUNDER_AXIS_PLUS_Y,
    SUNDER_AXIS_PLUS_Z,
    SUNDER_AXIS_MINUS_X,
    SUNDER_AXIS_MINUS_Y,
    SUNDER_AXIS_MINUS_Z
};

/// The order of a triangle's corners, as the host's camera sees its front.
typedef uint32_t SunderWinding;
enum { SUNDER_WINDING_COUNTER_CLOCKWISE, SUNDER_WINDING_CLOCKWISE };

/// The settings are independent: left-handed axes do not reverse indices. The defaults are Sunder's own.
typedef struct SunderConventions {
    uint32_t struct_size;
    SunderSignedAxis axes[3];  ///< The axis of Sunder that each of the host's X, Y and Z points along.
    float units_per_metre;
    SunderWinding winding;
    SunderFlag v_up;  ///< V runs up the image.
} SunderConventions;
SUNDER_API SunderStatus sunder_conventions_init(SunderConventions* def, uint32_t struct_size);

/// Changes an initialised def to the preset "sunder", "unreal", "unity" or "godot".
SUNDER_API SunderStatus sunder_conventions_named(const char* name, SunderConventions* def);

typedef uint32_t SunderWay;
enum { SUNDER_WAY_TO_HOST, SUNDER_WAY_FROM_HOST };

/// What a vector stands for. Masses stay in kilograms, and angles in radians.
typedef uint32_t SunderQuantity;
enum {
    SUNDER_QUANTITY_POINT,
    SUNDER_QUANTITY_DIRECTION,  ///< Normals too.
    SUNDER_QUANTITY_VELOCITY,   ///< Accelerations too.
    SUNDER_QUANTITY_IMPULSE,    ///< Forces too.
    SUNDER_QUANTITY_ANGULAR_VELOCITY,
    SUNDER_QUANTITY_ANGULAR_IMPULSE,  ///< Torques too.
    SUNDER_QUANTITY_SCALE,            ///< Factors along each axis.
    SUNDER_QUANTITY_SIZE              ///< The lengths of a box's sides.
};

// Each converts an array in place.

SUNDER_API SunderStatus sunder_convert_vectors(const SunderConventions* host, SunderWay way, SunderQuantity quantity,
                                               SunderVec3* values, uint32_t values_count);
SUNDER_API SunderStatus sunder_convert_points(const SunderConventions* host, SunderWay way, SunderDVec3* values,
                                              uint32_t values_count);
SUNDER_API SunderStatus sunder_convert_tangents(const SunderConventions* host, SunderWay way, SunderVec4* values,
                                                uint32_t values_count);
SUNDER_API SunderStatus sunder_convert_rotations(const SunderConventions* host, SunderWay way, SunderQuat* values,
                                                 uint32_t values_count);
SUNDER_API SunderStatus sunder_convert_inertias(const SunderConventions* host, SunderWay way, SunderMat3* values,
                                                uint32_t values_count);
SUNDER_API SunderStatus sunder_convert_poses(const SunderConventions* host, SunderWay way, SunderPose* values,
                                             uint32_t values_count);
SUNDER_API SunderStatus sunder_convert_transforms(const SunderConventions* host, SunderWay way, SunderTransform* values,
                                                  uint32_t values_count);
SUNDER_API SunderStatus sunder_convert_matrices(const SunderConventions* host, SunderWay way, SunderMat4* values,
                                                uint32_t values_count);
SUNDER_API SunderStatus sunder_convert_bounds(const SunderConventions* host, SunderWay way, SunderAabb* values,
                                              uint32_t values_count);

#ifdef __cplusplus
}
#endif
#endif
