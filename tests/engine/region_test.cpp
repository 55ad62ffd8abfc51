#include <climits>

#include "container/region_code.hpp"
#include "support/cases.hpp"

namespace chaoscrypt::test {
namespace {

TEST(Region, RectanglesUniteIntoTheirPaintedMask) {
  const std::vector<Rect> rects = overlappingRects(500, 400, 300);
  Image painted({400, 300, kGray8});
  for (int y = 0; y < 300; ++y) {
    for (int x = 0; x < 400; ++x) {
      const auto holds = [=](const Rect& r) {
        return x >= r.x && x < r.x + r.width && y >= r.y && y < r.y + r.height;
      };
      *painted.view().at(x, y) = std::any_of(rects.begin(), rects.end(), holds) ? 255 : 0;
    }
  }
  const Region region = Region::fromRects(rects, 400, 300);
  Image mask(painted.info());
  region.toMask(mask.view());
  EXPECT_TRUE(samePixels(mask.view(), painted.view()));
  EXPECT_TRUE(region == Region::fromMask(painted.view()));
  EXPECT_TRUE(region == decodeRegion(encodeRegion(region), 400, 300));
}

TEST(Region, ClipsWithoutOverflow) {
  EXPECT_EQ(Region::fromRects({{5, -7, INT_MAX, INT_MAX}}, 20, 10).asRect(), (Rect{5, 0, 15, 10}));
  EXPECT_TRUE(Region::fromRects({{INT_MAX, INT_MAX, INT_MAX, INT_MAX}, {INT_MIN, 0, 5, 5}}, 20, 10).empty());
  EXPECT_TRUE(refuses(ErrorCode::BadArgument, [] { Region::fromRects({{5, 5, -1, 3}}, 20, 10); }));
}

TEST(Region, SnapsOutwardWithinTheImage) {
  EXPECT_EQ(Region::fromRects({{17, 15, 1, 2}}, 100, 20).snapped().asRect(), (Rect{16, 0, 16, 20}));
}

TEST(Region, HasOnlyOneCode) {
  // Two touching spans, a span past the edge, a slab without spans, and a padded number.
  for (const Bytes& code :
       {Bytes{0, 1, 2, 0, 1, 0, 1}, Bytes{0, 1, 1, 9, 2}, Bytes{0, 1, 0}, Bytes{0x80, 0, 1, 1, 0, 1}}) {
    EXPECT_TRUE(refuses(ErrorCode::Damaged, [&] { decodeRegion(code, 10, 10); }));
  }
}

}  // namespace
}  // namespace chaoscrypt::test
