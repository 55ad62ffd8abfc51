#include "detect/tracking/tracker.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

namespace chaoscrypt::detect {
namespace {

struct Outcome {
  std::vector<std::vector<Cover>> covers;
  std::vector<TrackSummary> tracks;

  bool hides(int frame, const Rect& face) const {
    return std::any_of(covers.at(frame).begin(), covers.at(frame).end(),
                       [&](const Cover& cover) { return intersection(cover.rect, face) == face; });
  }
};

Outcome follow(TrackSettings settings, int frames, const std::function<void(Tracker&, int)>& add) {
  Tracker tracker(settings);
  Outcome outcome;
  for (int frame = 0; frame <= frames; ++frame) {
    frame < frames ? add(tracker, frame) : tracker.finish();
    while (tracker.ready()) outcome.covers.push_back(tracker.take());
    for (const TrackSummary& track : tracker.takeEnded()) outcome.tracks.push_back(track);
    const int due = frame < frames ? std::max(0, frame + 1 - settings.reachBack) : frames;
    EXPECT_EQ(outcome.covers.size(), static_cast<std::size_t>(due));
  }
  return outcome;
}

Rect walker(int frame) {
  return {100 + 6 * frame, 50, 40, 40};
}

/// Finds the walker in these frames.
auto seen(const std::function<bool(int)>& found) {
  return [found](Tracker& tracker, int frame) {
    tracker.add(found(frame) ? std::vector{walker(frame)} : std::vector<Rect>());
  };
}

TEST(Tracker, BridgesAGapAlongTheWay) {
  const Outcome outcome = follow({5, 5, 30}, 30, seen([](int frame) { return frame < 10 || frame >= 20; }));
  for (int frame = 0; frame < 30; ++frame) EXPECT_TRUE(outcome.hides(frame, walker(frame))) << frame;
  ASSERT_EQ(outcome.tracks.size(), 1U);
  ASSERT_EQ(outcome.tracks[0].gaps.size(), 1U);
  const Gap gap = outcome.tracks[0].gaps[0];
  EXPECT_EQ(std::tuple(gap.first, gap.last, gap.covered), std::tuple(10U, 19U, true));
}

TEST(Tracker, SaysWhenAGapIsOneFrameTooLong) {
  const Outcome outcome = follow({5, 5, 30}, 30, seen([](int frame) { return frame < 10 || frame >= 21; }));
  for (int frame = 0; frame < 30; ++frame)
    EXPECT_EQ(outcome.hides(frame, walker(frame)), frame != 15) << frame;
  EXPECT_FALSE(outcome.tracks.at(0).gaps.at(0).covered);
}

TEST(Tracker, ReachesBackAndHoldsOn) {
  const Outcome outcome = follow({3, 6, 10}, 40, seen([](int frame) { return frame >= 10 && frame < 20; }));
  for (int frame = 0; frame < 40; ++frame)
    EXPECT_EQ(outcome.covers[frame].size(), frame >= 4 && frame < 23) << frame;
  // The earliest cover is chosen when one box is known, which tells no speed.
  for (int frame = 5; frame < 23; ++frame) EXPECT_TRUE(outcome.hides(frame, walker(frame))) << frame;
  EXPECT_TRUE(outcome.tracks.at(0).gaps.empty());
}

TEST(Tracker, FramesThatWereNotSearchedAreNoGap) {
  const Outcome outcome = follow({8, 8, 30}, 33, [](Tracker& tracker, int frame) {
    const Search between = frame % 2 == 0 ? Search::Quick : Search::None;
    EXPECT_TRUE(frame % 8 == 0 ? tracker.add({walker(frame)}) : tracker.add({}, between));
  });
  for (int frame = 0; frame < 33; ++frame) EXPECT_TRUE(outcome.hides(frame, walker(frame))) << frame;
  ASSERT_EQ(outcome.tracks.size(), 1U);
  EXPECT_TRUE(outcome.tracks[0].gaps.empty());
}

TEST(Tracker, AFalseBoxHidesNoGap) {
  const Outcome outcome = follow({2, 2, 30}, 12, [](Tracker& tracker, int frame) {
    std::vector<Rect> boxes{{400, 300, 40, 40}};
    if (frame != 6) boxes.push_back(walker(frame));
    tracker.add(boxes);
  });
  ASSERT_EQ(outcome.tracks.size(), 2U);
  EXPECT_TRUE(outcome.tracks[0].gaps.empty());
  EXPECT_EQ(outcome.tracks[1].gaps.at(0).first, 6U);
}

}  // namespace
}  // namespace chaoscrypt::detect
