#include "sunder/asset/settings.h"

#include "core/errors.h"

namespace sunder {

Status validate(const WreckSettings& settings) {
    struct Range {
        std::string_view name;
        double value, least, most;
    };
    const WreckSettings& s = settings;
    for (const Range& range : {Range{"crater_share", s.crater_share, 0, 100},
                               {"loose_crater_share", s.loose_crater_share, 0, 100},
                               {"ringing", s.ringing, 0.01, 1000},
                               {"longest_run", s.longest_run, 1, 100},
                               {"boring_cost", s.boring_cost, 0, 1000},
                               {"shock_seconds", s.shock_seconds, 1e-5, 10},
                               {"least_blow_speed", s.least_blow_speed, 1e-3, 1000},
                               {"contact_margin", s.contact_margin, 0, 10},
                               {"most_touches", static_cast<double>(s.most_touches), 1, 1e6},
                               {"lead", s.lead, 0.01, 100},
                               {"most_kicked_speed", s.most_kicked_speed, 0.01, 1e4},
                               {"spray_spread", s.spray_spread, 0, 100},
                               {"tumble", s.tumble, 0, 100},
                               {"crushed_share", s.crushed_share, 0, 0.5},
                               {"burst_share", s.burst_share, 0, 100},
                               {"least_burst", s.least_burst, 0, 1000},
                               {"most_burst", s.most_burst, s.least_burst, 1000},
                               {"stopping_distance", s.stopping_distance, 1e-4, 1000},
                               {"charge_speed_share", s.charge_speed_share, 1e-3, 1000}}) {
        if (range.value >= range.least && range.value <= range.most) continue;
        return require_between(text("the wreck setting ", range.name), range.value, range.least, range.most);
    }
    return {};
}

}  // namespace sunder
