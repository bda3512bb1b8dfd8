#include "command/shell.h"
#include "io/json.h"
#include "support/results.h"

namespace sunder::test {
namespace {

class Cook : public Shell {
protected:
    Cook() { output_of("cook box.obj -o box.sunder --pieces 30 --seed 5 --material brick --roughness 0.2"); }

    Json json_of(const std::string& arguments) const { return must(parse_json(output_of(arguments + " --json"))); }

    /// A scene in which a destructible with these keys is dropped and blown up.
    void write_scene(const std::string& keys) const {
        folder.write("scene.json", R"({"duration": 1, "seed": 5, "objects": [
            {"name": "floor", "type": "body", "motion": "static", "shape": {"box": [40, 1, 40]}, "position": [0, -4, 0]},
            {"name": "box", "type": "destructible", )" +
                                       keys + R"(}],
            "events": [{"at": 0.1, "do": "explode", "center": [0, 0, 0], "radius": 3, "speed": 5}]})");
    }

    std::string hash_with(const std::string& keys) const {
        write_scene(keys);
        const Json run = json_of("run scene.json");
        EXPECT_GT(run.find("bodies")->get<double>(), 10);
        return compact_json(*run.find("hash"));
    }

    void expect_refusal(const std::string& arguments, const std::string& words) const {
        const Outcome outcome = sunder(arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_NE(outcome.err.find(words), std::string::npos) << outcome.err;
    }
};

TEST_F(Cook, ASceneGoesAsItDoesWithTheModel) {
    const std::string uncooked = R"("model": "box.obj", "pieces": 30, "roughness": 0.2, "material": "brick")";
    const std::string hash = hash_with(uncooked);
    EXPECT_EQ(hash_with(R"("model": "box.sunder")"), hash);
    EXPECT_EQ(hash_with(R"("model": "box.sunder", "material": "brick", "color": "#ff0000")"), hash);
    EXPECT_NE(hash_with(R"("model": "box.sunder", "material": "steel")"), hash);
}

TEST_F(Cook, APresetAndRulesGiveWhatTheyGiveInAScene) {
    const std::string crate = std::filesystem::absolute("examples/models/crate.obj").generic_string();
    output_of("cook '" + crate +
              "' -o crate.sunder --seed 5 --preset timber --pieces 45 --jagged 0.7 --rule "
              "node=battens,material=steel,role=unbreakable");
    const std::string keys =
        R"("preset": "timber", "pieces": 45, "jagged": 0.7, "model": ")" + crate +
        R"(", "material_rules": [{"node": "battens", "material": "steel", "role": "unbreakable"}])";
    EXPECT_EQ(hash_with(R"("model": "crate.sunder")"), hash_with(keys));
    expect_refusal("cook box.obj -o box.sunder --rule role=glas", "did you mean \"glass\"");
}

TEST_F(Cook, RoundPiecesGetTheHullsThatASceneGivesThem) {
    const std::string vase = std::filesystem::absolute("examples/models/vase.glb").generic_string();
    output_of("cook '" + vase + "' -o vase.sunder --pieces 14 --seed 5");
    EXPECT_EQ(hash_with(R"("model": "vase.sunder")"), hash_with(R"("pieces": 14, "model": ")" + vase + '"'));
}

TEST_F(Cook, KeysThatComeTooLateAreNamed) {
    write_scene(R"("model": "box.sunder", "pieces": 9)");
    const Outcome outcome = sunder("run scene.json -o bake.glb");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_NE(outcome.err.find("do nothing: \"pieces\""), std::string::npos) << outcome.err;
    write_scene(R"("model": "box.sunder", "scale": 2)");
    expect_refusal("run scene.json", "--scale");
}

TEST_F(Cook, ThreadsDoNotChangeTheBytesAndInspectReadsThem) {
    output_of("cook box.obj -o one.sunder --pieces 4,3,2 --density 100 --threads 1");
    const double volume =
        json_of("cook box.obj -o two.sunder --pieces 4,3,2 --density 100 --threads 3").find("volume")->get<double>();
    EXPECT_EQ(folder.read("one.sunder"), folder.read("two.sunder"));

    const Json found = *json_of("inspect one.sunder").find("cooked");
    EXPECT_EQ(found.find("pieces")->get<double>(), 24);
    EXPECT_EQ(found.find("bonds")->get<double>(), 3 * 3 * 2 + 4 * 2 * 2 + 4 * 3 * 1);
    EXPECT_NEAR(found.find("mass")->get<double>(), 100 * volume, 1e-3);
    EXPECT_NE(output_of("inspect one.sunder").find("24 pieces"), std::string::npos);
}

TEST_F(Cook, ABadFileIsBadInput) {
    std::string bytes = folder.read("box.sunder");
    folder.write("short.sunder", bytes.substr(0, bytes.size() / 2));
    expect_refusal("inspect short.sunder", "short.sunder: the cooked asset is cut off");
    bytes[1000] ^= 1;
    folder.write("damaged.sunder", bytes);
    write_scene(R"("model": "damaged.sunder")");
    expect_refusal("run scene.json", "damaged.sunder: the cooked asset is damaged");
    bytes[4] = 99;
    folder.write("newer.sunder", bytes);
    expect_refusal("inspect newer.sunder", "upgrade Sunder");
    expect_refusal("cook box.obj -o box.glb", ".sunder");
}

}  // namespace
}  // namespace sunder::test
