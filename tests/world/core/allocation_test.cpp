#include "support/allocations.h"
#include "yard.h"

namespace sunder::test {
namespace {

TEST(World, AStepInWhichNothingBreaksAllocatesNothing) {
    Yard yard;
    must(yard.world.add(VolumeDef{must(make_setup(Box{{50, 1, 50}})), {{0, 2, 0}}}));
    const BodyProperties bouncy{.restitution = 1.0F, .linear_damping = 0, .continuous = true};
    for (int i = 0; i < 10; ++i) yard.add(Sphere{0.2F}, Vec3(i, 4, 0), {.properties = bouncy});
    yard.run(300);

    const long before = allocations;
    std::size_t events = 0;
    for (int i = 0; i < 300 && yard.world.step(); ++i) events += yard.world.events().size();
    EXPECT_EQ(allocations, before);
    EXPECT_GT(events, 100U);
}

}  // namespace
}  // namespace sunder::test
