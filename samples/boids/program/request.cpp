#include "program/request.hpp"

#include <charconv>
#include <limits>

#include "chaoscrypt/cuda/device.hpp"
#include "kit/options.hpp"
#include "kit/program.hpp"
#include "kit/window.hpp"

namespace chaoscrypt::boids {
namespace {

constexpr std::int64_t kEndless = std::numeric_limits<std::int64_t>::max();

constexpr const char* kUsage = R"(Usage: chaoscrypt-boids [--agents N] [--steps N] [OPTION]...
       chaoscrypt-boids --largest-crowd [--chart PNG] [OPTION]...

Simulates a flock or a crowd. Lengths are in view radii, the distance that an agent sees. In X,Y,R, the centre is
in fractions of the world's width and height, from the top left, and the radius is a fraction of its height.)";

constexpr const char* kExamples = R"(Examples:
  chaoscrypt-boids --agents 1000000 --steps 200 --json
  chaoscrypt-boids --crowd --density 8 --steps 900 -o crowd.mp4
  chaoscrypt-boids --goal 0.9,0.5,0.1 --obstacle 0.5,0.5,0.2 --window)";

[[noreturn]] void refuse(const std::string& message) {
  throw kit::Failure(kit::kUsageStatus, message);
}

Disc readDisc(const std::string& option, const std::string& text) {
  float values[3] = {};
  const char* next = text.data();
  const char* const end = next + text.size();
  for (float& value : values) {
    const auto [stop, error] = std::from_chars(next, end, value);
    const bool isLast = &value == &values[2];
    if (error != std::errc() || (isLast ? stop != end : *stop != ',')) {
      refuse(
          std::string(option).append(" takes X,Y,R, such as 0.5,0.5,0.1, not '").append(text).append("'."));
    }
    next = stop + 1;
  }
  return {{values[0], values[1]}, values[2]};
}

/// The options that describe the scene, in the types that the parser writes.
class SceneOptions {
 public:
  explicit SceneOptions(kit::Options& options) {
    options.integer("agents", agents_, 0, kMaxAgents, "how many (default 15360)");
    options.real("density", density_, kLeastDensity, kMostDensity,
                 "agents a square view radius (default 22)");
    options.integer("seed", seed_, 0, kEndless, "of the random start (default 1)");
    options.real("alignment", alignment_, 0, kMostWeight,
                 "weight of matching the neighbours' velocity (default 1)");
    options.real("cohesion", cohesion_, 0, kMostWeight, "weight of moving to their centre (default 1)");
    options.real("separation", separation_, 0, kMostWeight, "weight of keeping a safe distance (default 1)");
    options.real("safety-radius", safetyRadius_, 0, 1, "that distance (default 0.3)");
    options.text("goal", "X,Y,R", goal_, "a disc to head for; who arrives re-enters at the far side");
    options.real("goal-weight", goalWeight_, 0, kMostWeight, "weight of heading there (default 1)");
    options.list("obstacle", "X,Y,R", obstacles_, "a disc to go round; up to 64");
    options.flag("crowd", crowd_, "add five pillars, and a goal behind them");
  }

  Scene scene() const {
    Scene scene;
    scene.agents = static_cast<std::uint32_t>(agents_);
    scene.density = density_;
    scene.seed = static_cast<std::uint64_t>(seed_);
    scene.weights = {static_cast<float>(alignment_), static_cast<float>(cohesion_),
                     static_cast<float>(separation_), static_cast<float>(goalWeight_)};
    scene.safetyRadius = static_cast<float>(safetyRadius_);
    if (!goal_.empty()) scene.goal = readDisc("--goal", goal_);
    for (const std::string& text : obstacles_) scene.obstacles.push_back(readDisc("--obstacle", text));
    if (crowd_) addCrowdLayout(scene);
    try {
      makeWorld(scene);
    } catch (const Error& error) {
      refuse(error.what());
    }
    return scene;
  }

