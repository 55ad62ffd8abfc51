#include "program/arguments.hpp"

#include <initializer_list>

#include "chaoscrypt/cuda/device.hpp"
#include "chaoscrypt/error.hpp"
#include "kit/program.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::mandelbrot {
namespace {

constexpr const char* kUsage =
    R"(Paints the Mandelbrot set, down to a zoom of 1e300. Without -o it opens a window: drag to pan, turn the wheel
to zoom, space stops and resumes the tour, + and - change the iterations, p prints the view, q ends.)";

constexpr const char* kExamples =
    R"(  chaoscrypt-mandelbrot --center -0.7453,0.1127 --zoom 300 --supersample 3 -o valley.png
  chaoscrypt-mandelbrot --center 0,1 --zoom 1e250 --iterations 2000 -o deep.png
  chaoscrypt-mandelbrot --tour --zoom 1e20 -o tour.mp4
)";

[[noreturn]] void refuse(const std::string& message) {
  throw apps::Failure(apps::Status::Usage, message + " See --help.");
}

void refuseGiven(const apps::Arguments& options, std::initializer_list<const char*> names,
                 const char* reason) {
  for (const char* name : names) {
    if (options.has(name)) refuse(std::string("--") + name + " " + reason + ".");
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

apps::Command describeCommand() {
  return {
      "",
      kUsage,
      "[OPTION]... [-o FILE]\n--tour [OPTION]... [-o VIDEO|FOLDER]\n--benchmark [--device cpu|cuda]",
      {{"center", "RE,IM", "In decimal, of any length (-0.6,0); a tour takes several.", 0, apps::kRepeatable},
       {"stop", "N", "Use the tour's centre 1, 2 or 3."},
       {"zoom", "X", "The half-height is 2/zoom (1.6); where a tour turns back."},
       {"size", "WxH", "In pixels (1280x720)."},
       {"iterations", "N", "The limit (1000, and more with depth)."},
       {"supersample", "N", "Average N x N samples a pixel (1)."},
       {"precision", "float|double|perturbation", "The default is chosen by depth."},
       {"device", "cpu|cuda", "The default is cuda where there is a GPU."},
       {"output", "FILE", "A picture; for a tour a video, a folder or frame-%05d.png.", 'o'},
       {"tour", nullptr, "Zoom in to the precision limit and out again, at each centre."},
       {"zoom-step", "X", "A tour's zoom from frame to frame (1.1)."},
       {"frames", "N", "End a tour after N frames."},
       {"fps", "X", "Frames a second of a video (30), or most in a window (60)."},
       {"benchmark", nullptr, "Measure iterations a second."}},
      kExamples,
      nullptr,
      false};
}

Arguments readArguments(const apps::Arguments& options) {
  Arguments arguments;
  View& view = arguments.view;
  const std::vector<std::string> centers = options.texts("center");
  const std::string device = options.text("device");
  const std::string precision = options.text("precision");
  const bool tour = options.has("tour");
  const bool benchmark = options.has("benchmark");
  int stop = 0;
  options.read("stop", stop, 1, static_cast<int>(arguments.plan.stops.size()));
  options.read("zoom", view.zoom, kLeastZoom, kMostZoom);
  if (const auto size = options.size("size", kMostSide)) std::tie(view.width, view.height) = *size;
  options.read("iterations", view.iterations, 1, kMostIterations);
  options.read("supersample", view.supersampling, 1, kMostSupersampling);
  options.read("zoom-step", arguments.plan.zoomStep, 1.0001, kMostZoom);
  options.read("frames", arguments.frames, 1, INT64_MAX);
  options.read("fps", arguments.framesPerSecond, 1, 1000);
  arguments.output = options.text("output");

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
  if (tour && options.has("zoom")) plan.deepest = view.zoom;
  if (options.has("iterations")) plan.iterations = view.iterations;
  view.center = plan.stops[0].center;
  view.iterations = plan.iterations.value_or(plan.stops[0].iterationsAt(view.zoom));
  for (const Precision each : {Precision::Float, Precision::Double, Precision::Perturbation}) {
    if (precision == nameOf(each)) view.precision = each;
  }
  if (arguments.output.empty() && !options.has("fps")) arguments.framesPerSecond = 60;
  if (tour) arguments.mode = Mode::Tour;
  if (benchmark) arguments.mode = Mode::Benchmark;
  if (device == "cuda") cuda::requireDevice();
  arguments.onGpu = device != "cpu" && cuda::haveGpu();
  return arguments;
}

}  // namespace chaoscrypt::mandelbrot
