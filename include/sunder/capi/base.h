// Statuses, plain values, and the context with its hooks. The rules of the API are in sunder/sunder.h.
#ifndef SUNDER_CAPI_BASE_H
#define SUNDER_CAPI_BASE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(_WIN32) && defined(SUNDER_EXPORTING)
#define SUNDER_API __declspec(dllexport)
#elif defined(_WIN32)
#define SUNDER_API __declspec(dllimport)
#else
#define SUNDER_API __attribute__((visibility("default")))
#endif

/// Declares a handle or an id: a type of its own, so that the compiler tells them apart.
#define SUNDER_HANDLE(name) \
    typedef struct name {   \
        uint64_t bits;      \
    } name

/// Rises whenever something is added to the API. Nothing is ever taken away.
#define SUNDER_API_VERSION 2U

/// Stands for "none" where an index is expected.
#define SUNDER_NO_INDEX 0xFFFFFFFFU

/// Zero is false, and anything else true.
typedef uint32_t SunderFlag;

typedef uint32_t SunderStatus;
enum {
    SUNDER_OK,
    SUNDER_INVALID_ARGUMENT,  ///< A value is out of range, not finite, or at odds with another.
    SUNDER_STALE_ID,          ///< The handle or id is null, or what it named is gone.
    SUNDER_NOT_FOUND,
    SUNDER_BAD_MESH,
    SUNDER_BAD_DATA,       ///< Bytes are damaged, cut off, or made for something else.
    SUNDER_NEWER_VERSION,  ///< Bytes or a def need a later Sunder.
    SUNDER_LIMIT_EXCEEDED,
    SUNDER_SYSTEM,           ///< Not the input's fault.
    SUNDER_INCOMPATIBLE,     ///< A packet is from a Sunder that breaks things in another way.
    SUNDER_INCOMPLETE = 100  ///< The call was made, but its results did not all fit in your arrays.
};

/// The SUNDER_API_VERSION of the library that is loaded.
SUNDER_API uint32_t sunder_api_version(void);

/// The cause and cure of this thread's last status other than SUNDER_OK. Never null; valid until the next.
SUNDER_API const char* sunder_last_error(void);

typedef struct SunderVec2 {
    float x, y;
} SunderVec2;

typedef struct SunderVec3 {
    float x, y, z;
} SunderVec3;

typedef struct SunderVec4 {
    float x, y, z, w;
} SunderVec4;

typedef struct SunderDVec2 {
    double x, y;
} SunderDVec2;

typedef struct SunderDVec3 {
    double x, y, z;
} SunderDVec3;

/// All zeros are taken as no rotation.
typedef struct SunderQuat {
    float x, y, z, w;
} SunderQuat;

/// By columns.
typedef struct SunderMat3 {
    SunderVec3 x, y, z;
} SunderMat3;

/// By columns.
typedef struct SunderMat4 {
    SunderVec4 x, y, z, w;
} SunderMat4;

/// A rotation followed by a translation.
typedef struct SunderPose {
    SunderVec3 position;
    SunderQuat rotation;
} SunderPose;

/// A scale, then a rotation, then a translation.
typedef struct SunderTransform {
    SunderVec3 position;
    SunderQuat rotation;
    SunderVec3 scale;
} SunderTransform;

typedef struct SunderAabb {
    SunderVec3 min, max;
} SunderAabb;

typedef uint32_t SunderLogLevel;
enum { SUNDER_LOG_ERROR, SUNDER_LOG_WARNING, SUNDER_LOG_INFO };

/// Gives `size` bytes at a multiple of `alignment`, a power of two. If it gives null, Sunder uses malloc.
typedef void* (*SunderAllocateHook)(void* context, uint64_t size, uint64_t alignment);
/// Takes a block back, with the size and alignment that were asked for.
typedef void (*SunderFreeHook)(void* context, void* block, uint64_t size, uint64_t alignment);
typedef void (*SunderTask)(void* task_context, uint32_t index, uint32_t worker);
/// Calls `task` once for each index below `count`, in any order, and returns when all have finished. `worker` is below
/// `worker_count`, and no two tasks of one batch run with the same one at once. A task may start a batch itself.
typedef void (*SunderRunHook)(void* context, uint32_t count, SunderTask task, void* task_context);
/// Hears of failed calls, a world's warnings and repairs to meshes, on the thread that made the call.
typedef void (*SunderLogHook)(void* context, SunderLogLevel level, const char* message);

/// Hooks may be called from several threads at once, until the context is destroyed. They must not call Sunder.
typedef struct SunderContextDef {
    uint32_t struct_size;
    uint32_t worker_count;  ///< Of `run`, or else of Sunder's own pool: 1 starts no thread, and 0 is one a core.
    SunderRunHook run;
    void* run_context;
    SunderAllocateHook allocate;  ///< Give both of these, or neither.
    SunderFreeHook deallocate;
    void* allocate_context;
    SunderLogHook log;
    void* log_context;
} SunderContextDef;
SUNDER_API SunderStatus sunder_context_def_init(SunderContextDef* def, uint32_t struct_size);

/// Owns every handle that is made in it, or from one that was. Any number of threads may share it.
SUNDER_HANDLE(SunderContext);
SUNDER_API SunderStatus sunder_context_destroy(SunderContext handle);
SUNDER_API SunderStatus sunder_context_create(const SunderContextDef* def, SunderContext* context);

#ifdef __cplusplus
}
#endif
#endif
