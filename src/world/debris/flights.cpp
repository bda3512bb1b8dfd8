// A lump is in flight, as physics/flights.h means it, from a burst until something turns it aside.
#include "physics/flights.h"

#include "core/saturate.h"
#include "world/debris/debris_system.h"
#include "world/debris/settings.h"

namespace sunder {

void DebrisSystem::start_flight(BodyId body) {
    const auto steps = saturate_to_int<std::uint64_t>(debris_tuning.longest_flight / core().step_seconds());
    flights_.push_back({body, core().physics().state(body)->velocity, core().step_count() + steps});
    set_flying(core().physics(), body, true);
}

void DebrisSystem::end_flights(float seconds) {
    Physics& physics = core().physics();
    for (Flight& flight : flights_) flight.velocity += physics.gravity() * seconds;
    std::erase_if(flights_, [&](const Flight& flight) {
        const Result<BodyState> now = physics.state(flight.body);
        if (!now) return true;
        const bool over = flight.last_step <= core().step_count() || !now->awake ||
                          glm::distance(now->velocity, flight.velocity) > debris_tuning.deflection;
        if (over) set_flying(physics, flight.body, false);
        return over;
    });
}

void DebrisSystem::transfer_flights(Archive& archive) {
    flights_.resize(archive.count(flights_.size(), sizeof(BodyId)));
    for (Flight& flight : flights_) {
        archive(flight.body, flight.velocity, flight.last_step);
        if (archive.reading() && core().physics().contains(flight.body))
            set_flying(core().physics(), flight.body, true);
    }
}

}  // namespace sunder
