#include "support/gpu.hpp"

#include "kit/device_mat.hpp"
#include "mandelbrot/gpu_escape.hpp"
#include "mandelbrot/renderer.hpp"
#include "views.hpp"

namespace chaoscrypt::mandelbrot {
namespace {

using GpuMandelbrot = test::GpuTest;

/// Paints into the middle of a larger matrix, whose border must stay as it was.
void expectTheCpusPicture(Renderer& renderer, const View& view) {
  const cv::Rect inner(1, 1, view.width, view.height);
  cv::Mat expected(view.height + 2, view.width + 2, CV_8UC3, cv::Scalar::all(77));
  const kit::DeviceMat whole(expected.size(), CV_8UC3);
  kit::upload(expected, whole.mat());
  cv::Mat onCpu = expected(inner);
  Renderer().render(view, onCpu);

  cv::cuda::GpuMat onGpu = whole.mat()(inner);
  renderer.render(view, onGpu, cuda::createStream().get());
  cv::Mat actual;
  kit::download(whole.mat(), actual);
  EXPECT_EQ(cv::norm(actual, expected), 0) << "at zoom " << view.zoom;
}

TEST_F(GpuMandelbrot, CountsAndNormsAreTheCpus) {
  for (const View& view : variedViews()) {
    Framer framer;
    Frame frame = framer.frameOf(view);
    const cv::Size points(static_cast<int>(frame.orbitEnd) + 1, 1);
    const kit::DeviceMat orbit(points, CV_64FC2);
    if (frame.orbit != nullptr)
      kit::upload(cv::Mat(points, CV_64FC2, const_cast<Complex<double>*>(frame.orbit)), orbit.mat());
    frame.orbit = reinterpret_cast<const Complex<double>*>(orbit.mat().data);
    const kit::DeviceMat samples({frame.columns * frame.rows, 2}, CV_8UC(sizeof(Escape)));
    escapeOnGpu(frame, {reinterpret_cast<Escape*>(samples.mat().data), 0, frame.rows}, 2, nullptr);
    cv::Mat copies;
    kit::download(samples.mat(), copies);
    const std::vector<Escape> expected = escapesOf(view, Loop::Scalar);
    for (int copy = 0; copy < 2; ++copy) {
      EXPECT_TRUE(std::equal(expected.begin(), expected.end(), copies.ptr<Escape>(copy)))
          << "at zoom " << view.zoom;
    }
  }
}

TEST_F(GpuMandelbrot, PicturesAreTheCpus) {
  Renderer renderer;
  for (const View& view : variedViews()) expectTheCpusPicture(renderer, view);
}

TEST_F(GpuMandelbrot, LargePictureOfSeveralStrips) {
  Renderer renderer;
  expectTheCpusPicture(renderer, {{"-0.6", "0.1"}, 1.3, 1501, 1001, 100, 5, {}});
}

}  // namespace
}  // namespace chaoscrypt::mandelbrot
