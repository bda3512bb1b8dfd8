// Stores each setup and cooked shape once, however many bodies share it, and shares them again when it reads.
#pragma once

#include "core/archive.h"
#include "sunder/physics/body.h"
#include "sunder/physics/joint.h"

#include <unordered_map>
#include <vector>

namespace sunder {

void transfer(Archive& archive, VolumeEffect& effect);
void transfer(Archive& archive, Pulley& pulley);

class SetupTable {
public:
    template <class Handle>
    struct Column {
        std::vector<Handle> values;
        std::unordered_map<const void*, std::uint32_t> places;  ///< For writing.
    };

    /// What is written must not be null. What is read is null only if the archive has failed.
    void transfer(Archive& archive, BodySetup& setup);

private:
    void transfer(Archive& archive, CookedShape& cooked);

    Column<BodySetup> setups_;
    Column<CookedShape> shapes_;
};

}  // namespace sunder
