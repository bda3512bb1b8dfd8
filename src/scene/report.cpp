#include "sunder/scene/report.h"

#include "core/errors.h"
#include "core/hasher.h"
#include "io/json.h"

#include <chrono>

namespace sunder {
namespace {

/// Fields that keep their defaults are left out.
Json event_json(const Event& event, const Player& player) {
    Json json =
        Json::object({{"time", event.time}, {"type", name_of(event.type)}, {"object", player.name_of(event.object)}});
    const auto add = [&]<class T>(std::string_view key, const T& value, const T& absent = T(0)) {
        if (value != absent) json[key] = value;
    };
    if (event.other) json["other"] = player.name_of(event.other);
    add("part", event.part, no_index);
    add("other_part", event.other_part, no_index);
    add("point", event.point);
    add("normal", event.normal);
    add("velocity", event.velocity);
    add("speed", event.speed);
    add("impulse", event.impulse);
    add("size", event.size);
    add("mass", event.mass);
    add("count", event.count);
    add("depth", event.depth);
    if (!event.bounds.empty()) json["bounds"] = Json::object({{"min", event.bounds.min}, {"max", event.bounds.max}});
    if (event.material != nullptr) json["material"] = event.material->name;
    if (!event.message.empty()) json["message"] = event.message;
    return json;
}

template <class T>
std::string column(const std::vector<StepRecord>& steps, T StepRecord::* member) {
    Json list = Json::array();
    for (const StepRecord& step : steps) list.push_back(std::round(1e6 * step.*member) / 1e6);
    return compact_json(list);
}

}  // namespace

Status Report::step(Player& player) {
    const auto start = std::chrono::steady_clock::now();
    SUNDER_TRY(player.step());
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;

    const World& world = player.world();
    const Physics& physics = world.physics();
    steps_.push_back(
        {taken.count(), 1000 * physics.report().solver_seconds, physics.body_count(), physics.awake_count()});
    Hasher hasher;
    hasher.add(hash_, world.hash());
    hash_ = hasher.value();
    for (const Event& event : world.events()) {
        events_ += events_.empty() ? "\n    " : ",\n    ";
        events_ += compact_json(event_json(event, player));
    }
    return {};
}

std::string Report::hash_text() const {
    std::string digits;
    for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[hash_ >> shift & 15];
    return digits;
}

std::string Report::json() const {
    return text("{\n  \"steps\": ", steps_.size(),                                 //
                ",\n  \"hash\": ", compact_json(hash_text()),                      //
                ",\n  \"step_ms\": ", column(steps_, &StepRecord::step_ms),        //
                ",\n  \"physics_ms\": ", column(steps_, &StepRecord::physics_ms),  //
                ",\n  \"bodies\": ", column(steps_, &StepRecord::bodies),          //
                ",\n  \"awake\": ", column(steps_, &StepRecord::awake),            //
                ",\n  \"events\": [", events_, "\n  ]\n}\n");
}

}  // namespace sunder
