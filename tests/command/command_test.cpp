#include "command/shell.h"
#include "io/json_reader.h"
#include "rig/samples.h"
#include "sunder/io/images.h"
#include "sunder/io/model.h"
#include "sunder/io/rigs.h"
#include "support/glb_file.h"
#include "support/mesh_checks.h"

namespace sunder::test {
namespace {

const std::string drop = R"({"duration": 1, "objects": [
    {"name": "floor", "type": "body", "motion": "static", "shape": {"box": [40, 1, 40]}, "position": [0, -0.5, 0]},
    {"name": "crate", "type": "body", "model": "box.obj", "position": [0, 1, 0], "rotation": [20, 0, 30]}]})";

class Command : public Shell {
protected:
    Json json_of(const std::string& arguments) const { return must(parse_json(output_of(arguments + " --json"))); }

    /// The volumes of the pieces in out.glb, each of which must be closed.
    std::vector<double> volumes() const {
        std::vector<double> list;
        for (const ModelNode& node : must(load_model(folder.path("out.glb"))).nodes) {
            EXPECT_TRUE(is_closed(node.mesh)) << node.name;
            list.push_back(volume_of(node.mesh));
        }
        return list;
    }

    void expect_volumes(const std::vector<double>& wanted) const {
        const std::vector<double> found = volumes();
        ASSERT_EQ(found.size(), wanted.size());
        for (std::size_t n = 0; n < found.size(); ++n) EXPECT_NEAR(found[n], wanted[n], 1e-6 * wanted[n]);
    }

    double total_volume() const {
        const std::vector<double> list = volumes();
        return std::accumulate(list.begin(), list.end(), 0.0);
    }

    /// Under caps of 4 GB and one second of processor time, it must exit with 2, say `words`, and write nothing.
    void expect_refusal(const std::string& arguments, const std::string& words) const {
        folder.write("out.glb", "old");
        const std::set<std::string> before = folder.names();
        const Outcome outcome = sunder(arguments, caps);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_NE(outcome.err.find(words), std::string::npos) << arguments << "\n" << outcome.err;
        EXPECT_EQ(outcome.out, "") << arguments;
        EXPECT_EQ(folder.read("out.glb"), "old") << arguments;
        EXPECT_EQ(folder.names(), before) << arguments;
    }

#ifdef __SANITIZE_ADDRESS__
    static constexpr const char* caps = "";  // The sanitizer reserves terabytes.
#else
    static constexpr const char* caps = "ulimit -v 4000000; ulimit -t 1;";
#endif
};

TEST_F(Command, ShatterFillsTheModelWithClosedPieces) {
    for (const std::string options :
         {"", "--roughness 0.5", "--pattern radial", "--impact=-1,0,0", "--colliders ucx"}) {
        const Json summary = json_of("shatter box.obj -o out.glb --pieces 20 --repeat 2 " + options);
        EXPECT_EQ(at(summary, "pieces").get<double>(), static_cast<double>(volumes().size())) << options;
        EXPECT_NEAR(at(summary, "volume").get<double>(), 6, 1e-4) << options;
        EXPECT_NEAR(total_volume(), 6, 1e-4) << options;
        EXPECT_EQ(JsonReader(summary).root()["ms"].keys(),
                  (std::vector<std::string>{"load", "prepare", "fracture", "colliders", "write"}));
    }
}

TEST_F(Command, PointsAreInTheScaledSpaceOfTheFile) {
    output_of("slice box.obj -o out.glb --scale 2 --point 0.5,0,0 --normal -1,0,0");
    expect_volumes({36, 12});
    output_of("slice box.obj -o out.glb --point=-5,0,0 --normal 1,0,0");
    expect_volumes({6});
    folder.write("my sites.txt", "0, 0, 0\r\n0, 0, 2\r\n");
    output_of("shatter box.obj -o out.glb --sites 'my sites.txt'");
    expect_volumes({2, 4});
}

TEST_F(Command, TheBytesFollowTheSeedAndNotTheThreads) {
    folder.write("drop.json", drop);
    const auto bytes = [&](const std::string& arguments) {
        output_of(arguments + " -o out.glb");
        return folder.read("out.glb");
    };
    for (const std::string command : {"shatter box.obj --pieces 60 --roughness 0.3 --colliders omi",
                                      "slice box.obj --point 0.5,1,1 --normal 1,2,3", "run drop.json"}) {
        const std::string first = bytes(command + " --threads 1");
        EXPECT_TRUE(bytes(command + " --threads 2") == first) << command;
        EXPECT_TRUE(bytes(command + " --threads 5 --repeat 2") == first) << command;
    }
    EXPECT_TRUE(bytes("shatter box.obj --seed 1") != bytes("shatter box.obj --seed 2"));
}

