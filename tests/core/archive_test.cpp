#include "core/archive.h"

#include "core/slot_map.h"
#include "support/results.h"

#include <cstring>
#include <numeric>

namespace sunder::test {
namespace {

constexpr Format format{"sample", {'T', 'E', 'S', 'T'}, 2};

struct Sample {
    std::string name;
    std::vector<Vec3> points;
    std::optional<double> weight;
    std::vector<std::string> notes;
    std::uint64_t count = 0;
    bool operator==(const Sample&) const = default;
};

void transfer(Archive& archive, Sample& sample) {
    archive(sample.name, sample.points, sample.weight, sample.notes);
    archive.compact(sample.count);
}

const Sample sample{"wall", {{1, 2, 3}, {4, 5, 6}}, 0.25, {"a", "", "bc"}, ~std::uint64_t{0}};

Archive written() {
    Sample copy = sample;
    Archive archive;
    archive(copy);
    return archive;
}

TEST(Archive, TheChecksumOfALargeBodyIsFixedAndCoversAllOfIt) {
    std::vector<std::uint32_t> numbers(150'000);
    std::iota(numbers.begin(), numbers.end(), 0U);
    Archive archive;
    archive.raw(numbers.data(), numbers.size() * sizeof numbers[0]);
    std::vector<std::byte> sealed = archive.seal(format);
    std::uint64_t checksum = 0;
    std::memcpy(&checksum, &sealed[16], sizeof checksum);
    EXPECT_EQ(checksum, 0xEC6AA48B042DBA7EU);
    for (std::size_t place = 24; place < sealed.size(); place += 4999) {
        sealed[place] ^= std::byte{0x80};
        ASSERT_TRUE(fails_with(Archive::open(format, sealed), "damaged")) << place;
        sealed[place] ^= std::byte{0x80};
    }
}

TEST(Archive, ReadsWhatItWrote) {
    const std::vector<std::byte> sealed = written().seal(format);
    Archive archive = must(Archive::open(format, sealed));
    Sample read;
    archive(read);
    EXPECT_TRUE(archive.ok() && archive.at_end());
    EXPECT_EQ(read, sample);
    EXPECT_EQ(archive.version(), 2U);
}

TEST(Archive, NoticesEveryFlippedBitAndEveryCut) {
    const std::vector<std::byte> sealed = written().seal(format);
    for (std::size_t bit = 0; bit < 8 * sealed.size(); ++bit) {
        std::vector<std::byte> damaged = sealed;
        damaged[bit / 8] ^= std::byte{1} << (bit % 8);
        EXPECT_FALSE(Archive::open(format, damaged)) << bit;
        EXPECT_FALSE(Archive::open(format, std::span(sealed).first(bit / 8))) << bit;
    }
}

TEST(Archive, OpensOlderVersionsAndNamesNewerOnes) {
    const std::vector<std::byte> older = written().seal({format.name, format.tag, 1});
    EXPECT_EQ(must(Archive::open(format, older)).version(), 1U);
    const std::vector<std::byte> newer = written().seal({format.name, format.tag, 3});
    EXPECT_EQ(Archive::open(format, newer).error().code, ErrorCode::newer_version);
}

TEST(Archive, NeverReadsPastTheEnd) {
    const std::vector<std::byte> bytes = written().written();
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        Archive archive({bytes.data(), size});
        Sample read;
        archive(read);
        EXPECT_FALSE(archive.ok()) << size;
    }
}

TEST(Archive, AFalseCountClaimsNoMemory) {
    Archive writer;
    writer.count(4'000'000'000);
    Archive reader(writer.written());
    std::vector<Vec3> points;
    reader(points);
    EXPECT_FALSE(reader.ok());
    EXPECT_EQ(points.capacity(), 0U);
}

using Numbers = SlotMap<Id<struct NumberTag>, int>;

TEST(SlotMap, AStaleIdNeverNamesAnotherValue) {
    Numbers numbers;
    const auto first = numbers.add(1);
    ASSERT_TRUE(numbers.remove(first));
    const auto second = numbers.add(2);
    EXPECT_EQ(second.index, first.index);
    EXPECT_EQ(numbers.find(first), nullptr);
    EXPECT_EQ(numbers.find({}), nullptr);
    EXPECT_FALSE(numbers.remove(first));
    EXPECT_EQ(*numbers.find(second), 2);
}

TEST(SlotMap, ACopyThroughAnArchiveGoesOnToGiveTheSameIds) {
    Numbers numbers;
    for (int i = 0; i < 5; ++i) numbers.add(i);
    numbers.remove(numbers.id_at(3));
    numbers.remove(numbers.id_at(1));
    Archive writer;
    numbers.transfer_with(writer, [&](int& value) { writer(value); });

    Numbers copy;
    Archive reader(writer.written());
    copy.transfer_with(reader, [&](int& value) { reader(value); });
    ASSERT_TRUE(reader.ok());
    EXPECT_EQ(*copy.find(numbers.id_at(4)), 4);
    for (int i = 0; i < 3; ++i) EXPECT_EQ(copy.add(i), numbers.add(i));
}

}  // namespace
}  // namespace sunder::test
