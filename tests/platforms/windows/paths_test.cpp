// Windows takes a narrow path to be in its own code page, and Sunder's are UTF-8.
#include "sunder/io/files.h"
#include "support/results.h"
#include "support/scratch_folder.h"

namespace sunder::test {
namespace {

TEST(Paths, AreUtf8) {
    const ScratchFolder folder;
    const std::string path = folder.path("Größe 家.txt");
    ASSERT_TRUE(ok(write_file(path, "old")));
    ASSERT_TRUE(ok(write_file(path, "new")));
    EXPECT_EQ(must(read_text_file(path)), "new");
    EXPECT_TRUE(std::filesystem::exists(std::filesystem::path(folder.path()) / u"Größe 家.txt"));
}

}  // namespace
}  // namespace sunder::test
