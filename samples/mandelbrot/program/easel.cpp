#include "program/easel.hpp"

#include <cmath>

namespace chaoscrypt::mandelbrot {

Easel::Easel(cv::Size size, bool onGpu) {
  if (onGpu) onDevice_.emplace(size, CV_8UC3);
}

const cv::Mat& Easel::paint(const View& view) {
  cv::TickMeter clock;
  clock.start();
  if (onDevice_) {
    renderer_.render(view, onDevice_->mat());
    kit::download(onDevice_->mat(), picture_);
  } else {
    renderer_.render(view, picture_);
  }
  clock.stop();
  const double kept = std::exp(-clock.getTimeSec());
  recentFrames_ = recentFrames_ * kept + 1;
  recentSeconds_ = recentSeconds_ * kept + clock.getTimeSec();
  return picture_;
}

std::string Easel::describe(const View& view) const {
  const double rate = recentFrames_ / recentSeconds_;
  return cv::format("%.*f frames/s on %s, zoom %.3g, %s, %d iterations", rate < 1 ? 3 : 1, rate,
                    onDevice_ ? "cuda" : "cpu", view.zoom, nameOf(precisionOf(view)), view.iterations);
}

}  // namespace chaoscrypt::mandelbrot