TEST_F(Command, RepairsAreToldOrRefused) {
    folder.write("open.obj", open_box_obj);
    folder.write("sheet.obj", sheet_obj);
    EXPECT_NE(sunder("shatter open.obj -o out.glb").err.find("capped 1 hole"), std::string::npos);
    EXPECT_NEAR(total_volume(), 6, 1e-4);
    EXPECT_EQ(sunder("shatter box.obj -o out.glb --strict").err, "");
    output_of("shatter sheet.obj -o out.glb --thickness 0.1");
    EXPECT_NEAR(total_volume(), 0.2, 1e-4);
    expect_refusal("shatter open.obj -o out.glb --strict", "--strict");
    expect_refusal("shatter sheet.obj -o out.glb", "--thickness");

    EXPECT_NE(output_of("inspect open.obj").find("1 hole"), std::string::npos);
    const Json found = json_of("inspect open.obj");
    EXPECT_EQ(at(found, "open_edges").get<double>(), 4);
    EXPECT_EQ(at(found, "repairs", "holes_capped").get<double>(), 1);
    EXPECT_EQ(compact_json(at(json_of("inspect sheet.obj"), "breakable")), "false");
}

TEST_F(Command, AClosedModelIsHollowedAndAThicknessPointsToThat) {
    output_of("shatter box.obj -o out.glb --hollow 0.1");
    EXPECT_NEAR(total_volume(), 6 - 0.8 * 1.8 * 2.8, 1e-3);
    EXPECT_NE(sunder("shatter box.obj -o out.glb --thickness 0.1").err.find("--hollow"), std::string::npos);
    EXPECT_NEAR(total_volume(), 6, 1e-4);
    expect_refusal("shatter box.obj -o out.glb --floors 1", "--hollow");
}

TEST_F(Command, RunBakesReportsAndDraws) {
    folder.write("drop.json", drop);
    const Json summary = json_of(
        "run drop.json -o out.glb --report report.json --picture strip.png --frames 2 "
        "--picture-size 64,48 --show collision");
    const Json report = must(parse_json(folder.read("report.json")));
    EXPECT_EQ(at(report, "steps").get<double>(), 60);
    EXPECT_EQ(at(report, "hash").get<std::string>(), at(summary, "hash").get<std::string>());
    EXPECT_EQ(GlbFile(folder.read("out.glb")).track<Vec3>("crate", "translation").times.size(), 61U);

    const std::string png = folder.read("strip.png");
    const auto bytes = std::as_bytes(std::span(png));
    const Image strip = must(open_image({bytes.begin(), bytes.end()}));
    EXPECT_EQ(strip.width, 2 * 64 + 4U);
    EXPECT_EQ(strip.height, 48U);
}

