#include <gtest/gtest.h>
#include <unistd.h>

#include <atomic>
#include <cmath>
#include <fstream>
#include <thread>

#include "chaoscrypt/error.hpp"
#include "devices/host_memory.hpp"
#include "injection.hpp"
#include "report/summary.hpp"
#include "sensors/nvml.hpp"
#include "sensors/processor.hpp"
#include "session/session.hpp"

namespace chaoscrypt::stress {
namespace {

using namespace std::chrono_literals;

bool contains(const std::string& text, const char* part) {
  return text.find(part) != std::string::npos;
}

TEST(Workloads, EachFindsOnlyTheInjectedFault) {
  for (const Kind kind : kKinds) expectOnlyTheInjectedFault(cpuTarget(kSmallMemory, 1), kind);
}

/// A device that is wrong in the same way every time.
class FlawedQueue final : public Queue {
 public:
  enum class Flaw { None, Miscalculates, SkipsChecks };
  explicit FlawedQueue(Flaw flaw) : flaw_(flaw) {}

  int breadth() const override { return 1; }
  std::size_t freeBytes() const override { return 1'000'000; }
  void* allocate(std::size_t bytes) override { return sound_->allocate(bytes); }
  void* upload(const void* data, std::size_t bytes) override { return sound_->upload(data, bytes); }
  void flipBit(void* address, int bit) override { sound_->flipBit(address, bit); }
  void compare(void* results, const void* answer, std::size_t words, int copies) override {
    if (flaw_ != Flaw::SkipsChecks) sound_->compare(results, answer, words, copies);
  }
  void escape(const mandelbrot::Frame& frame, mandelbrot::Escape* samples, int copies) override {
    mandelbrot::Frame bent = frame;
    if (flaw_ == Flaw::Miscalculates) bent.center.re = std::nextafter(frame.center.re, 0);
    sound_->escape(bent, samples, copies);
  }
  void fill(Word* memory, std::size_t words, Pattern pattern) override {
    sound_->fill(memory, words, bend(pattern));
  }
  void verify(const Word* memory, std::size_t words, Pattern pattern) override {
    if (flaw_ != Flaw::SkipsChecks) sound_->verify(memory, words, bend(pattern));
  }
  void multiply(const Product& product, int copies) override {
    if (flaw_ != Flaw::SkipsChecks) sound_->multiply({product.b, product.a, product.answer}, copies);
  }
  Tally finish() override { return sound_->finish(); }

 private:
  Pattern bend(Pattern pattern) const {
    return {pattern.first + (flaw_ == Flaw::Miscalculates ? 1 : 0), pattern.step};
  }

