#include "detect/tracking/tracker.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <random>

namespace chaoscrypt::detect {
namespace {

struct Outcome {
  std::vector<std::vector<TrackedBox>> boxes;
  std::vector<TrackSummary> tracks;

  bool hides(int frame, const Rect& face) const {
    return std::any_of(boxes.at(frame).begin(), boxes.at(frame).end(), [&](const TrackedBox& tracked) {
      return intersection(tracked.box.rect, face) == face;
    });
  }
};

TrackSettings reaching(int hold, int back) {
  return {{hold, back}, {hold, back}, 30, back};
}

Outcome follow(TrackSettings settings, int frames, const std::function<void(Tracker&, int)>& add) {
  Tracker tracker(settings);
  Outcome outcome;
  for (int frame = 0; frame <= frames; ++frame) {
    frame < frames ? add(tracker, frame) : tracker.finish();
    while (tracker.ready()) outcome.boxes.push_back(tracker.take());
    for (const TrackSummary& track : tracker.takeEnded()) outcome.tracks.push_back(track);
    const int due = frame < frames ? std::max(0, frame + 1 - settings.delay) : frames;
    EXPECT_EQ(outcome.boxes.size(), static_cast<std::size_t>(due));
  }
  return outcome;
}

Box face(const Rect& rect) {
  return {rect, "face", 0.9, 0, 0.25, Shape::Oval};
}

Rect walker(int frame) {
  return {100 + 6 * frame, 50, 40, 40};
}

/// Finds a face in these frames.
auto seen(const std::function<bool(int)>& found, const std::function<Rect(int)>& place = walker) {
  return [found, place](Tracker& tracker, int frame) {
    tracker.add(found(frame) ? std::vector{face(place(frame))} : std::vector<Box>());
  };
}

bool always(int /*frame*/) {
  return true;
}

TEST(Tracker, BridgesAGapAlongTheWay) {
  const Outcome outcome =
      follow(reaching(5, 5), 30, seen([](int frame) { return frame < 10 || frame >= 20; }));
  for (int frame = 0; frame < 30; ++frame) EXPECT_TRUE(outcome.hides(frame, walker(frame))) << frame;
  ASSERT_EQ(outcome.tracks.size(), 1U);
  ASSERT_EQ(outcome.tracks[0].gaps.size(), 1U);
  const Gap gap = outcome.tracks[0].gaps[0];
  EXPECT_EQ(std::tuple(gap.first, gap.last, gap.covered), std::tuple(10U, 19U, true));
}

TEST(Tracker, SaysWhenAGapIsOneFrameTooLong) {
  const Outcome outcome =
      follow(reaching(5, 5), 30, seen([](int frame) { return frame < 10 || frame >= 21; }));
  for (int frame = 0; frame < 30; ++frame)
    EXPECT_EQ(outcome.hides(frame, walker(frame)), frame != 15) << frame;
  EXPECT_FALSE(outcome.tracks.at(0).gaps.at(0).covered);
}

TEST(Tracker, AGuessInTheWrongPlaceCoversNoGap) {
  const auto startsToRun = [](int frame) { return Rect{100 + 5 * std::clamp(frame - 9, 0, 11), 50, 40, 40}; };
  const Outcome outcome =
      follow(reaching(8, 2), 30, seen([](int frame) { return frame < 10 || frame >= 20; }, startsToRun));
  for (const std::vector<TrackedBox>& boxes : outcome.boxes) EXPECT_EQ(boxes.size(), 1U);
  EXPECT_FALSE(outcome.hides(16, startsToRun(16)));
  EXPECT_FALSE(outcome.tracks.at(0).gaps.at(0).covered);
}

TEST(Tracker, AFaceThatTurnsUpFarAwayIsAnother) {
  const auto two = [](int frame) { return Rect{frame < 15 ? 100 : 180, 50, 40, 40}; };
  const Outcome outcome =
      follow(reaching(8, 8), 30, seen([](int frame) { return frame < 10 || frame >= 20; }, two));
  EXPECT_EQ(outcome.tracks.size(), 2U);
  EXPECT_TRUE(outcome.hides(17, two(0)));
  EXPECT_TRUE(outcome.hides(12, two(29)));
}

TEST(Tracker, ReachesBackAndHoldsOn) {
  const Outcome outcome =
      follow({{3, 6}, {1, 1}, 10, 8}, 40, seen([](int frame) { return frame >= 10 && frame < 20; }));
  for (int frame = 0; frame < 40; ++frame) {
    EXPECT_EQ(outcome.boxes[frame].size(), frame >= 4 && frame < 23) << frame;
    EXPECT_EQ(outcome.hides(frame, walker(frame)), frame >= 4 && frame < 23) << frame;
  }
  EXPECT_TRUE(outcome.tracks.at(0).gaps.empty());
}

TEST(Tracker, ABoxThatNoFrameConfirmsIsBrief) {
  const Outcome outcome = follow({{15, 15}, {2, 2}, 90, 17}, 50, seen([](int frame) { return frame == 25; }));
  for (int frame = 0; frame < 50; ++frame)
    EXPECT_EQ(outcome.boxes[frame].size(), frame >= 23 && frame <= 27) << frame;
}

TEST(Tracker, FollowsASmallFaceThatMovesByItsOwnSize) {
  const auto runner = [](int frame) { return Rect{10 + 10 * frame, 20, 9, 10}; };
  const Outcome outcome = follow(reaching(5, 5), 16, seen([](int frame) { return frame % 3 == 0; }, runner));
  ASSERT_EQ(outcome.tracks.size(), 1U);
  EXPECT_EQ(outcome.tracks[0].gaps.size(), 5U);
  for (int frame = 0; frame < 16; ++frame) EXPECT_TRUE(outcome.hides(frame, runner(frame))) << frame;
}

TEST(Tracker, FramesThatWereNotSearchedAreAGapOnlyIfTheFaceHasMovedFar) {
  for (const int every : {4, 8}) {
    const Outcome outcome = follow(reaching(8, 8), 33, [every](Tracker& tracker, int frame) {
      EXPECT_TRUE(frame % every == 0 ? tracker.add({face(walker(frame))}) : tracker.add({}, Looked::Passed));
    });
    for (int frame = 0; frame < 33; ++frame) EXPECT_TRUE(outcome.hides(frame, walker(frame))) << frame;
    ASSERT_EQ(outcome.tracks.size(), 1U);
    EXPECT_EQ(outcome.tracks[0].gaps.size(), every == 4 ? 0U : 4U);
  }
}

TEST(Tracker, ABoxOfAnotherPlaceOrLabelHidesNoGap) {
  const Outcome outcome = follow(reaching(2, 2), 12, [](Tracker& tracker, int frame) {
    std::vector<Box> boxes{face({400, 300, 40, 40}), face(walker(frame))};
    if (frame == 6) boxes.back().label = "plate";
    tracker.add(boxes);
  });
  ASSERT_EQ(outcome.tracks.size(), 3U);
  EXPECT_TRUE(outcome.tracks[0].gaps.empty());
  EXPECT_EQ(outcome.tracks[1].gaps.at(0).first, 6U);
  EXPECT_EQ(outcome.tracks[2].label, "plate");
}

TEST(Tracker, SteadiesABoxThatJittersAndStillHoldsIt) {
  std::mt19937 random(1);
  const auto jitter = [&random] { return static_cast<int>(random() % 13) - 6; };
  for (const int speed : {0, 5}) {
    std::vector<Rect> found(100);
    for (int frame = 0; frame < 100; ++frame)
      found[frame] = {100 + speed * frame + jitter(), 100 + jitter(), 100 + jitter(), 120 + jitter()};
    const Outcome outcome =
        follow(reaching(15, 15), 100, seen(always, [&](int frame) { return found[frame]; }));
    int before = 0;
    int after = 0;
    for (int frame = 0; frame < 100; ++frame) {
      const Rect& now = outcome.boxes[frame].at(0).box.rect;
      EXPECT_TRUE(outcome.hides(frame, found[frame])) << frame;
      EXPECT_LE(now.width, 125);
      if (frame == 0) continue;
      before += std::abs(found[frame].x - found[frame - 1].x - speed);
      after += std::abs(now.x - outcome.boxes[frame - 1].at(0).box.rect.x - speed);
    }
    EXPECT_LT(4 * after, before) << speed;
  }
}

TEST(Tracker, GuessesBetweenAKeptAndAHiddenFindAreHidden) {
  const Outcome outcome = follow(reaching(5, 5), 12, [](Tracker& tracker, int frame) {
    Box box = face(walker(frame));
    box.kept = frame < 4;
    tracker.add(frame < 4 || frame > 6 ? std::vector{box} : std::vector<Box>());
  });
  for (int frame = 0; frame < 12; ++frame) EXPECT_EQ(outcome.boxes[frame].at(0).box.kept, frame < 4) << frame;
}

}  // namespace
}  // namespace chaoscrypt::detect
