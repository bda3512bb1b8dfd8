// JSON, sites and whole files.
#include "io/json_reader.h"
#include "io/relative_paths.h"
#include "io/sites_file.h"
#include "sunder/io/files.h"
#include "support/results.h"
#include "support/scratch_folder.h"

namespace sunder::test {
namespace {

TEST(Json, TextComesBackAsItWent) {
    const std::string words = std::string("q\"\\\n\t\0", 6) + "é箱😀";
    const Json value = Json::object({{words, Json::array({words, 0.1, 0.1F, 100000, true, Json()})}});
    const Json back = must(parse_json(pretty_json(value)));
    EXPECT_EQ(back.begin().key(), words);
    EXPECT_EQ(compact_json(back), compact_json(value));
    EXPECT_TRUE(compact_json(value).ends_with(",0.1,0.1,100000,true,null]}"));
    EXPECT_EQ(compact_json("a\xFF"), "\"a\xEF\xBF\xBD\"");
}

TEST(Json, FaultsAreNamed) {
    EXPECT_TRUE(ok(parse_json("\xEF\xBB\xBF// note\r\n{\t\"a\": /* one */ 1}")));
    EXPECT_TRUE(fails_with(parse_json("{\n\"a\": 1\n\"b\": 2}"), "line 3"));
    EXPECT_TRUE(fails_with(parse_json(R"({"list": [{"a": 1, "a": 2}]})"), "\"a\" is given twice in list[0]"));
    EXPECT_TRUE(fails_with(parse_json(std::string(200'000, '[')), "nested"));
    EXPECT_TRUE(fails_with(parse_json(" \n"), "empty"));
    EXPECT_FALSE(parse_json("[1e999]"));
}

Status read_cable(std::string_view source) {
    const Json json = must(parse_json(source));
    const JsonReader reader(json);
    float length = 0;
    Vec3 point{0};
    reader.root()["length"].required().read_positive(length);
    reader.root()["start"]["point"].read(point);
    return reader.finish();
}

TEST(JsonReader, ErrorsNameTheKeyAndTheCure) {
    EXPECT_TRUE(ok(read_cable(R"({"length": 1})")));
    EXPECT_TRUE(fails_with(read_cable("{}"), "length is missing"));
    EXPECT_TRUE(fails_with(read_cable(R"({"length": 1, "start": {"point": null}})"), "not null"));
    EXPECT_TRUE(ok(read_cable(R"({"length": 1, "start": null})")));
    EXPECT_TRUE(fails_with(read_cable(R"({"lenght": 1})"), "did you mean \"length\"?"));
    EXPECT_TRUE(fails_with(read_cable(R"({"length": 0})"), "length: expected a number above zero, not 0"));
    EXPECT_TRUE(fails_with(read_cable(R"({"length": 1, "start": {"point": 7}})"), "start.point: expected three"));
}

TEST(Sites, AsPeopleSaveThemAreTheSame) {
    const std::vector<DVec3> wanted = {{0.5, 1, -2}, {3, 4, 5}};
    for (const char* saved : {"0.5 1 -2\n3 4 5", "\xEF\xBB\xBF.5\t1\t-2\r\n\r\n3\t4\t5\r\n", "x,y,z\n0.5,1,-2\n3,4,5\n",
                              "# mine\n 5e-1, +1, -2 // first\n3, 4, 5\n", "0,5;1;-2\n3;4;5\n;;\n",
                              "\"0.5\",\"1\",\"-2\"\n\"3\",\"4\",\"5\"\n", "(0.5, 1, -2)\n[3, 4, 5],\n"}) {
        EXPECT_EQ(must(parse_sites(saved)), wanted) << saved;
    }
}

TEST(Sites, AHeadingSaysWhichColumnsToRead) {
    const std::vector<DVec3> wanted = {{0.5, 1, -2}, {3, 4, 5}};
    for (const char* saved :
         {"z y x\n-2 1 0.5\n5 4 3", "# y x z\n1 0.5 -2\n4 3 5", "# y is up, and x or z is not\n0.5 1 -2\n3 4 5",
          "tint,x,y,z\nred#1,0.5,1,-2\nred#2,3,4,5", ",X,Y,Z,name\n0,0.5,1,-2,\"a, b\"\n1,3,4,5,c\n",
          "My sites\n\nid;pos_z;pos_x;pos_y\n7;-2;0,5;1\n8;5;3;4\n;;;\n",
          "x (m)\ty (m)\tz (m)\tnormal_x\n0.5\t1\t-2\t9\n3\t4\t5\t9\n"}) {
        EXPECT_EQ(must(parse_sites(saved)), wanted) << saved;
    }
    EXPECT_TRUE(fails_with(parse_sites("1 2 3 4"), "name the columns in a heading"));
    EXPECT_TRUE(fails_with(parse_sites("id,x,y,z\n1,0,5,2,3"), "line 2: it has 5 cells"));
    EXPECT_TRUE(fails_with(parse_sites("id,x,y,z\n1,2,3,4\nTotal,2,3,4"), "line 3: a row of"));
    EXPECT_TRUE(fails_with(parse_sites("id,x,y,z\n1,0,,3"), "line 2: it has no y"));
    EXPECT_TRUE(fails_with(parse_sites("x [mm],y [mm],z [mm]\n1,2,3"), "in metres"));
}

TEST(Sites, WhatIsUnclearNamesItsLine) {
    EXPECT_TRUE(fails_with(parse_sites("1 2 3\n0,5,1,2\n"), "line 2: a site is three numbers"));
    EXPECT_TRUE(fails_with(parse_sites("1 2 3\n\n1 2 inf"), "line 3"));
    EXPECT_TRUE(fails_with(parse_sites("1 2 3m"), "\"3m\" is not a number"));
    EXPECT_TRUE(fails_with(parse_sites("1,2,3\n(0.25),1,2"), "line 2"));
    EXPECT_TRUE(fails_with(parse_sites("1,2,3\n#DIV/0!,1,2"), "line 2"));
    EXPECT_TRUE(fails_with(parse_sites("# none\n"), "no sites"));
}

TEST(Files, ABatchChangesNothingUntilItIsCommitted) {
    const ScratchFolder folder;
    const std::string old = folder.write("old", "before");
    {
        FileBatch dropped;
        ASSERT_TRUE(ok(dropped.add(old, "after")));
        EXPECT_TRUE(fails_with(dropped.add(folder.path("none/new"), "after"), "no folder"));
    }
    EXPECT_EQ(folder.read("old"), "before");
    EXPECT_EQ(folder.names(), std::set<std::string>{"old"});
    ASSERT_TRUE(ok(write_file(old, "after")));
    EXPECT_EQ(folder.read("old"), "after");
}

TEST(Files, APathLeadsToTheSameFileFromAnotherOwner) {
    const ScratchFolder folder;
    const std::string model = path_beside(folder.path("scenes/a.json"), "..\\models/cow.obj");
    EXPECT_EQ(path_from(folder.path("b.json"), model), "models/cow.obj");
}

}  // namespace
}  // namespace sunder::test
