#include "program/run.hpp"

#include <cmath>
#include <cstdio>
#include <thread>
#include <utility>

#include "chaoscrypt/cuda/device.hpp"
#include "kit/image_output.hpp"
#include "kit/program.hpp"
#include "kit/window.hpp"
#include "program/stopwatch.hpp"
#include "shell/console.hpp"
#include "shell/json.hpp"

namespace chaoscrypt::boids {
namespace {

constexpr double kVideoRate = 30;
/// Any faster, and a small flock is a blur.
constexpr double kMostWindowRate = 60;

/// NaN without values.
class Mean {
 public:
  void add(double value) {
    sum_ += value;
    ++count_;
  }
  double value() const { return count_ == 0 ? NAN : sum_ / static_cast<double>(count_); }
  std::int64_t count() const { return count_; }

 private:
  double sum_ = 0;
  std::int64_t count_ = 0;
};

/// Leaves out the first time once there is a second: that one also loads kernels and touches new memory.
class WarmMean {
 public:
  void add(double milliseconds) { (first_.count() == 0 ? first_ : later_).add(milliseconds); }
  double value() const { return (later_.count() == 0 ? first_ : later_).value(); }
  std::int64_t count() const { return first_.count() + later_.count(); }

 private:
  Mean first_;
  Mean later_;
};

struct Measurements {
  WarmMean step;
  WarmMean drawing;
  WarmMean frame;  ///< From one frame to the next, with all that is done between.
  Mean candidates;
  Mean neighbours;
  double firstOrder = 0;
  double lastOrder = 0;
};

/// A frame in host memory, and the places where it goes.
class Display {
 public:
  Display(const Request& request, Device device) : view_(request.view) {
    const cv::Size size(view_.width, view_.height);
    if (request.window) window_.emplace("chaoscrypt-boids");
    if (!request.output.empty()) {
      apps::deferInterrupts();
      sink_.emplace(request.output, size, kVideoRate);
    }
    // A GPU copies to pinned memory several times as fast.
    if (device == Device::Cuda) pinned_ = cuda::allocatePinned(view_.pixels() * sizeof(Colour));
    frame_ = pinned_ ? cv::Mat(size, CV_8UC3, pinned_->get()) : cv::Mat(size, CV_8UC3);
  }

  /// Returns false once the user has closed the window.
  bool present(Simulation& simulation, const World& world, Measurements& measured) {
    const Stopwatch drawing;
    simulation.draw(view_, frame_.ptr<Colour>());
    measured.drawing.add(drawing.milliseconds());
    if (sink_) sink_->write(frame_);
    const bool open = !window_ || show(world, measured.lastOrder);
    const double took = std::exchange(sinceFrame_, {}).milliseconds();
    measured.frame.add(took);
    recentFrameMs_ = recentFrameMs_ == 0 ? took : 0.9 * recentFrameMs_ + 0.1 * took;
    return open;
  }

  void finish() {
    if (sink_) sink_->finish();
  }

 private:
  bool show(const World& world, double order) {
    const double rate = recentFrameMs_ == 0 ? 0 : 1000 / recentFrameMs_;
    kit::drawCaption(frame_, cv::format("%.0f frames/s   %u agents   order %.2f", rate, world.agents, order));
    const bool open = !window_->show(frame_).closed;
    const double spare = 1000 / kMostWindowRate - sinceFrame_.milliseconds();
    std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(spare));
    return open;
  }

  View view_;
  std::optional<kit::Window> window_;
  std::optional<kit::FrameSink> sink_;
  std::optional<cuda::Memory> pinned_;
  cv::Mat frame_;
  Stopwatch sinceFrame_;
  double recentFrameMs_ = 0;
};

void takeStep(Simulation& simulation, const World& world, Measurements& measured) {
  const Stopwatch stepping;
  simulation.step();
  measured.step.add(stepping.milliseconds());
  const Census census = simulation.census();
  const double agents = std::max(1U, world.agents);
  measured.candidates.add(static_cast<double>(census.candidates) / agents);
  measured.neighbours.add(static_cast<double>(census.neighbours) / agents);
  measured.lastOrder = census.order(world.agents);
}

void printJson(const World& world, const BackEnd& backEnd, const Measurements& measured) {
  const apps::Json report = apps::Json::object({
      {"agents", world.agents},
      {"steps", measured.step.count()},
      {"device", backEnd.deviceName()},
      {"method", backEnd.methodName()},
      {"hardware", backEnd.hardware()},
      {"seed", world.seed},
      {"density", world.agents / (double{world.size.x} * world.size.y)},
      {"ms_per_step", measured.step.value()},
      {"mean_candidates", measured.candidates.value()},
      {"mean_neighbours", measured.neighbours.value()},
      {"initial_order", measured.firstOrder},
      {"order", measured.lastOrder},
      {"frames", measured.frame.count()},
      {"ms_per_drawing", measured.drawing.value()},
      {"frames_per_second", 1000 / measured.frame.value()},
  });
  apps::print(apps::jsonLine(report));
}

void printText(const World& world, const BackEnd& backEnd, const Measurements& measured) {
  std::printf("%u agents, %s on %s (%s)\n", world.agents, backEnd.methodName().c_str(),
              backEnd.deviceName().c_str(), backEnd.hardware().c_str());
  if (measured.step.count() > 0) {
    std::printf("%s steps of %.3f ms; %.1f candidates and %.1f neighbours an agent\n",
                std::to_string(measured.step.count()).c_str(), measured.step.value(),
                measured.candidates.value(), measured.neighbours.value());
  }
  std::printf("order %.3f at the start, %.3f at the end\n", measured.firstOrder, measured.lastOrder);
  if (measured.frame.count() > 0) {
    std::printf("%s frames at %.1f a second; drawing takes %.3f ms\n",
                std::to_string(measured.frame.count()).c_str(), 1000 / measured.frame.value(),
                measured.drawing.value());
  }
}

}  // namespace

void runSimulation(const Request& request) {
  const World world = makeWorld(request.scene);
  const BackEnd backEnd = request.backEnds.front();
  const std::unique_ptr<Simulation> simulation = backEnd.simulate(world);
  std::optional<Display> display;
  if (request.draws) display.emplace(request, backEnd.device);

  Measurements measured;
  measured.firstOrder = measured.lastOrder = simulation->census().order(world.agents);
  // The last state is always drawn, which with no steps is the start.
  std::int64_t left = request.steps;
  do {
    for (int i = 0; i < request.stepsPerFrame && left > 0; ++i, --left)
      takeStep(*simulation, world, measured);
    if (display && !display->present(*simulation, world, measured)) break;
  } while (left > 0 && !apps::wasInterrupted());
  if (display) display->finish();

  (request.json ? printJson : printText)(world, backEnd, measured);
  if (left > 0 && apps::wasInterrupted()) throw kit::interruption();
}

}  // namespace chaoscrypt::boids