 private:
  Scene defaults_;
  std::int64_t agents_ = defaults_.agents;
  double density_ = defaults_.density;
  std::int64_t seed_ = static_cast<std::int64_t>(defaults_.seed);
  double alignment_ = defaults_.weights.alignment;
  double cohesion_ = defaults_.weights.cohesion;
  double separation_ = defaults_.weights.separation;
  double goalWeight_ = defaults_.weights.goal;
  double safetyRadius_ = defaults_.safetyRadius;
  std::string goal_;
  std::vector<std::string> obstacles_;
  bool crowd_ = false;
};

/// From the slowest to the fastest. An empty name leaves the choice open.
std::vector<BackEnd> matchingBackEnds(const std::string& device, const std::string& method) {
  if (device == "cuda") cuda::requireDevice();
  const bool hasGpu = device != "cpu" && cuda::deviceCount() > 0;
  std::vector<BackEnd> matching;
  for (const Method eachMethod : {Method::AllPairs, Method::Grid}) {
    for (const Device eachDevice : {Device::Cpu, Device::Cuda}) {
      const BackEnd backEnd{eachDevice, eachMethod};
      const bool wanted = (device.empty() || device == backEnd.deviceName()) &&
                          (method.empty() || method == backEnd.methodName());
      if (wanted && (hasGpu || eachDevice == Device::Cpu)) matching.push_back(backEnd);
    }
  }
  return matching;
}

void refuseOptionsOfARun(const kit::Options& options) {
  for (const char* name : {"agents", "steps", "output", "size", "steps-per-frame", "window", "draw"}) {
    if (options.given(name))
      refuse(std::string("--") + name + " has no effect on --largest-crowd. Leave it out.");
  }
}

void chooseDisplay(const kit::Options& options, Request& request) {
  if (request.window && options.given("no-window")) refuse("--window contradicts --no-window. Give one.");
  const bool isBatch = options.given("no-window") || request.json || request.draws || !request.output.empty();
  request.window = request.window || (!isBatch && kit::Window::available());
  request.draws = request.draws || request.window || !request.output.empty();
  if (request.window && request.output.empty()) {
    if (!options.given("steps")) request.steps = kEndless;
    if (!options.given("size")) request.view = {1280, 720};
  }
}

}  // namespace

std::optional<Request> readCommandLine(int argc, const char* const* argv) {
  Request request;
  std::string device;
  std::string method;
  bool noWindow = false;
  kit::Options options(kUsage, kExamples);
  SceneOptions sceneOptions(options);
  options.integer("steps", request.steps, 0, kEndless, "default 500, or until the window is closed");
  options.choice("device", device, {"cpu", "cuda"}, "default cuda, if there is a GPU");
  options.choice("method", method, {"grid", "all-pairs"}, "of finding neighbours (default grid)");
  options.text("output,o", "PATH", request.output, "a video such as a.mp4, a folder of frames, or f%04d.png");
  options.size("size", request.view.width, request.view.height, 16384,
               "of a frame (default 1920x1080; a window 1280x720)");
  options.integer("steps-per-frame", request.stepsPerFrame, 1, 1'000'000'000, "default 1");
  options.flag("window", request.window, "show it live (the default with a display, and no -o or --json)");
  options.flag("no-window", noWindow, "open no window");
  options.flag("draw", request.draws, "draw frames even if nothing shows them, to time that");
  options.flag("json", request.json, "print the results as JSON");
  options.flag("largest-crowd", request.searches, "find the most agents that hold 25 steps a second");
  options.text("chart", "PNG", request.chart, "with --largest-crowd: plot its measurements");
  if (!options.parse(argc, argv)) return std::nullopt;

  request.scene = sceneOptions.scene();
  if (request.searches) {
    refuseOptionsOfARun(options);
    request.backEnds = matchingBackEnds(device, method);
  } else {
    if (!request.chart.empty()) refuse("--chart plots a search. Add --largest-crowd, or give -o for frames.");
    chooseDisplay(options, request);
    request.backEnds = {matchingBackEnds(device, method).back()};
  }
  return request;
}

}  // namespace chaoscrypt::boids
