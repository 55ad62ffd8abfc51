#include "chaoscrypt/cuda/planner.hpp"

#include "chaoscrypt/cuda/device.hpp"
#include "support/images.hpp"

namespace chaoscrypt::test {
namespace {

using cuda::planLaunch;
using cuda::Shape;

TEST(Planner, RoundsTheGridUpToTheBlock) {
  const cuda::Launch launch = planLaunch({1000, 500, 1, 0}, {}, Shape{4, 2});
  EXPECT_EQ(launch.pixelsPerThread, (Shape{16, 1}));
  EXPECT_EQ(launch.threads(), (Shape{64, 500}));
}

TEST(Planner, CoversEveryExtentWithAlignedThreadsInWholeWarps) {
  std::mt19937 random(1);
  const auto below = [&random](std::uint32_t limit) { return static_cast<std::uint32_t>(random() % limit); };
  for (int i = 0; i < 20000; ++i) {
    const cuda::Extent extent{1 + below(1U << below(24)), 1 + below(1U << below(30)), 1 + below(32),
                              below(16)};
    const cuda::DeviceLimits limits{32U << below(2), 1024, 65535, 132};
    const cuda::Launch launch = planLaunch(extent, limits);
    const Shape each = launch.pixelsPerThread;
    ASSERT_EQ(each.x * extent.pixelBytes % 16, 0U);
    ASSERT_EQ(launch.block.x * launch.block.y % limits.simdWidth, 0U);
    ASSERT_LE(launch.grid.y, limits.maxGridY);
    ASSERT_GE(std::uint64_t{launch.threads().x} * each.x, extent.width + launch.leadPixels);
    ASSERT_LT(std::uint64_t{launch.threads().x - launch.block.x} * each.x, extent.width + launch.leadPixels);
    ASSERT_GE(std::uint64_t{launch.threads().y} * each.y, extent.height);
    if (extent.pixelBytes % 2 == 1) {
      ASSERT_EQ(launch.leadPixels * extent.pixelBytes % 16, extent.offset);
    }
  }
}

TEST(Planner, GivesMoreThreadsToFewOrLargeBands) {
  const cuda::DeviceLimits limits{32, 1024, 65535, 132};
  EXPECT_EQ(cuda::planBandThreads(11520, 100, limits), 256U);
  EXPECT_EQ(cuda::planBandThreads(11520, 540, limits), 128U);
  EXPECT_EQ(cuda::planBandThreads(11520, 2160, limits), 64U);
  EXPECT_EQ(cuda::planBandThreads(32400, 34560, limits), 128U);
  EXPECT_EQ(cuda::planBandOrder(2160, limits), cuda::BandOrder::KeystreamFirst);
  EXPECT_EQ(cuda::planBandOrder(34560, limits), cuda::BandOrder::PixelsFirst);
}

TEST(Planner, GivesARowWholeWarpsOrAThreadForEachUnit) {
  EXPECT_EQ(cuda::planBandBlock(11520, 64), (Shape{64, 1}));
  EXPECT_EQ(cuda::planBandBlock(5760, 64), (Shape{32, 2}));
  EXPECT_EQ(cuda::planBandBlock(5760, 256), (Shape{128, 2}));
  EXPECT_EQ(cuda::planBandBlock(5120, 64), (Shape{64, 1}));  // Three rows would leave a warp idle.
  EXPECT_EQ(cuda::planBandBlock(672, 256), (Shape{32, 8}));
  EXPECT_EQ(cuda::planBandBlock(100, 64), (Shape{8, 8}));
  EXPECT_EQ(cuda::planBandBlock(16, 64), (Shape{1, 64}));
  EXPECT_EQ(cuda::planBandBlock(11520, 64, Shape{8, 8}), (Shape{32, 2}));
  EXPECT_EQ(cuda::planBandBlock(16, 64, Shape{8, 8}), (Shape{8, 8}));
}

TEST(Cards, ThoseBeforeVoltaOrWithoutMemoryPoolsAreRefusedWithTheReason) {
  const auto refused = [](const cuda::DeviceFacts& card, const char* reason) {
    return refuses(
        ErrorCode::NoGpu, [&] { cuda::requireSuitable(card); }, reason);
  };
  EXPECT_TRUE(refused({"GTX 1080", 6, 1, true}, "GTX 1080 has compute capability 6.1"));
  EXPECT_TRUE(refused({"GRID A100", 8, 0, false}, "memory pools"));
  EXPECT_NO_THROW(cuda::requireSuitable({"V100", 7, 0, true}));
  EXPECT_NO_THROW(cuda::requireSuitable({"RTX 5090", 12, 0, true}));
}

TEST(Planner, RefusesWhatCannotRun) {
  EXPECT_TRUE(refuses(ErrorCode::BadArgument, [] { planLaunch({0, 1, 1, 0}, {}); }));
  EXPECT_TRUE(refuses(ErrorCode::BadArgument, [] { planLaunch({1, 1, 1, 0}, {}, Shape{64, 32}); }));
}

}  // namespace
}  // namespace chaoscrypt::test
