#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <thread>

#include "kit/window.hpp"
#include "program/easel.hpp"
#include "program/modes.hpp"

namespace chaoscrypt::mandelbrot {
namespace {

constexpr double kZoomPerNotch = 1.5;

/// Where the window looks: along the tour, until the user takes over.
class Camera {
 public:
  explicit Camera(const Arguments& arguments)
      : tour_(arguments.view, arguments.plan),
        hasTour_(arguments.mode == Mode::Tour),
        touring_(hasTour_),
        view_(hasTour_ ? tour_.viewAt(0) : arguments.view) {}

  const View& view() const { return view_; }
  std::int64_t frame() const { return frame_; }

  /// Returns whether the view changed.
  bool follow(const kit::Input& input) {
    const bool moved = input.drag != cv::Point() || input.wheel != 0;
    const bool retuned = input.key == '+' || input.key == '-';
    if (input.key == ' ') touring_ = hasTour_ && !touring_;
    if (moved || input.clicked) touring_ = false;
    if (retuned) effort_ = std::clamp(effort_ * (input.key == '+' ? 2 : 0.5), 0x1p-20, 0x1p20);

    if (touring_) view_ = tour_.viewAt(++frame_);
    if (input.drag != cv::Point()) view_ = dragged(view_, input.drag.x, input.drag.y);
    if (input.wheel != 0)
      view_ = zoomedAt(view_, std::pow(kZoomPerNotch, input.wheel), input.pointer.x, input.pointer.y);
    view_.iterations = static_cast<int>(
        std::clamp<double>(effort_ * tour_.iterationsAt(frame_, view_.zoom), 1, kMostIterations));
    return touring_ || moved || retuned;
  }

 private:
  Tour tour_;
  bool hasTour_;
  bool touring_;
  View view_;
  std::int64_t frame_ = 0;
  double effort_ = 1;  // Times the usual iteration limit.
};

void printOptions(const View& view) {
  std::printf("--center %s,%s --zoom %.17g --iterations %d\n", view.center.re().c_str(),
              view.center.im().c_str(), view.zoom, view.iterations);
  std::fflush(stdout);
}

}  // namespace

void explore(const Arguments& arguments) {
  kit::Window window("chaoscrypt-mandelbrot");
  Easel easel({arguments.view.width, arguments.view.height}, arguments.onGpu);
  Camera camera(arguments);
  const std::chrono::duration<double> period(1 / arguments.framesPerSecond);
  cv::Mat shown;
  for (bool changed = true; arguments.frames == 0 || camera.frame() < arguments.frames;) {
    const auto due = std::chrono::steady_clock::now() + period;
    if (changed) {
      easel.paint(camera.view()).copyTo(shown);
      kit::drawCaption(shown, easel.describe(camera.view()));
    }
    const kit::Input input = window.show(shown);
    if (input.closed) return;
    if (input.key == 'p') printOptions(camera.view());
    changed = camera.follow(input);
    std::this_thread::sleep_until(due);
  }
}

}  // namespace chaoscrypt::mandelbrot
