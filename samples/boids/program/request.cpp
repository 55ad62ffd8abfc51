#include "program/request.hpp"

#include <charconv>
#include <limits>

#include "chaoscrypt/cuda/device.hpp"
#include "kit/program.hpp"
#include "kit/window.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::boids {
namespace {

constexpr std::int64_t kEndless = std::numeric_limits<std::int64_t>::max();

constexpr const char* kUsage =
    R"(Simulates a flock or a crowd. Lengths are in view radii, the distance that an agent sees. In X,Y,R, the centre is
in fractions of the world's width and height, from the top left, and the radius is a fraction of its height.)";

constexpr const char* kExamples = R"(  chaoscrypt-boids --agents 1000000 --steps 200 --json
  chaoscrypt-boids --crowd --density 8 --steps 900 -o crowd.mp4
  chaoscrypt-boids --goal 0.9,0.5,0.1 --obstacle 0.5,0.5,0.2 --window
)";

[[noreturn]] void refuse(const std::string& message) {
  throw apps::Failure(apps::Status::Usage, message);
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

Scene sceneFrom(const apps::Arguments& options) {
  Scene scene;
  options.read("agents", scene.agents, 0, kMaxAgents);
  options.read("density", scene.density, kLeastDensity, kMostDensity);
  options.read("seed", scene.seed, 0, kEndless);
  options.read("alignment", scene.weights.alignment, 0, kMostWeight);
  options.read("cohesion", scene.weights.cohesion, 0, kMostWeight);
  options.read("separation", scene.weights.separation, 0, kMostWeight);
  options.read("goal-weight", scene.weights.goal, 0, kMostWeight);
  options.read("safety-radius", scene.safetyRadius, 0, 1);
  if (options.has("goal")) scene.goal = readDisc("--goal", options.text("goal"));
  for (const std::string& text : options.texts("obstacle"))
    scene.obstacles.push_back(readDisc("--obstacle", text));
  if (options.has("crowd")) addCrowdLayout(scene);
  apps::about("", [&] { return makeWorld(scene); });
  return scene;
}

/// From the slowest to the fastest. An empty name leaves the choice open.
std::vector<BackEnd> matchingBackEnds(const std::string& device, const std::string& method) {
  if (device == "cuda") cuda::requireDevice();
  const bool hasGpu = device != "cpu" && cuda::haveGpu();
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

void refuseOptionsOfARun(const apps::Arguments& options) {
  for (const char* name : {"agents", "steps", "output", "size", "steps-per-frame", "window", "draw"}) {
    if (options.has(name))
      refuse(std::string("--") + name + " has no effect on --largest-crowd. Leave it out.");
  }
}

void chooseDisplay(const apps::Arguments& options, Request& request) {
  if (request.window && options.has("no-window")) refuse("--window contradicts --no-window. Give one.");
  const bool isBatch = options.has("no-window") || request.json || request.draws || !request.output.empty();
  request.window = request.window || (!isBatch && kit::Window::available());
  request.draws = request.draws || request.window || !request.output.empty();
  if (request.window && request.output.empty()) {
    if (!options.has("steps")) request.steps = kEndless;
    if (!options.has("size")) request.view = {1280, 720};
  }
}

}  // namespace

apps::Command describeCommand() {
  return {"",
          kUsage,
          "[--agents N] [--steps N] [OPTION]...\n--largest-crowd [--chart PNG] [OPTION]...",
          {{"agents", "N", "How many (default 15360)."},
           {"density", "X", "Agents a square view radius (default 22)."},
           {"seed", "N", "Of the random start (default 1)."},
           {"alignment", "X", "Weight of matching the neighbours' velocity (default 1)."},
           {"cohesion", "X", "Weight of moving to their centre (default 1)."},
           {"separation", "X", "Weight of keeping a safe distance (default 1)."},
           {"safety-radius", "X", "That distance (default 0.3)."},
           {"goal", "X,Y,R", "A disc to head for; who arrives re-enters at the far side."},
           {"goal-weight", "X", "Weight of heading there (default 1)."},
           {"obstacle", "X,Y,R", "A disc to go round; up to 64.", 0, apps::kRepeatable},
           {"crowd", nullptr, "Add five pillars, and a goal behind them."},
           {"steps", "N", "The default is 500, or until the window is closed."},
           {"device", "cpu|cuda", "The default is cuda, if there is a GPU."},
           {"method", "grid|all-pairs", "Of finding neighbours (default grid)."},
           {"output", "PATH", "A video such as a.mp4, a folder of frames, or f%04d.png.", 'o'},
           {"size", "WxH", "Of a frame (default 1920x1080; a window 1280x720)."},
           {"steps-per-frame", "N", "The default is 1."},
           {"window", nullptr, "Show it live (the default with a display, and no -o or --json)."},
           {"no-window", nullptr, "Open no window."},
           {"draw", nullptr, "Draw frames even if nothing shows them, to time that."},
           {"json", nullptr, "Print the results as JSON."},
           {"largest-crowd", nullptr, "Find the most agents that hold 25 steps a second."},
           {"chart", "PNG", "With --largest-crowd: plot its measurements."}},
          kExamples,
          nullptr,
          false};
}

Request requestFrom(const apps::Arguments& options) {
  Request request;
  const std::string device = options.text("device");
  const std::string method = options.text("method");
  options.read("steps", request.steps, 0, kEndless);
  options.read("steps-per-frame", request.stepsPerFrame, 1, 1'000'000'000);
  if (const auto size = options.size("size", 16384))
    std::tie(request.view.width, request.view.height) = *size;
  request.output = options.text("output");
  request.chart = options.text("chart");
  request.window = options.has("window");
  request.draws = options.has("draw");
  request.json = options.has("json");
  request.searches = options.has("largest-crowd");
  request.scene = sceneFrom(options);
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
