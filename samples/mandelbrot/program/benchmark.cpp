#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <functional>
#include <vector>

#include "kit/device_mat.hpp"
#include "kit/program.hpp"
#include "mandelbrot/cpu_escape.hpp"
#include "mandelbrot/gpu_escape.hpp"
#include "program/modes.hpp"

namespace chaoscrypt::mandelbrot {
namespace {

/// Three fused multiply-adds and one addition.
constexpr double kOperationsPerIteration = 7;
constexpr double kLeastSeconds = 0.05;
constexpr int kRuns = 5;

/// Inside the main cardioid, so every sample runs to the limit. It is off the real axis, where orbits would
/// sink into subnormal numbers.
Frame interior(Precision precision, int side) {
  View view{Center("-0.2", "0.3"), 20, side, side, 256, 1, precision};
  return Framer().frameOf(view);
}

using Clock = double (*)();

double wallSeconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// For one thread: other programs then do not count.
double threadSeconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

double secondsOf(Clock clock, const std::function<void()>& work) {
  const double start = clock();
  work();
  return clock() - start;
}

/// The median of several runs, once the limit is high enough to time.
double iterationsPerSecond(Frame& frame, Clock clock, const std::function<void()>& work) {
  work();
  while (secondsOf(clock, work) < kLeastSeconds) frame.limit *= 2;
  std::vector<double> seconds(kRuns);
  for (double& each : seconds) each = secondsOf(clock, work);
  std::sort(seconds.begin(), seconds.end());
  return static_cast<double>(frame.limit) * frame.columns * frame.rows / seconds[kRuns / 2];
}

void requireAllAtLimit(const Frame& frame, const Escape* samples) {
  const auto atLimit = [&frame](Escape sample) { return sample.count == frame.limit; };
  if (std::all_of(samples, samples + frame.columns * frame.rows, atLimit)) return;
  throw apps::Failure(apps::Status::InputOutput,
                      "a sample of the benchmark stopped early. Test the device with chaoscrypt-stress.");
}

double cpuRate(Precision precision, int threads, Loop loop) {
  Frame frame = interior(precision, threads > 1 ? 512 : 128);
  std::vector<Escape> samples(frame.columns * frame.rows);
  const double rate = iterationsPerSecond(frame, threads > 1 ? wallSeconds : threadSeconds,
                                          [&] { escapeOnCpu(frame, samples.data(), threads, loop); });
  requireAllAtLimit(frame, samples.data());
  return rate;
}

double gpuRate(Precision precision) {
  Frame frame = interior(precision, 4096);
  const kit::DeviceMat samples({frame.columns, frame.rows}, CV_8UC(sizeof(Escape)));
  const double rate = iterationsPerSecond(frame, wallSeconds, [&] {
    escapeOnGpu(frame, {reinterpret_cast<Escape*>(samples.mat().data), 0, frame.rows}, 1, nullptr);
    cuda::synchronize(nullptr);
  });
  cv::Mat results;
  kit::download(samples.mat(), results);
  requireAllAtLimit(frame, results.ptr<Escape>());
  return rate;
}

}  // namespace

void benchmark(bool onGpu) {
  const int threads = availableThreads();
  const char* const unit = cpuKernels().front().name;
  std::puts("Iterations a second, where every sample runs to the limit");
  for (const Precision precision : {Precision::Float, Precision::Double}) {
    const char* const name = nameOf(precision);
    const double scalar = cpuRate(precision, 1, Loop::Scalar);
    std::printf("%-7s %.3e  scalar loop, 1 thread\n", name, scalar);
    for (const int count : threads > 1 ? std::vector<int>{1, threads} : std::vector<int>{1}) {
      const double rate = cpuRate(precision, count, Loop::Vector);
      std::printf("%-7s %.3e  %s, %d thread%s: %.1f times the scalar loop\n", name, rate, unit, count,
                  count > 1 ? "s" : "", rate / scalar);
    }
    if (!onGpu) continue;
    const double rate = gpuRate(precision);
    const double peak = peakOperations(precision);
    std::printf("%-7s %.3e  %s: %.1f%% of its peak of %.1f TFLOP/s\n", name, rate,
                cuda::deviceName(cuda::currentDevice()).c_str(), 100 * kOperationsPerIteration * rate / peak,
                peak / 1e12);
  }
}

}  // namespace chaoscrypt::mandelbrot