  Flaw flaw_;
  std::unique_ptr<Queue> sound_ = openCpuQueue(1);
};

TEST(Workloads, AConsistentlyWrongDeviceFails) {
  for (const auto flaw : {FlawedQueue::Flaw::Miscalculates, FlawedQueue::Flaw::SkipsChecks}) {
    EXPECT_GT(wrongInNextFrame(*mandelbrotWorkload(std::make_unique<FlawedQueue>(flaw)), false), 0U);
    EXPECT_GT(wrongInNextFrame(*memoryWorkload(std::make_unique<FlawedQueue>(flaw), {}), false), 0U);
    EXPECT_GT(wrongInNextFrame(*tensorWorkload(std::make_unique<FlawedQueue>(flaw)), false), 0U);
  }
}

TEST(Workloads, MemoryTakesNineTenthsAndEveryPatternAddsUp) {
  const auto workload =
      memoryWorkload(std::make_unique<FlawedQueue>(FlawedQueue::Flaw::None), {90, {}, 1 << 19});
  EXPECT_EQ(workload->coverage().takenBytes, 900'000U);
  EXPECT_EQ(workload->coverage().testedBytes, 0U);
  EXPECT_EQ(workload->run(1, false).frames, 1U);
  EXPECT_EQ(workload->coverage().testedBytes, 1U << 19);
  const Round round = workload->run(2 * 30, false);
  EXPECT_EQ(workload->coverage().testedBytes, 900'000U);
  EXPECT_EQ(round.wrong, 0U);
  EXPECT_THROW(memoryWorkload(std::make_unique<FlawedQueue>(FlawedQueue::Flaw::None), kSmallMemory),
               Untestable);
}

/// `script` gets the round's number, from 0.
Target scripted(const std::function<Round(int)>& script) {
  struct Scripted final : Workload {
    explicit Scripted(std::function<Round(int)> each) : play(std::move(each)) {}
    Round run(int /*turns*/, bool /*injectFault*/) override {
      std::this_thread::sleep_for(1ms);
      return play(rounds++);
    }
    std::function<Round(int)> play;
    int rounds = 0;
  };
  return {"gpu", "card", [script](Kind) { return std::make_unique<Scripted>(script); }, {}, 90};
}

Target sound() {
  return scripted([](int) { return Round{1, 0}; });
}

Settings lasting(double seconds) {
  Settings settings;
  settings.kinds = {Kind::Memory, Kind::Tensor};
  settings.seconds = seconds;
  settings.interval = 0.01;
  return settings;
}

/// Only the ending under test can stop a run of this length.
constexpr double kForever = 1e6;

TEST(Session, NothingTestedIsNoPass) {
  EXPECT_EQ(runSession({}, lasting(kForever)).verdict(), Verdict::Untested);
  Target taken = sound();
  taken.prepare = [](Kind) -> std::unique_ptr<Workload> { throw Untestable("out of memory"); };
  EXPECT_EQ(runSession({taken}, lasting(kForever)).verdict(), Verdict::Untested);
  const Outcome partly = runSession({sound(), taken}, lasting(0.02));
  EXPECT_EQ(partly.devices[0].verdict(), Verdict::Passed);
  EXPECT_EQ(partly.verdict(), Verdict::Untested);

  Settings interrupted = lasting(kForever);
  interrupted.interrupted = [] { return true; };
  EXPECT_EQ(runSession({sound()}, interrupted).verdict(), Verdict::Untested);
}

TEST(Session, WaitsForASlowFirstFrame) {
  const Target slow = scripted([](int round) { return Round{round >= 50 ? 1U : 0U, 0}; });
  EXPECT_EQ(runSession({slow}, lasting(0.001)).verdict(), Verdict::Passed);
}

TEST(Session, StopsAtTheFirstErrorAndNamesTheCard) {
  Settings settings = lasting(kForever);
  settings.stopOnError = true;
  const Outcome outcome = runSession({sound(), scripted([](int round) {
                                        return Round{1, round == 5 ? 7U : 0U};
                                      })},
                                     settings);
  EXPECT_EQ(outcome.ending, Ending::Error);
  EXPECT_EQ(outcome.verdict(), Verdict::Failed);
  EXPECT_NE(outcome.devices[0].verdict(), Verdict::Failed);
  EXPECT_GE(outcome.devices[1].moments.back().errors, 7U);
}

TEST(Session, ADeviceErrorFailsAndTheOthersGoOn) {
  const Target broken =
      scripted([](int) -> Round { throw Error(ErrorCode::GpuFailure, "an illegal instruction"); });
  const Outcome outcome = runSession({broken, sound()}, lasting(0.05));
  EXPECT_EQ(outcome.ending, Ending::Time);
  EXPECT_EQ(outcome.verdict(), Verdict::Failed);
  EXPECT_EQ(outcome.devices[1].verdict(), Verdict::Passed);
  EXPECT_TRUE(contains(summaryText(outcome), "device error: an illegal instruction"));
}

TEST(Session, AHungDeviceFails) {
  const auto released = std::make_shared<std::atomic<bool>>(false);
  Settings settings = lasting(kForever);
  settings.patience = 0.1;
  const Target hung = scripted([released](int round) {
    while (round == 1 && !*released) std::this_thread::sleep_for(1ms);
    return Round{1, 0};
  });
  const Outcome outcome = runSession({hung}, settings);
  EXPECT_TRUE(outcome.stalled);
  EXPECT_EQ(outcome.verdict(), Verdict::Failed);
  *released = true;
  while (released.use_count() > 2) std::this_thread::sleep_for(1ms);
}

TEST(Session, StopsAtTheTemperatureLimit) {
  std::vector<Target> targets{sound(), sound()};
  targets[0].sensors = nvmlSensors("0000:01:00.0", MOCK_NVML);
  targets[1].sensors = nvmlSensors("0000:02:00.0", MOCK_NVML);
  const Outcome outcome = runSession(targets, lasting(kForever));
  EXPECT_EQ(static_cast<int>(outcome.verdict()), 5);
  EXPECT_FALSE(outcome.devices[0].tooHot);
  EXPECT_EQ(outcome.devices[1].most(&Reading::temperature), 90);
  EXPECT_EQ(outcome.devices[0].missing, "");
  EXPECT_TRUE(contains(outcome.devices[1].missing, "no readings of power:"));
  EXPECT_TRUE(contains(summaryJson(outcome), "688.5"));
  EXPECT_TRUE(contains(summaryText(outcome), "thermal, hardware thermal, other"));
}

TEST(Session, RunsWithoutNvmlAndSaysSo) {
  Target target = sound();
  target.sensors = nvmlSensors("0000:01:00.0", MOCK_NVML ".absent");
  const Outcome outcome = runSession({target}, lasting(0.02));
  EXPECT_EQ(outcome.verdict(), Verdict::Passed);
  for (const char* part :
       {"load, temperature, power, clocks, throttle reasons", "did not load", "limit cannot act"}) {
    EXPECT_TRUE(contains(summaryText(outcome), part)) << part;
  }
}

TEST(Outcome, MeansLeaveOutTheWarmUpAndErrorsOutrankHeat) {
  DeviceResult device;
  for (const double seconds : {0, 1, 2, 3, 4}) {
    device.moments.emplace_back().seconds = seconds;
    device.moments.back().reading.power = 100 * seconds;
  }
  EXPECT_EQ(device.mean(&Reading::power), 350);
  device.tooHot = true;
  device.workloads.emplace_back().wrong = 1;
  EXPECT_EQ(device.verdict(), Verdict::Failed);
}

TEST(Nvml, ReadsTheCardAtTheAddress) {
  const Reading reading = nvmlSensors("0000:01:00.0", MOCK_NVML).read();
  EXPECT_EQ((std::vector{reading.load, reading.temperature, reading.power, reading.powerLimit,
                         reading.coreClock, reading.memoryClock}),
            (std::vector<double>{99, 61, 688.5, 700, 1755, 2619}));
  EXPECT_EQ(reading.throttle, std::vector<std::string>{"power cap"});
  EXPECT_EQ(nvmlSensors("0000:03:00.0", MOCK_NVML).excuse, "NVML has no card at 0000:03:00.0: Not Found");
}

class Linux : public testing::Test {
 protected:
  ~Linux() override { std::filesystem::remove_all(root_); }
  void write(const char* name, const char* text) const {
    std::filesystem::create_directories((root_ / name).parent_path());
    std::ofstream(root_ / name) << text;
  }
  const std::filesystem::path root_ = testing::TempDir() + "stress-" + std::to_string(getpid());
};

TEST_F(Linux, FreeMemoryHeedsControlGroups) {
  write("proc/meminfo", "MemTotal: 9000 kB\nMemFree: 10 kB\nMemAvailable: 1000 kB\nBuffers: 5 kB\n");
  EXPECT_EQ(availableHostBytes(root_), 1024000U);
  write("proc/self/cgroup", "4:memory:/old\n0::/a/b\n");
  write("sys/fs/cgroup/a/b/memory.max", "max\n");
  write("sys/fs/cgroup/a/b/memory.current", "100\n");
  write("sys/fs/cgroup/a/memory.max", "5000\n");
  write("sys/fs/cgroup/a/memory.current", "1000\n");
  EXPECT_EQ(availableHostBytes(root_), 4000U);
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "700\n");
  write("sys/fs/cgroup/memory/memory.usage_in_bytes", "200\n");
  EXPECT_EQ(availableHostBytes(root_), 500U);
}

TEST_F(Linux, ProcessorReadings) {
  write("proc/cpuinfo",
        "model name\t: Fast One\ncpu MHz\t\t: 1000.0\n\nmodel name\t: Fast One\ncpu MHz\t\t: 3000.0\n");
  write("proc/stat", "cpu 10 0 10 100 0 0 0 0\n");
  write("sys/class/hwmon/hwmon0/name", "nvme\n");
  write("sys/class/hwmon/hwmon0/temp1_input", "99000\n");
  write("sys/class/hwmon/hwmon1/name", "coretemp\n");
  write("sys/class/hwmon/hwmon1/temp1_input", "55000\n");
  write("sys/class/hwmon/hwmon1/temp2_input", "71500\n");
  write("sys/class/hwmon/hwmon1/temp2_crit", "105000\n");
  const Sensors sensors = processorSensors(root_);
  write("proc/stat", "cpu 80 0 15 125 0 0 0 0\n");
  const Reading reading = sensors.read();
  EXPECT_EQ((std::vector{reading.load, reading.temperature, reading.coreClock}),
            (std::vector<double>{75, 71.5, 2000}));
  EXPECT_EQ(processorName(root_), "Fast One");
}

}  // namespace
}  // namespace chaoscrypt::stress
