// The recorder's decisions that depend on clocks and disks, with the times and sizes given.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "job/video/archive/origin.hpp"
#include "job/video/archive/writer.hpp"
#include "job/video/recorder/pace.hpp"
#include "videoio/arrival_clock.hpp"

namespace chaoscrypt::job::video {
namespace {

using archive::Outage;
using videoio::kSecond;

constexpr std::int64_t kPeriod = kSecond / 25;
constexpr std::int64_t kNoon = 1798718400 * kSecond;

/// A reader that takes `work` for each picture, and waits where none is there.
struct Reader {
  void read(std::int64_t time, std::int64_t arrives, std::int64_t work = kPeriod / 4) {
    const std::int64_t waited = std::max<std::int64_t>(arrives - now, 0);
    now += waited;
    clock.add(time, kPeriod, now, waited);
    state = pace.update(clock.lag(), now);
    now += work;
  }
  double error(std::int64_t time, std::int64_t taken) const {
    return std::abs(static_cast<double>(clock.steadyAt(time) - taken)) / kSecond;
  }

  videoio::ArrivalClock clock;
  Pace pace;
  Pace::State state = Pace::State::KeepingUp;
  std::int64_t now = 0;
};

TEST(ArrivalClock, FollowsACameraThatDriftsEitherWay) {
  for (const std::int64_t partsPerMillion : {-300, 300}) {
    Reader reader;
    for (std::int64_t time = 0; time < 6 * 3600 * kSecond; time += kPeriod) {
      const std::int64_t taken = time + time / kSecond * partsPerMillion;
      reader.read(time, taken + time / kPeriod % 7 * 5000);
      ASSERT_LT(reader.error(time, taken), 0.15);
      ASSERT_EQ(reader.state, Pace::State::KeepingUp);
    }
  }
}

TEST(ArrivalClock, DatesWhatPiledUpWhileConnecting) {
  Reader reader;
  reader.now = 3 * kSecond;
  for (std::int64_t time = 0; !reader.clock.isSettled(); time += kPeriod) reader.read(time, time, 0);
  EXPECT_LT(reader.error(0, 0), 0.01);
}

TEST(ArrivalClock, TellsAStallFromAPause) {
  for (const bool paused : {false, true}) {
    Reader reader;
    const auto taken = [paused](std::int64_t time) {
      return time + (paused && time >= 10 * kSecond ? 3 * kSecond : 0);
    };
    for (std::int64_t time = 0; time < 20 * kSecond; time += kPeriod)
      reader.read(time, std::max(taken(time), time >= 10 * kSecond ? 13 * kSecond : 0));
    for (const std::int64_t time : {9 * kSecond, 11 * kSecond, 19 * kSecond})
      EXPECT_LT(reader.error(time, taken(time)), 0.01) << paused << ' ' << time;
    EXPECT_EQ(reader.state, Pace::State::KeepingUp);
  }
}

TEST(ArrivalClock, PassesOverJumpsOfTheCamerasClock) {
  Reader forward;
  Reader back;
  for (std::int64_t time = 0; time < 20 * kSecond; time += kPeriod) {
    const std::int64_t jump = time >= 10 * kSecond ? 3600 * kSecond : 0;
    forward.read(time + jump, time);
    back.read(time - jump, time);
  }
  EXPECT_LT(forward.error(9 * kSecond, 9 * kSecond), 0.01);
  EXPECT_LT(forward.error(3611 * kSecond, 11 * kSecond), 0.01);
  EXPECT_LT(back.error(11 * kSecond, 11 * kSecond), 0.01);
}

TEST(Pace, StopsSearchingUntilItHasCaughtUp) {
  Reader reader;
  int searched = 0;
  for (std::int64_t time = 0; time < 100 * kSecond; time += kPeriod) {
    const bool searches = reader.state == Pace::State::KeepingUp;
    searched += searches ? 1 : 0;
    reader.read(time, time, time < kSecond || !searches ? kPeriod / 2 : kPeriod * 3 / 2);
    ASSERT_LT(reader.clock.lag(), 3 * kSecond / 2);
    ASSERT_LT(reader.error(time, time), 0.3);
  }
  EXPECT_NEAR(searched, 1250, 100);
}

TEST(Pace, IsNotBehindASlowNetwork) {
  Reader reader;
  for (std::int64_t time = 0; time < 20 * kSecond; time += kPeriod) {
    reader.read(time, 3 * time);
    ASSERT_EQ(reader.state, Pace::State::KeepingUp);
  }
}

TEST(Pace, GivesUpWhereSearchingIsNotTheCause) {
  Reader reader;
  for (std::int64_t time = 0; reader.state != Pace::State::Hopeless; time += kPeriod) {
    reader.read(time, time, time < kSecond ? 0 : 2 * kPeriod);
    ASSERT_LT(reader.clock.lag(), 12 * kSecond);
  }
  EXPECT_GT(reader.clock.lag(), 9 * kSecond);
}

TEST(Retention, DeletesOnlyWhatHelps) {
  constexpr std::uint64_t kMega = 1 << 20;
  std::deque<archive::Segment> kept;
  for (std::int64_t i = 0; i < 5; ++i) kept.push_back({"", i * kSecond, (i + 1) * kSecond, 10 * kMega});
  const auto due = [&kept](const archive::Retention& retention, std::uint64_t free) {
    return retention.due(kept, 50 * kMega, {2500 * kMega, free}, 6 * kSecond);
  };
  EXPECT_EQ(due({}, 0), 0);
  EXPECT_EQ(due({3 * kSecond + 1, {}, {}}, 99 * kMega), 2);
  EXPECT_EQ(due({1, {}, {}}, 99 * kMega), 5);
  EXPECT_EQ(due({{}, 35 * kMega, {}}, 99 * kMega), 2);
  EXPECT_EQ(due({{}, 1, {}}, 99 * kMega), 4);
  EXPECT_EQ(due({{}, {}, 100 * kMega}, 99 * kMega), 1);
  EXPECT_EQ(due({{}, {}, 500 * kMega}, 99 * kMega), 0);
  EXPECT_EQ(due({99 * kSecond, {}, {}}, 0), 3);
}

TEST(Writer, ReplacesNothingWhenTheClockIsSetBack) {
  const std::string folder = testing::TempDir() + "archive-" + std::to_string(getpid());
  {
    archive::Writer writer({folder}, kNoon);
    for (const char* text : {"one", "two", "three"}) {
      std::ofstream(writer.open(kNoon, false)) << text;
      writer.advance(kNoon + kSecond);
      writer.close();
      writer.interrupt(kNoon, Outage::Cause::Clock);
    }
  }
  const archive::Origin origin = archive::checkOrigin(folder, std::nullopt, {}, {});
  EXPECT_TRUE(origin.faults.empty());
  std::string all;
  for (const archive::Segment& segment : archive::list(folder, {kNoon + 1, kNoon + 2}).segments) {
    std::string text;
    std::ifstream(segment.pathIn(folder)) >> text;
    all += segment.name + ' ' + text + '\n';
  }
  EXPECT_EQ(
      all,
      "20261231T120000.000Z.mp4 one\n20261231T120000.000Z_2.mp4 two\n20261231T120000.000Z_3.mp4 three\n");
  std::filesystem::remove_all(folder);
}

}  // namespace
}  // namespace chaoscrypt::job::video