TEST_F(Command, HostileFilesAreRefusedAtOnce) {
    output_of("shatter box.obj -o whole.glb");
    folder.write("cut.glb", folder.read("whole.glb").substr(0, 50'000));
    folder.write("nan.obj", replaced(box_obj, "v 1 0 0", "v nan 0 0"));
    folder.write("misspelt.json", replaced(drop, "rotation", "rotaton"));
    folder.write("nested.json", std::string(200'000, '['));
    folder.write("long.json", replaced(drop, R"("duration": 1)", R"("duration": 1e12)"));
    folder.write("empty.stl", "");
    expect_refusal("shatter cut.glb -o out.glb", "cut.glb: the file is cut off");
    expect_refusal("shatter nan.obj -o out.glb", "nan.obj: line 2");
    expect_refusal("shatter box.obj -o out.glb --pieces 1000000000", "limit of 200000");
    expect_refusal("run misspelt.json -o out.glb", R"(objects[1]: unknown key "rotaton"; did you mean "rotation"?)");
    expect_refusal("run nested.json -o out.glb", "nested past the limit");
    expect_refusal("run long.json -o out.glb", "long.json: duration");
    folder.write("null.json", replaced(drop, R"("duration": 1)", R"("duration": null)"));
    expect_refusal("run null.json -o out.glb", "duration: expected a number, not null");
    expect_refusal("shatter empty.stl -o out.glb", "empty.stl: the file is empty");
    expect_refusal("shatter none.glb -o out.glb", "none.glb: there is no such file");
}

TEST_F(Command, BadUsageNamesTheOption) {
    expect_refusal("", "name a command");
    expect_refusal("shater box.obj", R"(did you mean "shatter"?)");
    expect_refusal("shatter box.obj", "--output");
    expect_refusal("shatter box.obj -o out.glb --peices 3", R"(did you mean "--pieces"?)");
    expect_refusal("shatter box.obj -o out.glb --pieces 0", "--pieces");
    expect_refusal("shatter box.obj -o out.glb --pattern radail", R"(did you mean "radial"?)");
    expect_refusal("shatter box.obj -o out.glb --impact 1,nan,2", "--impact");
    expect_refusal("shatter box.obj -o out.glb --picture none/a.png", "no folder");
    expect_refusal("shatter box.obj -o out.glb --picture a.png --show stress", "--show stress");
    expect_refusal("shatter out.glb -o ./out.glb", "would be overwritten");
    expect_refusal("shatter box.obj -o out.obj", "this output is .glb");
    expect_refusal("shatter box.obj -o out.glb --picture a.mp4", "this output is .png");
    expect_refusal("slice box.obj -o out.glb --point 0,0,0 --normal 0,0,0", "--normal is zero");
    EXPECT_NE(output_of("shatter --help").find("--thickness"), std::string::npos);
}

TEST_F(Command, ARootLetsAModelReachFurther) {
    folder.write("paints/red.mtl", "newmtl red\nKd 1 0 0\nmap_Ks shine.png");
    folder.write("props/box.obj", "mtllib ../paints/red.mtl\nusemtl red\n" + box_obj);
    const auto warning = [&](const std::string& options) {
        return compact_json(at(json_of("inspect props/box.obj" + options), "warnings"));
    };
    EXPECT_NE(warning("").find("--root"), std::string::npos);
    EXPECT_NE(warning(" --root paints").find("map_Ks"), std::string::npos);

    folder.write("red.json", replaced(drop, R"("box.obj")", R"("props/box.obj", "root": "paints")"));
    output_of("run red.json -o out.glb");
    EXPECT_NE(folder.read("out.glb").find(R"("baseColorFactor":[1,0,0,1])"), std::string::npos);
}

TEST_F(Command, ACharacterTakesAnimationsFromOtherFiles) {
    const Rig figure = sample_figure();
    folder.write("man.glb", as_string(must(export_glb(figure))));
    folder.write("Walking.glb", as_string(must(export_glb(figure, &figure.animations[1]))));
    EXPECT_EQ(compact_json(at(json_of("rig man.glb --animations Walking.glb -o man.json"), "animations")),
              R"(["Walking"])");
    folder.write("walk.json", R"({"duration": 0.5, "objects": [
        {"name": "man", "type": "character", "model": "man.glb", "animations": ["Walking.glb"], "animation": "Walking"}]})");
    output_of("run walk.json -o out.glb");
    EXPECT_GT(GlbFile(folder.read("out.glb")).track<Vec4>("thigh_l", "rotation").times.size(), 10U);
}

TEST_F(Command, AFullDiskLeavesTheOldFile) {
    folder.write("out.glb", "old");
    const Outcome outcome = sunder("shatter box.obj -o out.glb", "ulimit -f 8;");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_NE(outcome.err.find("out.glb: cannot write"), std::string::npos) << outcome.err;
    EXPECT_EQ(folder.read("out.glb"), "old");
    EXPECT_EQ(folder.names(), (std::set<std::string>{"box.obj", "out.glb"}));
}

TEST_F(Command, AKilledRunLeavesTheOldFile) {
    // Nobody reads the pipe, so the run is stuck with its GLB written but not yet in place.
    folder.write("out.glb", "old");
    folder.write("kill.sh", "mkfifo pipe; '" SUNDER_COMMAND
                            "' shatter box.obj -o out.glb --picture pipe &\n"
                            "until ls -a | grep -q part$ || ! kill -0 $!; do sleep 0.02; done; kill -9 $!; wait $!");
    EXPECT_EQ(sunder("", "exec sh kill.sh;").status, 128 + 9);
    EXPECT_EQ(folder.read("out.glb"), "old");
}

TEST_F(Command, NamesStayText) {
    const std::string name = "a\",\"b\\c\x1B[31m 箱";
    folder.write("мой ящик.OBJ", "o " + name + "\n" + box_obj);
    EXPECT_EQ(at(at(json_of("inspect 'мой ящик.OBJ'"), "nodes").at(0), "name").get<std::string>(), name);
    EXPECT_EQ(output_of("inspect 'мой ящик.OBJ'").find('\x1B'), std::string::npos);
}

TEST_F(Command, GlassOfEveryKindTilesThePane) {
    for (const std::string kind : {"web", "annealed", "tempered", "laminated"}) {
        const Json summary = json_of(
            "glass -o out.glb --size 0.6,0.4 --thickness 0.005 --hit=-0.3,0.2 --hit 0.1,0 --rays 7 --kind " + kind);
        EXPECT_GT(volumes().size(), 5U) << kind;
        EXPECT_EQ(volumes().size(), at(summary, "pieces").get<double>()) << kind;
        EXPECT_NEAR(total_volume() + at(summary, "dust_volume").get<double>(), 0.6 * 0.4 * 0.005, 1e-8) << kind;
    }
    output_of("glass -o out.svg --size 1,1 --hit 0,0");
    EXPECT_NE(folder.read("out.svg").find("<svg"), std::string::npos);
}

TEST_F(Command, GlassRefusesAPaneThatCannotBe) {
    expect_refusal("glass -o out.glb --size 1,0 --hit 0,0", "size");
    expect_refusal("glass -o out.glb --thickness=-1 --hit 0,0", "--thickness");
    expect_refusal("glass -o out.glb --outline '0,0 2,1 2,0 0,2' --hit 0,0", "cross");
    expect_refusal("glass -o out.glb --rays 2 --hit 0,0", "--rays");
}

TEST_F(Command, AShotPaneIsBakedAsShardsThatRestOnTheFloor) {
    folder.write("pane.json", R"({"duration": 4, "objects": [
        {"name": "floor", "type": "body", "motion": "static", "shape": {"box": [40, 1, 40]}, "position": [0, -0.5, 0]},
        {"name": "pane", "type": "glass", "size": [1, 1], "thickness": 0.004, "framed": false, "position": [0, 1, 0]}],
        "events": [{"at": 0.1, "do": "shoot", "from": [0.1, 1.2, 5]}]})");
    EXPECT_EQ(at(json_of("run pane.json -o out.glb"), "awake").get<double>(), 0);
    const GlbFile file(folder.read("out.glb"));
    EXPECT_EQ(file.track<Vec3>("pane", "scale").values.back(), Vec3(0));
    double mass = 0;
    for (const Json& node : at(file.json, "nodes")) {
        const std::string name(at(node, "name").get<std::string>());
        if (!name.starts_with("pane_piece_") || name.ends_with("_detail")) continue;
        if (file.track<Vec3>(name, "scale").values.back() == Vec3(0)) continue;
        mass += at(node, "extras", "mass").get<double>();
        // On the floor, or in a heap of a few layers.
        const float height = file.track<Vec3>(name, "translation").values.back().y;
        EXPECT_TRUE(height > -0.001F && height < 0.03F) << name << " is at " << height;
    }
    EXPECT_NEAR(mass, 10, 1e-4);
}

TEST_F(Command, GlassFollowsAModel) {
    // A ridge of two slopes, each 1 m by 0.5 m, and a floor of another material.
    folder.write("tent.mtl", "newmtl clear\nnewmtl stone\n");
    folder.write("tent.obj",
                 "mtllib tent.mtl\nv 0 0 .4\nv 1 0 .4\nv 1 .3 0\nv 0 .3 0\nv 0 0 -.4\nv 1 0 -.4\n"
                 "usemtl clear\nf 1 2 3 4\nf 4 3 6 5\nusemtl stone\nf 1 5 6 2\n");
    const std::string tent = "glass -o out.glb --model tent.obj ";
    const Json summary = json_of(tent + "--hit 0.5,0.15 --render-material 'cl*'");
    EXPECT_NEAR(total_volume(), 0.004, 4e-5);
    EXPECT_NEAR(summary["volume"].get<double>(), total_volume(), 1e-6);
    expect_refusal(tent + "--hit 2,2", "misses the glass");
    expect_refusal(tent + "--hit 0,1,0 --render-material claer", "did you mean \"clear\"");
    expect_refusal("glass -o out.glb --hit 0,0 --nodes screen", "need --model");
}

TEST_F(Command, AVideoGoesThroughFfmpegOrLeavesTheOldFile) {
    const std::string name = "$(a) -b;.mp4";
    const std::string run = "run drop.json --fps 3 --picture-size 32,16 --video '" + name + "'";
    folder.write("drop.json", drop);
    folder.write(name, "old");
    const std::string only_here = "PATH='" + folder.path() + "';";
    const auto fake_ffmpeg = [&](const std::string& body) {
        folder.write("ffmpeg", "#!/bin/sh\nfor last; do :; done\n" + body);
        std::filesystem::permissions(folder.path("ffmpeg"), std::filesystem::perms::owner_all);
    };
    const Outcome missing = sunder(run, only_here);
    EXPECT_EQ(missing.status, 1);
    EXPECT_NE(missing.err.find("--video needs ffmpeg"), std::string::npos) << missing.err;
    fake_ffmpeg("exit 1");
    EXPECT_EQ(sunder(run, only_here).status, 1);
    EXPECT_EQ(folder.read(name), "old");

    fake_ffmpeg(R"(case $last in file:*) /bin/cat >"${last#file:}" ;; esac)");
    EXPECT_EQ(sunder(run, only_here).status, 0);
    EXPECT_EQ(folder.read(name).size(), 3U * 32 * 16 * 4);
}

}  // namespace
}  // namespace sunder::test
