#include "program/arguments.hpp"

#include <initializer_list>

#include "chaoscrypt/cuda/device.hpp"
#include "chaoscrypt/error.hpp"
#include "kit/options.hpp"
#include "kit/program.hpp"

namespace chaoscrypt::mandelbrot {
namespace {

constexpr const char* kUsage = R"(Usage: chaoscrypt-mandelbrot [OPTION]... [-o FILE]
       chaoscrypt-mandelbrot --tour [OPTION]... [-o VIDEO|FOLDER]
       chaoscrypt-mandelbrot --benchmark [--device cpu|cuda]

Paints the Mandelbrot set, down to a zoom of 1e300. Without -o it opens a window: drag to pan, turn the wheel
to zoom, space stops and resumes the tour, + and - change the iterations, p prints the view, q ends.)";

constexpr const char* kExamples = R"(Examples:
  chaoscrypt-mandelbrot --center -0.7453,0.1127 --zoom 300 --supersample 3 -o valley.png
  chaoscrypt-mandelbrot --center 0,1 --zoom 1e250 --iterations 2000 -o deep.png
  chaoscrypt-mandelbrot --tour --zoom 1e20 -o tour.mp4)";

[[noreturn]] void refuse(const std::string& message) {
  throw kit::Failure(kit::kUsageStatus, message + " See --help.");
}

void refuseGiven(const kit::Options& options, std::initializer_list<const char*> names, const char* reason) {
  for (const char* name : names) {
    if (options.given(name)) refuse(std::string("--") + name + " " + reason + ".");
  }
}

std::vector<Stop> stopsAt(const std::vector<std::string>& centers) try {
  // Enough for most places; --iterations is there for the others.
  constexpr int kDeepestIterations = 100'000;
  std::vector<Stop> stops;
  stops.reserve(centers.size());
  for (const std::string& center : centers) stops.push_back({Center::parse(center), kDeepestIterations});
  return stops;
} catch (const Error& error) {
  refuse(error.what());
}

}  // namespace

std::optional<Arguments> readArguments(int argc, const char* const* argv) {
  Arguments arguments;
  View& view = arguments.view;
  std::vector<std::string> centers;
  std::string device;
  std::string precision;
  int stop = 0;
  bool tour = false;
  bool benchmark = false;
  const auto stopCount = static_cast<int>(arguments.plan.stops.size());

  kit::Options options(kUsage, kExamples);
  options.list("center", "RE,IM", centers, "in decimal, of any length (-0.6,0); a tour takes several");
  options.integer("stop", stop, 1, stopCount, "use the tour's centre 1, 2 or 3");
  options.real("zoom", view.zoom, kLeastZoom, kMostZoom,
               "the half-height is 2/zoom (1.6); where a tour turns back");
  options.size("size", view.width, view.height, kMostSide, "in pixels (1280x720)");
  options.integer("iterations", view.iterations, 1, kMostIterations, "the limit (1000, and more with depth)");
  options.integer("supersample", view.supersampling, 1, kMostSupersampling,
                  "average N x N samples a pixel (1)");
  options.choice("precision", precision, {"float", "double", "perturbation"}, "(chosen by depth)");
  options.choice("device", device, {"cpu", "cuda"}, "(cuda where there is a GPU)");
  options.text("output,o", "FILE", arguments.output,
               "a picture; for a tour a video, a folder or frame-%05d.png");
  options.flag("tour", tour, "zoom in to the precision limit and out again, at each centre");
  options.real("zoom-step", arguments.plan.zoomStep, 1.0001, kMostZoom,
               "a tour's zoom from frame to frame (1.1)");
  options.integer("frames", arguments.frames, 1, INT64_MAX, "end a tour after N frames");
  options.real("fps", arguments.framesPerSecond, 1, 1000,
               "frames a second of a video (30), or most in a window (60)");
  options.flag("benchmark", benchmark, "measure iterations a second");
  if (!options.parse(argc, argv)) return std::nullopt;

  if (benchmark) {
    refuseGiven(
        options,
        {"tour", "center", "stop", "zoom", "size", "iterations", "supersample", "precision", "output"},
        "does not go with --benchmark");
  }
  if (!tour) refuseGiven(options, {"zoom-step", "frames", "fps"}, "needs --tour");
  if (!tour && centers.size() > 1) refuse("a picture has one --center; several need --tour.");
  if (!centers.empty()) refuseGiven(options, {"stop"}, "does not go with --center");
  if (tour && view.zoom <= 1) refuse("a tour starts at zoom 1, so its --zoom must be more.");

  TourPlan& plan = arguments.plan;
  if (!centers.empty() || (!tour && stop == 0))
    plan.stops = stopsAt(centers.empty() ? std::vector<std::string>{"-0.6,0"} : centers);
  if (stop > 0) plan.stops = {plan.stops[stop - 1]};
  if (tour && options.given("zoom")) plan.deepest = view.zoom;
  if (options.given("iterations")) plan.iterations = view.iterations;
  view.center = plan.stops[0].center;
  view.iterations = plan.iterations.value_or(plan.stops[0].iterationsAt(view.zoom));
  for (const Precision each : {Precision::Float, Precision::Double, Precision::Perturbation}) {
    if (precision == nameOf(each)) view.precision = each;
  }
  if (arguments.output.empty() && !options.given("fps")) arguments.framesPerSecond = 60;
  if (tour) arguments.mode = Mode::Tour;
  if (benchmark) arguments.mode = Mode::Benchmark;
  if (device == "cuda") cuda::requireDevice();
  arguments.onGpu = device != "cpu" && cuda::deviceCount() > 0;
  return arguments;
}

}  // namespace chaoscrypt::mandelbrot
