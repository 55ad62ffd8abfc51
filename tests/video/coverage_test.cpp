// The search's schedule, with a finder whose boxes the test chooses, and the paint of a plane.
#include "job/video/coverage.hpp"

#include <gtest/gtest.h>

#include "chaoscrypt/ovals.hpp"
#include "job/video/plane_paint.hpp"

namespace chaoscrypt::job::video {
namespace {

constexpr const char* kSource = "tests/video/inputs/vfr.mkv";
constexpr int kFrames = 39;

class ScriptedFinder : public detect::Finder {
 public:
  using Script = std::function<std::vector<detect::Box>()>;

  ScriptedFinder(std::string label, Script script, bool onGpu = false)
      : label_(std::move(label)), script_(std::move(script)), onGpu_(onGpu) {}

  std::vector<std::string> labels() const override { return {label_}; }
  std::vector<detect::Box> find(ConstImageView /*picture*/,
                                const detect::FindSettings& /*settings*/) const override {
    return script_();
  }
  std::vector<std::vector<detect::Box>> findInEach(const std::vector<detect::Scene>& scenes,
                                                   const detect::FindSettings& settings) const override {
    batches.push_back(scenes.size());
    for (const detect::Scene& scene : scenes) thorough += scene.maxScale == settings.maxScale ? 1 : 0;
    return Finder::findInEach(scenes, settings);
  }
  bool usesGpu() const override { return onGpu_; }

  mutable std::vector<std::size_t> batches;
  mutable int thorough = 0;

 private:
  std::string label_;
  Script script_;
  bool onGpu_;
};

std::vector<detect::Box> nothing() {
  return {};
}

class Covering : public testing::Test {
 protected:
  Covering() { options_.search.emplace().finders = finders_; }

  const ScriptedFinder& findFaces(ScriptedFinder::Script script, bool onGpu = false) {
    auto finder = std::make_unique<ScriptedFinder>("face", std::move(script), onGpu);
    const ScriptedFinder& own = *finder;
    finders_->faces = std::move(finder);
    return own;
  }

  std::vector<FrameCover> run() {
    videoio::Demuxer source(kSource);
    videoio::FrameReader reader(source, videoio::Pixels::Yuv);
    const job::video::Run quiet;
    Coverage coverage(options_, quiet);
    coverage.start(reader);
    std::vector<FrameCover> covers;
    while (const std::optional<Coverage::Covered> covered = coverage.next()) covers.push_back(covered->cover);
    totals_ = coverage.totals();
    return covers;
  }

  std::shared_ptr<detect::VideoFinders> finders_ = std::make_shared<detect::VideoFinders>(detect::Sought());
  CoverOptions options_;
  Coverage::Totals totals_;
};

TEST_F(Covering, FramesThatASkippedSearchWouldHaveReachedAreCoveredWhole) {
  const ScriptedFinder& finder = findFaces(nothing);
  options_.search->hold = 3;
  options_.search->reachBack = 4;
  int read = 0;
  options_.behind = [&read] {
    const int frame = read++;
    return frame >= 15 && frame < 20;
  };
  const std::vector<FrameCover> covers = run();
  ASSERT_EQ(covers.size(), std::size_t{kFrames});
  for (int frame = 0; frame < kFrames; ++frame)
    EXPECT_EQ(covers[frame].extent == FrameCover::Extent::All, frame >= 11 && frame < 23) << frame;
  EXPECT_EQ(totals_.unsearched, 12U);
  EXPECT_EQ(finder.batches.size(), kFrames - 5U);
}

TEST_F(Covering, AGpuSearchesAllOfEveryFrameInBatches) {
  const ScriptedFinder& onCpu = findFaces(nothing);
  run();
  EXPECT_EQ(onCpu.thorough, 14);
  const ScriptedFinder& onGpu = findFaces(nothing, true);
  run();
  EXPECT_EQ(onGpu.thorough, kFrames);
  EXPECT_EQ(onGpu.batches, (std::vector<std::size_t>{1, 8, 8, 8, 8, 6}));
}

TEST_F(Covering, FindersAddUpAndCountTheirOwnTracks) {
  const auto always = [](const char* label) {
    return [label] { return std::vector<detect::Box>{{{20, 20, 30, 30}, label, 0.9}}; };
  };
  findFaces(always("face"));
  finders_->others.push_back(std::make_unique<ScriptedFinder>("person", always("person")));
  finders_->others.push_back(std::make_unique<ScriptedFinder>("plate", nothing));
  for (const FrameCover& cover : run()) {
    ASSERT_EQ(cover.boxes.size(), 2U);
    EXPECT_EQ(cover.boxes[0].track, 1U);
    EXPECT_EQ(cover.boxes[1].box.label, "person");
  }
  EXPECT_EQ(totals_.tracks, (std::map<std::string, std::uint64_t>{{"face", 1}, {"person", 1}, {"plate", 0}}));
}

TEST_F(Covering, ASearchThatFailsFailsTheJob) {
  findFaces([calls = 0]() mutable {
    if (++calls == 20) throw Error(ErrorCode::GpuFailure, "the GPU has gone.");
    return nothing();
  });
  EXPECT_THROW(run(), Error);
}

TEST(PlanePaint, LooksAsPaintDoesAndReadsNoHiddenPixel) {
  const std::vector<Rect> bounds{{-60, 20, 300, 340}, {200, -30, 150, 170}, {330, 200, 21, 26}};
  const Region region =
      regionOfOvals(bounds, 400, 300).united(Region::fromRects({{220, 230, 60, 40}}, 400, 300));
  PaintOptions options;
  for (const Rect& oval : bounds) options.ovals.push_back({oval});
  const auto painted = [&](auto paintWith, int secret) {
    Image image({400, 300, {Sample::U8, Layout::Gray}});
    const ImageView view = image.view();
    for (int y = 0; y < 300; ++y) std::fill_n(view.row(y), 400, y / 2 + 40);
    for (const Rect& run : region.rects()) {
      for (int y = run.y; y < run.y + run.height; ++y) std::fill_n(view.at(run.x, y), run.width, secret);
    }
    paintWith(view, region, options);
    return std::vector<int>(view.data, view.row(300));
  };
  const std::vector<int> fast = painted(paintPlane, 0);
  EXPECT_EQ(fast, painted(paintPlane, 255));
  const std::vector<int> exact = painted(paint, 0);
  int most = 0;
  for (std::size_t i = 0; i < std::size_t{400} * 230; ++i)
    most = std::max(most, std::abs(fast[i] - exact[i]));
  EXPECT_LE(most, 2);
}

}  // namespace
}  // namespace chaoscrypt::job::video
