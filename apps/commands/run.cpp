#include "command.h"
#include "core/errors.h"
#include "strip.h"
#include "sunder/scene/baker.h"
#include "sunder/scene/report.h"
#include "video.h"
#include "work.h"

#include <algorithm>

namespace sunder {
namespace {

class RunCommand final : public Command {
public:
    void declare(Options& options) override {
        options.input("SCENE", scene_, "A scene file, in JSON");
        options.output("-o,--output", ".glb", output_, "Bake the run into an animation");
        options.flag("--skinned", bake_.skinned, "Bake one skinned mesh, in place of a mesh for each piece");
        options.flag("--skip-idle", bake_.skip_idle, "Leave out of the bake the times when nothing moves");
        options.output("--report", ".json", report_path_, "Write the events and the cost of each step");
        strip_.declare(options);
        video_.declare(options);
        work_.declare(options);
    }

    Status run() override {
        if (output_.empty() && (bake_.skinned || bake_.skip_idle)) return invalid("--skinned and --skip-idle need -o");
        SUNDER_TRY(video_.check());
        baker_ = Baker(bake_);
        ThreadPool pool(work_.threads);
        const PlayerDef def{.executor = &pool, .seed = work_.seed, .draws = strip_.wanted() || video_.wanted()};
        Result<Player> player = stages_.time("load", [&] { return Player::load(scene_, def); });
        SUNDER_TRY(player);
        print_warnings(player->take_warnings());

        for (std::uint32_t round = 0; round < work_.repeat; ++round) {
            if (round > 0) SUNDER_TRY(player->restart());
            SUNDER_TRY(play(*player, round == 0 && !output_.empty()));
        }
        print_warnings(player->take_warnings());

        FileBatch outputs;
        SUNDER_TRY(stages_.time("write", [&] { return add_files(outputs); }));
        if (strip_.wanted()) SUNDER_TRY(stages_.time("picture", [&] { return strip_.add_picture(*player, outputs); }));
        if (video_.wanted()) {
            SUNDER_TRY(
                stages_.time("video", [&] { return video_.add_clip(*player, strip_, stages_.progress(), outputs); }));
        }
        SUNDER_TRY(outputs.commit());
        print_summary();
        return {};
    }

private:
    Status play(Player& player, bool bakes) {
        report_ = {};
        if (bakes) SUNDER_TRY(baker_.record(player));
        while (!player.finished()) {
            stages_.progress().show("play", static_cast<double>(report_.steps().size()) / player.total_steps());
            SUNDER_TRY(report_.step(player));
            if (bakes) SUNDER_TRY(baker_.record(player));
            strip_.watch(player);
        }
        StepRecord total;
        for (const StepRecord& step : report_.steps()) {
            total.step_ms += step.step_ms;
            total.physics_ms += step.physics_ms;
        }
        stages_.record("steps", total.step_ms);
        stages_.record("physics", total.physics_ms);
        return {};
    }

    Status add_files(FileBatch& outputs) {
        if (!report_path_.empty()) SUNDER_TRY(outputs.add(report_path_, report_.json()));
        if (output_.empty()) return {};
        const Result<std::vector<std::byte>> glb = baker_.finish();
        SUNDER_TRY(glb);
        return outputs.add(output_, *glb);
    }

    void print_summary() const {
        const std::vector<StepRecord>& steps = report_.steps();
        const StepRecord last = steps.empty() ? StepRecord{} : steps.back();
        const Json summary = Json::object({{"steps", steps.size()},
                                           {"hash", report_.hash_text()},
                                           {"bodies", last.bodies},
                                           {"awake", last.awake},
                                           {"ms", stages_.medians()}});
        print_result(work_.json
                         ? compact_json(summary)
                         : text(scene_, ": ", counted(steps.size(), "step"), "; bodies at the end: ", last.bodies,
                                ", awake: ", last.awake, "; hash ", report_.hash_text()));
    }

    std::string scene_;
    std::string output_;
    std::string report_path_;
    BakeDef bake_;
    Strip strip_;
    Video video_;
    WorkOptions work_;
    Stages stages_{{"load", "steps", "physics", "write"}};
    Report report_;
    Baker baker_;
};

}  // namespace

std::unique_ptr<Command> make_run_command() {
    return std::make_unique<RunCommand>();
}

}  // namespace sunder
