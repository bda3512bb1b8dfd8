// The JSON in the manual is read as a scene would be, with no model opened.
#include "scene/script.h"
#include "sunder/io/files.h"
#include "support/results.h"

#include <filesystem>

namespace sunder::test {
namespace {

std::vector<std::string> json_blocks(const std::string& page) {
    constexpr std::string_view fence = "```json\n";
    const std::string source = must(read_text_file(page));
    std::vector<std::string> blocks;
    for (std::size_t at = source.find(fence); at != std::string::npos; at = source.find(fence, at)) {
        at += fence.size();
        blocks.push_back(source.substr(at, source.find("```", at) - at));
    }
    return blocks;
}

/// A block is a whole scene, or one object of a scene.
Status read_block(const std::string& block, const std::string& page) {
    Result<Json> json = parse_json(block);
    if (json && json->contains("type")) json = parse_json(R"({"objects": [)" + block + "]}");
    if (!json) return json.error();
    const Result<Script> script = read_script(*json, page);
    return script ? Status() : script.error();
}

TEST(Manual, EveryJsonBlockIsAScene) {
    std::vector<std::string> pages{"README.md"};
    for (const auto& entry : std::filesystem::recursive_directory_iterator("docs")) {
        if (entry.path().extension() == ".md") pages.push_back(entry.path().generic_string());
    }
    int count = 0;
    for (const std::string& page : pages) {
        for (const std::string& block : json_blocks(page)) {
            EXPECT_TRUE(ok(read_block(block, page))) << page << '\n' << block;
            ++count;
        }
    }
    EXPECT_GT(count, 0);
    EXPECT_TRUE(fails_with(read_block(R"({"name": "a", "type": "glass", "ray": 3})", "page.md"), "rays"));
}

}  // namespace
}  // namespace sunder::test
