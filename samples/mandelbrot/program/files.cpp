#include <unistd.h>

#include <cstdio>

#include "kit/image_output.hpp"
#include "kit/program.hpp"
#include "program/easel.hpp"
#include "program/modes.hpp"

namespace chaoscrypt::mandelbrot {

void writePicture(const Arguments& arguments) {
  const View& view = arguments.view;
  kit::requireImagePath(arguments.output);
  Easel easel({view.width, view.height}, arguments.onGpu);
  kit::writeImage(arguments.output, easel.paint(view));
  std::printf("%s: %s\n", arguments.output.c_str(), easel.describe(view).c_str());
}

void writeTour(const Arguments& arguments) {
  const Tour tour(arguments.view, arguments.plan);
  const cv::Size size(arguments.view.width, arguments.view.height);
  const long long frames = arguments.frames > 0 ? arguments.frames : tour.length();
  Easel easel(size, arguments.onGpu);
  kit::FrameSink sink(arguments.output, size, arguments.framesPerSecond);
  apps::deferInterrupts();

  const bool live = isatty(STDERR_FILENO) != 0;
  cv::TickMeter painting;
  long long done = 0;
  for (; done < frames && !apps::wasInterrupted(); ++done) {
    const View view = tour.viewAt(done);
    painting.start();
    const cv::Mat& picture = easel.paint(view);
    painting.stop();
    sink.write(picture);
    if (live || done % 100 == 0) {
      std::fprintf(stderr, "%sframe %lld of %lld: %s%s", live ? "\r" : "", done + 1, frames,
                   easel.describe(view).c_str(), live ? "\x1b[K" : "\n");
    }
  }
  if (live) std::fputc('\n', stderr);
  sink.finish();
  std::printf("%s: %lld frames, painted at %.1f frames/s\n", arguments.output.c_str(), done,
              painting.getFPS());
  if (done < frames) throw kit::interruption();
}

}  // namespace chaoscrypt::mandelbrot
